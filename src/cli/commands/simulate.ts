import { resolve } from "node:path";
import { InputError } from "../../common/errors.ts";
import { countOf, listOf } from "../../common/words.ts";
import { requireFreeFor } from "../../runs/output-files.ts";
import { simulateToFile } from "../../runs/simulate-file.ts";
import { applySettings, parseSetting } from "../../spec/read/setting.ts";
import { readSpecFile } from "../../spec/read/spec-file.ts";
import { type SpecNode, without } from "../../spec/read/tree.ts";
import { candidatesOf } from "../../spec/resolve/candidates.ts";
import { resolveSpec, workflowsOf } from "../../spec/resolve/resolve.ts";
import type { SharedOptions } from "../options.ts";
import { print, printJson } from "../print.ts";
import { withWorkers } from "../progress/outside-cache.ts";

interface SimulateOptions extends SharedOptions {
  count: number;
  out: string;
  candidate?: string;
}

const UNREAD_KEYS = ["sweep", "inference", "validation", "group"];

export async function simulate(
  file: string,
  { count, out, candidate, set = [], threads, json }: SimulateOptions,
): Promise<void> {
  requireFreeFor("file", out);
  const written = chosenModel(applySettings(readSpecFile(file), set.map(parseSetting)), candidate);
  const resolved = await resolveSpec(
    UNREAD_KEYS.reduce((rest, key) => without(rest, [key]), written),
    { simulateOnly: true },
  );
  if (
    [file, ...(resolved.read?.files ?? []).map(({ path }) => path)].some((input) => resolve(input) === resolve(out))
  ) {
    throw new InputError(
      `--out: ${out} is one of this command's own inputs, and would be overwritten. Choose another file.`,
    );
  }
  const [{ setup }] = workflowsOf(resolved);
  await withWorkers("Simulate", { threads, backend: "wasm" }, (context) => simulateToFile(setup, count, out, context));
  if (json) printJson({ participants: count, file: out });
  else print(`Wrote ${countOf(count, "simulated participant")} to ${out}.`);
}

function chosenModel(spec: SpecNode, name: string | undefined): SpecNode {
  const candidates = candidatesOf(spec) ?? [];
  if (name === undefined) return candidates[0]?.[1] ?? spec;
  const chosen = new Map(candidates).get(name);
  if (chosen) return chosen;
  throw new InputError(
    `--candidate: the spec has no candidate "${name}". It has ${listOf(candidates.map(([known]) => known)) || "none"}.`,
  );
}
