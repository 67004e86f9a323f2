import type { Watcher } from "../../remote/errand.ts";
import type { Display, Watched } from "./display.ts";
import { openDisplay } from "./open.ts";

/**
 * Shows work that is done elsewhere. Ctrl-C only raises the signal, so that the target can save and stop its work.
 * The display opens with the first task, since a live list would draw over ssh's questions.
 */
export function openWatcher(runs: Watched[], signals: NodeJS.Signals[]): Watcher & Pick<Display, "close"> {
  const interruption = new AbortController();
  for (const signal of signals) process.on(signal, () => interruption.abort());
  let display: Promise<Display> | undefined;
  return {
    signal: interruption.signal,
    onEvent(event) {
      display ??= openDisplay(runs);
      void display.then(({ show }) => show(event));
    },
    note(text) {
      if (display) void display.then(({ note }) => note(text));
      else console.error(text);
    },
    alarms: [],
    async close() {
      await (await display)?.close();
    },
  };
}
