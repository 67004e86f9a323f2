import { clamp } from "../../stats/special.ts";

export interface Layout {
  /** A power of 2. */
  islands: number;
  /** Its learners on an average trial, and the most that fit in memory. */
  islandSize: number;
  mostAtOnce: number;
}

/** With fewer, their spread would say little about the error. */
export const FEWEST_POPULATIONS = 8;
const LARGEST_ISLAND = 16_384;
const BYTES_FOR_AN_ISLAND = 300e6;
/** Populations that are each worth this many draws do as well as a few large ones. */
const AMPLE_DRAWS = 32;

export interface Means {
  /** How many learners may be simulated. */
  budget: number;
  /** The most memory that one takes. */
  learnerBytes: number;
}

/** The variance of an island's log evidence grows as trials / learners, so longer sessions get fewer, larger islands. */
export function firstLayout(trials: number, means: Means): Layout {
  const wanted = Math.min(clamp(1.7 * trials, 256, 4096), largestIsland(means));
  const population = Math.min(Math.max(2048, 2 * wanted), means.budget / FEWEST_POPULATIONS);
  const islands = 2 ** Math.max(0, Math.round(Math.log2(population / wanted)));
  return { islands, islandSize: Math.floor(population / islands), mostAtOnce: Math.ceil(fitting(means)) };
}

/** For populations that are each worth this many draws: one with islands at least twice as large, if that is called for. */
export function largerLayout(layout: Layout, effectiveDraws: number, means: Means): Layout | undefined {
  const affordable = means.budget / FEWEST_POPULATIONS / layout.islands;
  const wanted = (layout.islandSize * AMPLE_DRAWS) / effectiveDraws;
  const islandSize = Math.floor(Math.min(wanted, affordable, largestIsland(means)));
  return islandSize >= 2 * layout.islandSize ? { ...layout, islandSize } : undefined;
}

export function learnersIn({ islands, islandSize }: Layout): number {
  return islands * islandSize;
}

function largestIsland(means: Means): number {
  return Math.min(LARGEST_ISLAND, fitting(means));
}

function fitting({ learnerBytes }: Means): number {
  return BYTES_FOR_AN_ISLAND / learnerBytes;
}
