import { userInfo } from "node:os";
import { execa } from "execa";
import { InputError } from "../../common/errors.ts";

const TIMEOUT_MS = 120_000;
const ENDED = /^(COMPLETED|CANCELLED|FAILED|TIMEOUT|NODE_FAIL|PREEMPTED|BOOT_FAIL|DEADLINE|OUT_OF_MEMORY)/;

/** Returns the job's id. */
export async function submit(args: string[]): Promise<string> {
  const reply = await slurm("sbatch", ["--parsable", ...args]);
  return reply.split("\n").at(-1)?.split(";")[0] as string;
}

/** By `JOB_ELEMENT`, the states of the user's jobs of this name. Slurm forgets a job some minutes after its end. */
export async function statesOf(name: string): Promise<Map<string, string>> {
  const listing = await slurm("squeue", [...ours(name), "--noheader", "--array", "--states=all", "--format=%i %T"]);
  return new Map(listing.split("\n").flatMap((line) => (line ? [line.split(" ") as [string, string]] : [])));
}

export function isLive(state: string | undefined): boolean {
  return state !== undefined && !ENDED.test(state);
}

export async function cancel(name: string): Promise<void> {
  await slurm("scancel", ours(name));
}

/** The most cores that one node has. */
export async function mostCores(partition?: string): Promise<number> {
  const listing = await slurm("sinfo", [
    "--noheader",
    "--exact",
    "--format=%c",
    ...(partition ? [`--partition=${partition}`] : []),
  ]);
  return Math.max(1, ...listing.split("\n").map((line) => Number.parseInt(line, 10) || 0));
}

function ours(name: string): string[] {
  return [`--name=${name}`, `--user=${userInfo().uid}`];
}

async function slurm(program: string, args: string[]): Promise<string> {
  // Detached, so that Ctrl-C cannot cut a submission or a cancellation short.
  const result = await execa(program, args, { reject: false, stdin: "ignore", detached: true, timeout: TIMEOUT_MS });
  if (!result.failed) return result.stdout;
  if (result.code === "ENOENT") {
    throw new InputError(
      `There is no ${program} here. Use --on slurm on a cluster's login node, in a folder that its nodes share.`,
    );
  }
  throw new Error(`Slurm refused: ${result.stderr || result.shortMessage}`);
}
