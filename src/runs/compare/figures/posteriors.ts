import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { csvText } from "../../../data/csv-text.ts";
import { DENSITY_AXIS, parameterAxis } from "../../../findings/charts/axes.ts";
import { chart, type Panel } from "../../../findings/charts/chart.ts";
import { density, exactDensity, extent } from "../../../findings/charts/distributions.ts";
import type { Figure } from "../../../findings/findings.ts";
import { type ComparedRun, damaged } from "../compared-run.ts";
import type { Lineup } from "../lineup.ts";
import type { Shift } from "../shifts.ts";
import { castOf, whoIsShown } from "./cast.ts";

const MOST_FEATURED = 3;

/** A row of priors, and under it a row of posteriors for each of the participants who shift most. */
export async function posteriorsFigure(lineup: Lineup, shifts: Shift[]): Promise<Figure | undefined> {
  const cast = castOf(lineup).filter(({ run }) => run.estimates.size > 0);
  if (cast.length === 0) return undefined;
  const byShift = shifts.toSorted((one, other) => Math.abs(other.shift) - Math.abs(one.shift));
  const subjects = [...new Set(byShift.map(({ subject }) => subject))];
  const featured = subjects.length > 0 ? subjects.slice(0, MOST_FEATURED) : [undefined];
  const draws = await Promise.all(
    featured.map((subject) =>
      Promise.all(cast.map(({ run }) => readDraws(run, subject ?? [...run.fingerprints.keys()][0]))),
    ),
  );

  const shown = lineup.parameters.filter(({ name }) => cast.some(({ run }) => run.free.has(name)));
  const columns = shown.map((parameter): Panel[] => {
    const { name } = parameter;
    const priors = cast.flatMap(({ run, style }) => {
      const distribution = run.free.get(name)?.distribution;
      return distribution ? { distribution, style } : [];
    });
    const reach = [
      ...priors.flatMap(({ distribution }) => [distribution.quantile(0.001), distribution.quantile(0.999)]),
      ...draws.flat().flatMap((own) => (own[name]?.length ? extent(own[name], 0.001) : [])),
    ];
    const x = parameterAxis(parameter, extent(reach));
    const posteriors = featured.map((subject, row) => ({
      title: subject === undefined ? "Posteriors" : `Participant ${subject}`,
      layers: cast.flatMap(({ run, style }, at) => {
        const own = draws[row][at][name];
        const support = run.free.get(name)?.distribution.support;
        // A density is reflected at the ends of the domain, which must be where the run's own prior ends.
        return own?.length && support ? density(own, { ...x, domain: overlap(support, extent(reach)) }, style) : [];
      }),
    }));
    const layers = priors.flatMap(({ distribution, style }) =>
      exactDensity(distribution, x, { ...style, dashed: true }),
    );
    return [{ title: "Priors", layers }, ...posteriors].map((panel) => ({ ...panel, x, y: DENSITY_AXIS }));
  });

  const panels = columns[0].flatMap((_, row) => columns.map((column) => column[row]));
  const whose =
    subjects.length === 0
      ? "its first participant"
      : subjects.length > MOST_FEATURED
        ? `the ${MOST_FEATURED} participants whose estimates shift most`
        : "each participant";
  const isSameData = featured.every(
    (subject) => subject && new Set(cast.map(({ run }) => run.fingerprints.get(subject))).size === 1,
  );
  const reading = isSameData
    ? "Where posteriors lie on top of each other although the priors do not, the data decide."
    : "The runs did not all fit the same responses.";
  return {
    name: "compare_posteriors",
    caption: `Each run's priors (dashed), and its posteriors of ${whose}. ${reading}${whoIsShown(lineup)}`,
    chart: chart(panels, { columns: columns.length, aspect: columns.length > 1 ? 0.65 : 0.4 }),
  };
}

function overlap(one: readonly [number, number], other: readonly [number, number]): [number, number] {
  return [Math.max(one[0], other[0]), Math.min(one[1], other[1])];
}

/** One participant's draws by parameter. The file is streamed, since it can be far larger than the rest of a run. */
async function readDraws(run: ComparedRun, subject: string): Promise<Record<string, number[] | undefined>> {
  const start = `${csvText({ columns: [subject], rows: [] }).trimEnd()},`;
  const input = createReadStream(run.file("draws.csv"));
  const rows: string[][] = [];
  for await (const line of createInterface({ input })) {
    if (line.startsWith(start)) rows.push(line.slice(start.length).split(",").slice(1));
    else if (rows.length > 0) break;
  }
  input.destroy();
  if (rows.length === 0 && run.fingerprints.has(subject)) throw damaged(run.file("draws.csv"));
  return Object.fromEntries([...run.estimates.keys()].map((name, at) => [name, rows.map((row) => Number(row[at]))]));
}
