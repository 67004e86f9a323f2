import { fileURLToPath } from "node:url";
import { InputError } from "../../common/errors.ts";
import { packageInfo } from "../../common/package.ts";
import type { Backend } from "./backend.ts";
import { BACKENDS, backendNamed, isInstalled } from "./list.ts";
import type { Trial } from "./trial.ts";
import { wasm } from "./wasm/wasm.ts";

export interface Choice {
  backend: string;
  device: string;
}

const PATIENCE_MS = 120_000;

/**
 * Settles `--backend`, on the main thread and before any worker starts. `auto` takes a real GPU that passes a test
 * computation, and otherwise wasm. Any other name must work.
 */
export async function chooseBackend(asked: string): Promise<Choice> {
  const candidates = asked === "auto" ? BACKENDS : [backendNamed(asked)];
  for (const backend of candidates.filter((candidate) => candidate !== wasm)) {
    const trial = await tryBackend(backend);
    if ("fault" in trial && asked !== "auto") {
      const remedy = isInstalled(backend) ? "" : ` ${adviceToInstall(backend)}`;
      throw new InputError(`The ${asked} back end cannot be used: ${trial.fault}.${remedy}\nOr use --backend wasm.`);
    }
    if ("device" in trial && (trial.device.isGpu || asked !== "auto")) {
      Object.assign(process.env, environmentOf(backend));
      return { backend: backend.name, device: trial.device.name };
    }
  }
  return { backend: wasm.name, device: "CPU" };
}

/** Checks a back end's gradient against wasm's in a process of its own. When `timed`, it measures its speed too. */
export async function tryBackend(backend: Backend, mode: "quick" | "timed" = "quick"): Promise<Trial> {
  if (!isInstalled(backend)) return { fault: "it is not installed" };
  const { execaNode } = await import("execa");
  const program = fileURLToPath(new URL("./trial.js", import.meta.url));
  const options = {
    env: environmentOf(backend),
    timeout: PATIENCE_MS,
    reject: false,
    ipc: true as const,
    nodeOptions: [],
  };
  const { ipcOutput, timedOut, signal } = await execaNode(program, [backend.name, mode], options);
  if (ipcOutput.length > 0) return ipcOutput[0] as Trial;
  return { fault: timedOut ? "a test computation did not finish" : `it crashed${signal ? ` (${signal})` : ""}` };
}

export function adviceToInstall(backend: Backend): string {
  const packages = backend.packages.map((name) => `${name}@${packageInfo.peerDependencies[name]}`);
  return `To add it, run this where you installed rulepf (with -g if you used that):\n  npm install ${packages.join(" ")}`;
}

function environmentOf({ environment }: Backend): NodeJS.ProcessEnv {
  return { ...environment, ...process.env };
}
