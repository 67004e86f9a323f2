import { execa, type Result, type ResultPromise } from "execa";
import { join as shellWords } from "shlex";
import { InputError } from "../../common/errors.ts";

/** A folder on another machine, and how `ssh` gets there. */
export interface Link {
  /** `user@host`, or a name in the user's ssh config. */
  destination: string;
  port?: string;
  /** Absolute, or from the home folder. */
  folder: string;
  configFile?: string;
  /** Each as `Name=value`. */
  options?: string[];
}

/** The connection failed, as opposed to what ran over it. */
export class LinkError extends Error {
  override readonly name = "LinkError";
}

export type Shell = ResultPromise<{ reject: false; buffer: { stdout: false } }>;

export const NO_SSH = "There is no ssh program on this machine. Install OpenSSH's client.";
const SSH_FAILED = 255;
const OPTIONS = ["ConnectTimeout=20", "ServerAliveInterval=15", "ServerAliveCountMax=4", "ClearAllForwardings=yes"];
const IN_FOLDER = 'umask 077 && mkdir -p -- "$1" && cd -- "$1"';

/** Runs a one-line script in the link's folder. Whatever it creates there, only the user can read. */
export function openShell(link: Link, script: string, cancelSignal: AbortSignal): Shell {
  const { destination, port, folder, configFile, options = [] } = link;
  const flags = [
    ...(configFile ? ["-F", configFile] : []),
    ...(port ? ["-p", port] : []),
    ...[...options, ...OPTIONS].flatMap((option) => ["-o", option]),
  ];
  const command = shellWords(["sh", "-c", `${IN_FOLDER} && ${script}`, "sh", folder]);
  return execa("ssh", ["-T", ...flags, "--", destination, command], {
    reject: false,
    buffer: { stdout: false },
    cancelSignal,
  });
}

/** Why a shell ended before its work was done. */
export function failureOf({ destination }: Link, { code, exitCode, stderr }: Result): Error {
  if (code === "ENOENT") return new InputError(NO_SSH);
  const said = String(stderr).trim();
  if (exitCode === undefined || exitCode === SSH_FAILED) return new LinkError(said || "The connection closed.");
  return new Error(`rulepf could not run on ${destination}:\n${said || `It ended with status ${exitCode}.`}`);
}
