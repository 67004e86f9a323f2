import { percent, withCommas } from "../../common/words.ts";
import type { Progress } from "../../engine/job.ts";

/** Turns one task's progress into words, with its rate and the time left. */
export class Meter {
  /** A resumed task does not start from zero. */
  private first?: { at: number; done: number; unit: string };

  describe({ done, total, unit, note }: Progress): string {
    const now = performance.now() / 1000;
    if (this.first?.unit !== unit) this.first = { at: now, done, unit };
    const rate = (done - this.first.done) / (now - this.first.at);
    const perSecond = rate >= 10 ? withCommas(rate) : rate.toPrecision(2);
    const pace = rate > 0 ? [`${perSecond} a second`, `${duration((total - done) / rate)} left`] : [];
    return [`${percent(done / total)} of ${withCommas(total)} ${unit}`, ...(note ? [note] : []), ...pace].join(", ");
  }
}

export function duration(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  if (seconds < 100) return `${Math.round(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
