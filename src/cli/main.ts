#!/usr/bin/env node
import { CommanderError } from "commander";
import { explain, hasCode, InputError } from "../common/errors.ts";
import { EXIT } from "./exit-status.ts";
import { createProgram } from "./program.ts";

// A reader such as `head` may leave early, or the terminal close. That is no reason to leave things half done.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (!hasCode(error, "EPIPE", "EIO")) throw error;
  });
}

// Passing a limit on file size should be an error to explain. Unheard, this signal ends the process without a word.
process.on("SIGXFSZ", () => {});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  } else {
    console.error(explain(error));
    process.exitCode = error instanceof InputError ? EXIT.badInput : EXIT.taskFailed;
  }
}
