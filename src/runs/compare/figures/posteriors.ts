import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { csvText } from "../../../data/csv-text.ts";
import { DENSITY_AXIS } from "../../../findings/charts/axes.ts";
import { chart, type Panel } from "../../../findings/charts/chart.ts";
import { density, exactDensity, extent } from "../../../findings/charts/distributions.ts";
import type { Figure } from "../../../findings/findings.ts";
import type { ComparedRun } from "../compared-run.ts";
import type { Lineup } from "../lineup.ts";
import type { Shift } from "../shifts.ts";
import { axesOf, castOf, whoIsShown } from "./cast.ts";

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

  const columns = axesOf(cast).map(([name, axis]): Panel[] => {
    const priors = cast.flatMap(({ free, style }) => {
      const distribution = free.get(name)?.distribution;
      return distribution ? { distribution, style } : [];
    });
    const reach = [
      ...priors.flatMap(({ distribution }) => [distribution.quantile(0.01), distribution.quantile(0.99)]),
      ...draws.flat().flatMap((own) => (own[name]?.length ? extent(own[name], 0.001) : [])),
    ];
    const x = { ...axis, domain: extent(reach) };
    const posteriors = featured.map((subject, row) => ({
      title: subject === undefined ? "Posteriors" : `Participant ${subject}`,
      layers: cast.flatMap(({ style }, at) => {
        const own = draws[row][at][name];
        // A density is reflected at the ends of its axis, which here must be those of the run's own draws.
        return own?.length ? density(own, { ...x, domain: extent(own, 0.0005) }, style) : [];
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
      ? "its first participant. The runs fitted different data, so these are not the same responses"
      : subjects.length > MOST_FEATURED
        ? `the ${MOST_FEATURED} participants whose estimates shift most`
        : "each participant";
  return {
    name: "compare_posteriors",
    caption: `Each run's priors (dashed), and its posteriors of ${whose}. Where posteriors lie on top of each other although the priors do not, the data decide.${whoIsShown(lineup)}`,
    chart: chart(panels, { columns: columns.length, aspect: columns.length > 1 ? 0.65 : 0.4 }),
  };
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
  return Object.fromEntries([...run.estimates.keys()].map((name, at) => [name, rows.map((row) => Number(row[at]))]));
}
