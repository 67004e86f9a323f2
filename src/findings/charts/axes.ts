export interface Axis {
  /** Empty for none. */
  title: string;
  /** By default the data's. Marks outside it are cut off. */
  domain?: readonly [number, number];
  /** Makes it an axis of these names, in this order (from the top, on y). */
  categories?: string[];
  log?: boolean;
  format?: "percent" | "integer";
  /** Shows no ticks or labels: for densities, and for panels that repeat their neighbour's categories. */
  bare?: boolean;
}

export const DENSITY_AXIS: Axis = { title: "Density", bare: true };

/** A free parameter on its natural scale, which is logarithmic for one that is fitted as a logarithm. */
export function parameterAxis({ name, meaning, unconstrainedName }: NamedParameter, domain?: Axis["domain"]): Axis {
  const title = meaning && meaning !== name ? `${name} (${meaning})` : name;
  return { title, domain, log: unconstrainedName === `log_${name}` };
}

interface NamedParameter {
  name: string;
  meaning: string;
  unconstrainedName: string;
}

/** The Vega-Lite definition of a position channel, but for its field. */
export function positionChannel(axis: Axis, channel: "x" | "y"): object {
  const { title, domain, categories, log, format, bare } = axis;
  const guide = { title: title || null, ...(bare && { labels: false, ticks: false }) };
  if (categories) {
    const isCrowded = channel === "x" && categories.join("  ").length > 40;
    return { type: "nominal", scale: { domain: categories }, axis: { ...guide, labelAngle: isCrowded ? -40 : 0 } };
  }
  return {
    type: "quantitative",
    scale: { ...(log ? { type: "log" } : { zero: false }), ...(domain && { domain }), nice: !domain && !log },
    axis: { ...guide, ...(format ? FORMATS[format] : { format: "~g" }), ...(log && { values: logTicks(domain) }) },
  };
}

const FORMATS = { percent: { format: ".0%" }, integer: { format: ",d", tickMinStep: 1 } };

/** 1, 3, 10, 30 and so on, or only powers of ten over a wide range. A narrow range keeps the usual ticks. */
function logTicks(domain: Axis["domain"]): number[] | undefined {
  if (!domain || domain[1] / domain[0] < 10) return undefined;
  const multiples = domain[1] / domain[0] > 1000 ? [1] : [1, 3];
  const ticks: number[] = [];
  for (let power = Math.floor(Math.log10(domain[0])); power <= Math.log10(domain[1]); power++) {
    ticks.push(...multiples.map((multiple) => Number(`${multiple}e${power}`)));
  }
  return ticks;
}
