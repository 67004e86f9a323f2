import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { fromBytes } from "./bytes.ts";
import { type Release, tryLock } from "./lock.ts";
import { readSealed, writeSealed } from "./sealed-file.ts";
import type { Ingredients, Task } from "./task.ts";

/** Stored beside each result, so that a later plan can say what changed. */
export interface Recipe {
  job: string;
  title: string;
  ingredients: Ingredients;
}

/** A flat folder of `KEY.result`, `KEY.json` (the recipe) and, while a task runs, `KEY.checkpoint` and `KEY.lock`. */
export class Cache {
  readonly folder: string;

  constructor(runsFolder: string) {
    this.folder = join(runsFolder, ".cache");
  }

  /** True only for a result that is whole. */
  has(key: string): boolean {
    return readSealed(this.file(key, "result")) !== undefined;
  }

  read<Output>({ key, title }: Task<Output>): Output {
    const bytes = readSealed(this.file(key, "result"));
    if (!bytes) throw new Error(`The result of "${title}" went missing from the cache. Run the command again.`);
    return fromBytes(bytes);
  }

  write<Output>({ key, job, title, ingredients }: Task<Output>, output: Output): void {
    const recipe: Recipe = { job: job.name, title, ingredients };
    writeFileAtomic.sync(this.file(key, "json"), JSON.stringify(recipe, null, 2), { fsync: false });
    writeSealed(this.file(key, "result"), output);
    this.dropCheckpoint(key);
  }

  dropCheckpoint(key: string): void {
    rmSync(this.file(key, "checkpoint"), { force: true });
  }

  tryLock(key: string): Promise<Release | undefined> {
    mkdirSync(this.folder, { recursive: true });
    return tryLock(join(this.folder, key));
  }

  file(key: string, kind: "result" | "json" | "checkpoint"): string {
    return join(this.folder, `${key}.${kind}`);
  }
}
