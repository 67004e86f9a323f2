import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeWhole } from "../common/write-whole.ts";
import { fromBytes } from "./bytes.ts";
import { type Release, tryLock, withLock } from "./lock.ts";
import { readSealed, writeSealed } from "./sealed-file.ts";
import type { Ingredients, Task } from "./task.ts";

/** Stored beside each result, so that a later plan can say what changed. */
export interface Recipe {
  key: string;
  /** The kind of task. */
  name: string;
  title: string;
  ingredients: Ingredients;
}

/** A flat folder of `KEY.result`, `KEY.json` (the recipe) and, while a task runs, `KEY.checkpoint` and `KEY.lock`. */
export class Cache {
  readonly folder: string;

  constructor(runsFolder: string) {
    this.folder = join(runsFolder, ".cache");
  }

  /** True only for a file that is whole. */
  has(key: string, kind: "result" | "checkpoint" = "result"): boolean {
    return readSealed(this.file(key, kind)) !== undefined;
  }

  /** Quicker than `has`, and blind to damage. */
  holdsAll(keys: string[]): boolean {
    return keys.every((key) => existsSync(this.file(key, "result")));
  }

  read<Output>({ key, title }: Task<Output>): Output {
    const bytes = readSealed(this.file(key, "result"));
    if (!bytes) throw new Error(`The result of "${title}" went missing from the cache. Run the command again.`);
    return fromBytes(bytes);
  }

  write<Output>({ key, job, title, ingredients }: Task<Output>, output: Output): void {
    const recipe: Recipe = { key, name: job.name, title, ingredients };
    writeWhole(this.file(key, "json"), JSON.stringify(recipe, null, 2));
    writeSealed(this.file(key, "result"), output);
    this.dropCheckpoint(key);
  }

  /** The recipes written last, without any that cannot be read. */
  latestRecipes(count: number): Recipe[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder).filter((name) => name.endsWith(".json")) : [];
    return names
      .map((name) => join(this.folder, name))
      .map((file) => ({ file, written: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((one, other) => other.written - one.written)
      .slice(0, count)
      .flatMap(({ file }) => readRecipe(file) ?? []);
  }

  dropCheckpoint(key: string): void {
    rmSync(this.file(key, "checkpoint"), { force: true });
  }

  tryLock(key: string): Promise<Release | undefined> {
    mkdirSync(this.folder, { recursive: true });
    return tryLock(join(this.folder, key));
  }

  /** Keeps a run from starting while `gc` decides what can go. */
  exclusively<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    mkdirSync(this.folder, { recursive: true });
    return withLock(join(this.folder, "gc"), work);
  }

  file(key: string, kind: "result" | "json" | "checkpoint"): string {
    return join(this.folder, `${key}.${kind}`);
  }
}

function readRecipe(file: string): Recipe | undefined {
  try {
    const recipe = JSON.parse(readFileSync(file, "utf8"));
    return recipe.ingredients ? recipe : undefined;
  } catch {
    return undefined;
  }
}
