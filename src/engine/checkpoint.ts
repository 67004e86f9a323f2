import { fromBytes } from "./bytes.ts";
import type { Checkpoint } from "./job.ts";
import { readSealed, writeSealed } from "./sealed-file.ts";

/** Work outside the cache has no file, and so never resumes. */
export function checkpointAt(file: string | undefined): Checkpoint {
  return {
    load<State>(): State | undefined {
      const bytes = file && readSealed(file);
      return bytes ? fromBytes<State>(bytes) : undefined;
    },
    save(state) {
      if (file) writeSealed(file, state);
    },
  };
}
