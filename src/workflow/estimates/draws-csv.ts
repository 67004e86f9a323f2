import { times } from "../../common/lists.ts";
import { csvText } from "../../data/csv-text.ts";
import type { Participant } from "../../experiment/data-set.ts";
import type { Fit } from "../../inference/method.ts";
import type { JointPrior } from "../../models/prior.ts";

const DIGITS = 6;
const LONGEST_NUMBER = 26;
const POWERS_OF_TEN = times(16, (power) => 10 ** power);
const [COMMA, MINUS, POINT, ZERO, NEWLINE] = Buffer.from(",-.0\n");

/** draws.csv, or a part of it. Digits go straight into bytes, since printing them would take most of `infer`'s time. */
export function drawsCsv(
  participants: Pick<Participant, "id">[],
  fits: Fit[],
  prior: JointPrior,
  { header }: { header: boolean },
): Uint8Array {
  const supports = prior.free.map(({ distribution }) => distribution.support);
  const columns = ["subject", "draw", ...prior.free.map(({ name }) => name)];
  const heading = header ? csvText({ columns, rows: [] }) : "";
  const people = participants.map(({ id }, person) => {
    const start = Buffer.from(csvText({ columns, rows: [[id, undefined]] }, { header: false }).slice(0, -1));
    return personsRows(start, fits[person].draws, supports);
  });
  return Buffer.concat([Buffer.from(heading), ...people]);
}

function personsRows(start: Buffer, draws: Float64Array[], supports: (readonly [number, number])[]): Buffer {
  const count = draws[0].length;
  const bytes = Buffer.allocUnsafe(count * (start.length + (draws.length + 1) * LONGEST_NUMBER));
  let end = 0;
  for (let draw = 0; draw < count; draw++) {
    for (let i = 0; i < start.length; i++) bytes[end++] = start[i];
    end = writeDecimal(bytes, end, draw + 1, 0);
    for (let parameter = 0; parameter < draws.length; parameter++) {
      bytes[end++] = COMMA;
      end = writeDraw(bytes, end, draws[parameter][draw], supports[parameter]);
    }
    bytes[end++] = NEWLINE;
  }
  return bytes.subarray(0, end);
}

/** Rounds to `DIGITS`, but writes in full a value that is extreme or that rounding would put on an end of `support`. */
function writeDraw(bytes: Buffer, at: number, value: number, support: readonly [number, number]): number {
  const size = Math.abs(value);
  let decimals = 0;
  while (decimals < POWERS_OF_TEN.length && size * POWERS_OF_TEN[decimals] < POWERS_OF_TEN[DIGITS - 1]) decimals++;
  const whole = Math.round(size * POWERS_OF_TEN[decimals]);
  const rounded = (Math.sign(value) * whole) / POWERS_OF_TEN[decimals];
  if (!(whole < 2 ** 31 && rounded > support[0] && rounded < support[1])) return at + bytes.write(String(value), at);
  if (value > 0) return writeDecimal(bytes, at, whole, decimals);
  bytes[at] = MINUS;
  return writeDecimal(bytes, at + 1, whole, decimals);
}

/** Writes `whole` / 10^`decimals`, and returns where it ends. */
function writeDecimal(bytes: Buffer, at: number, whole: number, decimals: number): number {
  let digits = decimals + 1;
  while (whole >= POWERS_OF_TEN[digits]) digits++;
  const end = at + digits + (decimals > 0 ? 1 : 0);
  let [left, place] = [whole | 0, end];
  for (let digit = 0; digit < digits; digit++) {
    if (digit === decimals && decimals > 0) bytes[--place] = POINT;
    const higher = (left / 10) | 0;
    bytes[--place] = ZERO + left - 10 * higher;
    left = higher;
  }
  return end;
}
