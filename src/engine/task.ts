import { canonicalJson, digest } from "../common/digest.ts";
import { isMapping, mapValues } from "../common/lists.ts";
import { codeDigest } from "./code-digest.ts";
import type { Job } from "./job.ts";

/** A value, a task that will give it, or a mapping with tasks somewhere inside. Lists hold no tasks. */
export type Lazy<Value> =
  | Value
  | Task<Value>
  | (Value extends readonly unknown[]
      ? never
      : Value extends object
        ? { [Key in keyof Value]: Lazy<Value[Key]> }
        : never);

/** What a key is made of, in readable form: `{"priors.mu": "beta(1, 9)", network: "<a task's key>"}`. */
export type Ingredients = Record<string, string>;

/** A job with its input: one node of the graph. Tasks with equal keys are the same task. */
export class Task<Output = unknown> {
  readonly job: Job<unknown, Output>;
  /** Shown while it runs, such as "Train the network". No part of the key. */
  readonly title: string;
  readonly input: unknown;
  /** The tasks inside `input`, by their path there. */
  readonly needs: Record<string, Task> = {};
  readonly ingredients: Ingredients = {};
  readonly key: string;

  /** A task that was planned on another machine keeps the `key` that it got there. */
  constructor(job: Job<unknown, Output>, title: string, input: unknown, key?: string) {
    this.job = job;
    this.title = title;
    this.input = input;
    this.collect(input, "");
    this.ingredients[CODE_INGREDIENT] = codeDigest(job.module);
    this.key = key ?? digest([job.name, this.ingredients]);
  }

  private collect(value: unknown, path: string): void {
    if (value instanceof Task) {
      this.needs[path] = value;
      this.ingredients[path] = value.key;
    } else if (isMapping(value)) {
      for (const [key, item] of Object.entries(value)) this.collect(item, path ? `${path}.${key}` : key);
    } else if (value !== undefined) {
      this.ingredients[path] = describeValue(value);
    }
  }
}

export const CODE_INGREDIENT = "(code)";

/** Give `input` only what the job reads, under the spec's own names: all of it goes into the key. */
export function task<Input, Output>(job: Job<Input, Output>, title: string, input: Lazy<NoInfer<Input>>): Task<Output> {
  return new Task(job, title, input);
}

/** Replaces the tasks in a value by their results. */
export function withResults<Value>(lazy: Lazy<Value>, resultOf: (task: Task) => unknown): Value {
  if (lazy instanceof Task) return resultOf(lazy) as Value;
  return (isMapping(lazy) ? mapValues(lazy, (item) => withResults(item, resultOf)) : lazy) as Value;
}

/** The targets and all that they need, each once, with every task after its needs. */
export function inOrder(targets: readonly Task[]): Task[] {
  const seen = new Map<string, Task>();
  const visit = (next: Task): void => {
    if (seen.has(next.key)) return;
    for (const need of Object.values(next.needs)) visit(need);
    seen.set(next.key, next);
  };
  for (const target of targets) visit(target);
  return [...seen.values()];
}

const LONGEST_SHOWN = 120;
/** The same participants go into many tasks, and are hashed once. */
const described = new WeakMap<object, string>();

function describeValue(value: unknown): string {
  if (typeof value !== "object" || value === null) return shorten(canonicalJson(value));
  const text = described.get(value) ?? shorten(canonicalJson(value));
  described.set(value, text);
  return text;
}

function shorten(json: string): string {
  return json.length > LONGEST_SHOWN ? `(content ${digest(json)})` : json;
}
