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
