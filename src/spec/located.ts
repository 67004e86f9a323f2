import { InputError, type Problem, TextError } from "../common/errors.ts";
import type { KeyPath, SpecContext } from "../common/schema.ts";
import { nodeAt, placeOf, printKey, type SpecNode } from "./read/tree.ts";

/** Gathers the problems of one merged spec, each at the place where its key was written. */
export class LocatedSpec implements SpecContext {
  readonly tree: SpecNode;
  readonly problems: Problem[];

  constructor(tree: SpecNode, problems: Problem[]) {
    this.tree = tree;
    this.problems = problems;
  }

  written(key: KeyPath): boolean {
    return nodeAt(this.tree, key) !== undefined;
  }

  problem(key: KeyPath, message: string, offset = 0): void {
    this.record(key, message, { offset });
  }

  /** Points at the key's name rather than at its value. */
  badKey(key: KeyPath, message: string): void {
    this.record(key, message, "key");
  }

  attempt<Result>(key: KeyPath, parse: () => Result): Result | undefined {
    try {
      return parse();
    } catch (error) {
      if (error instanceof TextError) this.problem(key, error.message, error.offset);
      else this.adopt(error);
      return undefined;
    }
  }

  /** Takes over the problems of an `InputError`, and places those that name a key. Throws any other error on. */
  adopt(error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    for (const problem of error.problems) {
      if (problem.key) this.badKey(problem.key, problem.message);
      else this.problems.push(problem);
    }
  }

  private record(key: KeyPath, message: string, at: "key" | { offset: number }): void {
    let written = key;
    while (!this.written(written)) written = written.slice(0, -1);
    const place = placeOf(nodeAt(this.tree, written) ?? this.tree, written === key ? at : "key");
    this.problems.push({ message: key.length > 0 ? `${printKey(key)}: ${message}` : message, place });
  }
}

/** Throws if there are any, each once and in reading order. The cells of a sweep repeat each other's. */
export function stopOn(problems: Problem[]): void {
  if (problems.length === 0) return;
  const distinct = [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()];
  const files = distinct.map(({ place }) => place?.file);
  const rank = ({ place }: Problem): number => files.indexOf(place?.file) * 1e9 + (place?.line ?? 0);
  throw new InputError(distinct.sort((a, b) => rank(a) - rank(b)));
}
