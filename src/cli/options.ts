import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";

/** The options that several commands share. Each is made anew for its command. */
const OPTIONS = {
  set: (): Option =>
    new Option("--set <key.path=value>", "change a setting for this command; the value is YAML (repeatable)").argParser(
      repeated,
    ),
  name: (): Option => new Option("--name <name>", "the run folder's name"),
  runsDir: (): Option => new Option("--runs-dir <dir>", "where run folders and the cache are kept").default("runs"),
  threads: (): Option =>
    new Option("--threads <n>", "how many cores to use; results do not depend on it")
      .argParser(wholeNumber(1, 256))
      .default(availableParallelism(), "all"),
  backend: (): Option =>
    new Option("--backend <name>", "what networks compute on")
      .choices(["auto", "wasm", "tensorflow", "webgpu"])
      .default("auto"),
  json: (): Option => new Option("--json", "print the result as JSON"),
};

export interface SharedOptions {
  set?: string[];
  name?: string;
  runsDir: string;
  threads: number;
  backend: string;
  json?: boolean;
}

export type SharedOption = keyof typeof OPTIONS;

export function addOptions(command: Command, names: SharedOption[]): Command {
  for (const name of names) command.addOption(OPTIONS[name]());
  return command;
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(lowest: number, highest: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (text.trim() !== "" && Number.isInteger(value) && value >= lowest && value <= highest) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${lowest} to ${highest}.`);
  };
}
