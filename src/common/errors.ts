/** Where in a user's file something is. Lines and columns count from 1. */
export interface Place {
  file: string;
  line?: number;
  column?: number;
  /** The text of that line, shown above a caret. */
  excerpt?: string;
}

export interface Problem {
  message: string;
  place?: Place;
  /** The spec's key at fault, from code that cannot know where it was written. The spec's reader finds its place. */
  key?: readonly (string | number)[];
}

/** A bad spec, data file or command line (exit status 2). Carries every problem found, so all are shown at once. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly problems: Problem[];

  constructor(problems: string | Problem | Problem[]) {
    const list = typeof problems === "string" ? [{ message: problems }] : [problems].flat();
    super(list.map(describeProblem).join("\n\n"));
    this.problems = list;
  }
}

/** A fault at an offset within a piece of text, such as a prior or a rule. The caller knows which file holds it. */
export class TextError extends Error {
  override readonly name = "TextError";
  readonly offset: number;

  constructor(message: string, offset = 0) {
    super(message);
    this.offset = offset;
  }
}

/** For a name that only a stored run or another machine can hold, since the schema refuses it in a spec. */
export function notInThisVersion(what: string): never {
  throw new Error(`This version of rulepf has no ${what}.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const SYSTEM_ADVICE: [RegExp, string][] = [
  [
    /^(ENOSPC|EDQUOT)/,
    "The disk is full. Free some space (rulepf gc --all empties the cache) and run the command again.",
  ],
  [/^EFBIG/, "A file has grown past the size that this disk or account allows."],
  [/^(EACCES|EPERM|EROFS)/, "rulepf is not allowed to use that file or folder, or another program has it open."],
  [/^(ENOTDIR|EEXIST)/, "There is a file where rulepf needs a folder."],
  [/^EISDIR/, "There is a folder where rulepf needs a file."],
];

/** An error as users should read it. Setting RULEPF_DEBUG shows the stack. */
export function explain(error: unknown): string {
  if (process.env.RULEPF_DEBUG && error instanceof Error) return error.stack ?? error.message;
  const message = messageOf(error);
  const advice = SYSTEM_ADVICE.find(([code]) => code.test(message))?.[1];
  return advice ? `${advice} (${message})` : message;
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

const EXCERPT_WIDTH = 120;

function describeProblem({ message, place, key }: Problem): string {
  if (!place) return key ? `${key.join(".")}: ${message}` : message;
  const { file, line, column, excerpt } = place;
  const heading = `${[file, line, column].filter((part) => part !== undefined).join(":")}: ${message}`;
  if (excerpt === undefined) return heading;
  const start = Math.max(0, (column ?? 0) - EXCERPT_WIDTH + 20);
  const caret = column === undefined ? "" : `\n    ${"^".padStart(column - start)}`;
  return `${heading}\n    ${excerpt.slice(start, start + EXCERPT_WIDTH)}${caret}`;
}
