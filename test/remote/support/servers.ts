import { once } from "node:events";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { execa } from "execa";
import { vi } from "vitest";

export const until = <Value>(probe: () => Value | Promise<Value>) =>
  vi.waitUntil(probe, { timeout: 240_000, interval: 50 });

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Starts a server in the foreground, waits until it is ready, and returns what stops it. */
export async function daemon(command: string[], isReady: (log: string) => unknown, env = {}) {
  const child = execa(command[0], command.slice(1), { env, all: true, reject: false });
  let log = "";
  child.all.on("data", (text) => {
    log += text;
  });
  await until(() => {
    if (child.exitCode !== null) throw new Error(`${command[0]} ended:\n${log}`);
    return isReady(log);
  });
  return async () => {
    child.kill();
    await child;
  };
}

/** The processes that work in one of the tests' own temporary folders. */
export function processesIn(folder: string) {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      if (!/^\d+$/.test(pid) || !readlinkSync(`/proc/${pid}/cwd`).startsWith(folder)) return [];
      const [command, environment] = ["cmdline", "environ"].map((name) => readFileSync(`/proc/${pid}/${name}`, "utf8"));
      return [{ pid: Number(pid), command, environment }];
    } catch {
      return [];
    }
  });
}

export function killAllIn(folder: string) {
  for (const { pid } of processesIn(folder)) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It ended meanwhile.
    }
  }
}
