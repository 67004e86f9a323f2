import { join } from "node:path";
import { applySettings, givenSetting, parseSetting } from "../../spec/read/setting.ts";
import { readSpecFile } from "../../spec/read/spec-file.ts";
import { draftAll, type ResolvedSpec, resolveSpec } from "../../spec/resolve/resolve.ts";
import type { Spec } from "../../spec/schema.ts";
import { type Manifest, readManifest } from "../manifest.ts";
import { networkReader, storedDesigns } from "../network-folder.ts";

/** A finished run, turned to new participants. It needs nothing from outside its folder. */
export interface StoredRun {
  folder: string;
  manifest: Manifest;
  /** The run's spec before any `--set`, or each candidate's. */
  asTrained: Spec[];
  /** The run's spec with the new data and any `--set`. */
  resolved: ResolvedSpec;
  /** Reads a file of its `network/`. */
  readNetwork(name: string): Buffer;
}

export async function openWithData(
  folder: string,
  dataFiles: string[],
  { set = [], draws }: { set?: string[]; draws: number },
): Promise<StoredRun> {
  const manifest = readManifest(folder);
  const stored = applySettings(readSpecFile(join(folder, "spec.yaml")), [
    givenSetting(["data", "file"], dataFiles.length === 1 ? dataFiles[0] : dataFiles),
    givenSetting(["inference", "draws"], draws),
    givenSetting(["validation", "checks"], []),
  ]);
  const designs = storedDesigns(folder, manifest);
  const settings = set.map(parseSetting);
  // Settings that are given for these very files must never be dropped as unsuited to them.
  const newFiles = !settings.some(({ path }) => path[0] === "data");
  const resolved = await resolveSpec(applySettings(stored, settings), { designs, newFiles, inferOnly: true });
  const asTrained = (await draftAll(stored)).map(({ spec }) => spec);
  return { folder, manifest, asTrained, resolved, readNetwork: networkReader(folder, manifest) };
}
