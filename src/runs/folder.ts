import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { digest, sha256 } from "../common/digest.ts";
import { InputError } from "../common/errors.ts";
import { mapValues } from "../common/lists.ts";
import { portablePath } from "../common/paths.ts";
import { writeWhole } from "../common/write-whole.ts";
import { withLock } from "../engine/lock.ts";
import type { Files } from "../findings/findings.ts";
import { historyFolder } from "./find.ts";
import { findManifest, MANIFEST_FILE, type Manifest } from "./manifest.ts";

/** The place of one run within a runs folder. */
export class RunFolder {
  readonly path: string;
  private readonly history: string;
  private readonly staging: string;

  constructor(runsFolder: string, name: string) {
    this.path = join(runsFolder, name);
    this.history = historyFolder(runsFolder, name);
    this.staging = join(runsFolder, ".staging", digest(name.toLowerCase()));
  }

  /**
   * The `source` to record for this spec file. Throws if the folder belongs to another spec file that still exists.
   * The folder's own spec.yaml stands in for the file that it came from.
   */
  claimFor(specFile: string): string {
    const source = findManifest(this.path)?.source;
    const owner = source && resolve(this.path, source);
    if (source && isSameFile(specFile, join(this.path, "spec.yaml"))) return source;
    if (owner && existsSync(owner) && !isSameFile(owner, specFile)) {
      throw new InputError(
        `${this.path} holds the results of another spec, ${portablePath(".", owner)}. Give this run a folder of its own with --name.`,
      );
    }
    return portablePath(this.path, specFile);
  }

  /** Replaces the folder in one step. The user's own files come along, and what was there goes into the history. */
  async write(files: Files, described: Omit<Manifest, "files">): Promise<void> {
    const manifest: Manifest = { ...described, files: mapValues(files, sha256) };
    const manifestText = `${JSON.stringify(manifest, null, 2)}\n`;
    mkdirSync(dirname(this.staging), { recursive: true });
    await withLock(this.staging, () => {
      this.finishInterruptedSwap();
      if (this.alreadyHolds(manifest))
        return writeWhole(join(this.path, MANIFEST_FILE), manifestText, `${this.staging}.json`);
      try {
        this.stage({ ...files, [MANIFEST_FILE]: manifestText });
      } catch (error) {
        rmSync(this.staging, { recursive: true, force: true });
        throw error;
      }
      this.swap();
    });
  }

  private alreadyHolds({ files }: Manifest): boolean {
    const isIntact = ([name, hash]: [string, string]): boolean =>
      existsSync(join(this.path, name)) && sha256(readFileSync(join(this.path, name))) === hash;
    return digest(findManifest(this.path)?.files) === digest(files) && Object.entries(files).every(isIntact);
  }

  /** The manifest must come last in `files`: its presence marks the staged folder as whole. */
  private stage(files: Files): void {
    rmSync(this.staging, { recursive: true, force: true });
    if (existsSync(this.path)) {
      const ours = [...Object.keys(findManifest(this.path)?.files ?? {}), ...Object.keys(files)];
      const skipped = new Set(ours.map((name) => resolve(this.path, name)));
      const filter = (path: string): boolean => !skipped.has(resolve(path));
      cpSync(this.path, this.staging, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true, filter });
    }
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.staging, name)), { recursive: true });
      writeFileSync(join(this.staging, name), content);
    }
  }

  private swap(): void {
    if (existsSync(this.path)) {
      mkdirSync(this.history, { recursive: true });
      renameSync(this.path, join(this.history, new Date().toISOString().replaceAll(":", "-")));
    }
    mkdirSync(dirname(this.path), { recursive: true });
    renameSync(this.staging, this.path);
  }

  /** A process killed between the two renames of `swap` left the user's files in the staged folder. */
  private finishInterruptedSwap(): void {
    if (!existsSync(this.path) && findManifest(this.staging)) this.swap();
  }
}

/** Sees through links, and through letter case where the file system does. */
function isSameFile(one: string, other: string): boolean {
  return existsSync(one) && existsSync(other) && realpathSync.native(one) === realpathSync.native(other);
}
