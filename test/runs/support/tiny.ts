import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sha256 } from "../../../src/common/digest.ts";

/** Two independent rates, whose posteriors under beta priors are known in closed form. */
export const RATES = `
model:
  type: mpt
  equations: |
    two rates
    old hit h
    old miss 1-h
    new false_alarm f
    new correct_rejection 1-f
validation: { checks: [] }
report: { formats: [] }
`;

export const COUNTS = "subject,hit,miss,false_alarm,correct_rejection\n007,40,10,5,45\n=b,35,15,20,30\n";

export function betaMoments(a, b) {
  return { mean: a / (a + b), sd: Math.sqrt((a * b) / (a + b + 1)) / (a + b) };
}

export function titlesWith(status, { tasks }) {
  return tasks.filter((task) => task.status === status).map(({ title }) => title);
}

/** Everything in a folder, with a hash of each file. */
export function snapshot(folder) {
  const contentOf = (path) => (statSync(path).isFile() ? sha256(readFileSync(path)) : "folder");
  return Object.fromEntries(
    readdirSync(folder, { recursive: true }).map((name) => [name, contentOf(join(folder, name))]),
  );
}

/** Waits, for as long as the command runs, until the cache holds this many files of a kind. */
export async function untilCacheHas(child, cache, ending, count = 1) {
  const names = () => (statSync(cache, { throwIfNoEntry: false }) ? readdirSync(cache) : []);
  while (names().filter((name) => name.endsWith(ending)).length < count) {
    if (child.exitCode !== null) throw new Error(`The run ended before the cache had ${count} of ${ending}.`);
    await sleep(10);
  }
}
