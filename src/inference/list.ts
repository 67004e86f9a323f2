import { notInThisVersion } from "../common/errors.ts";
import type { Study } from "../models/study.ts";
import type { Method } from "./method.ts";
import { npe } from "./npe/npe.ts";
import { nuts } from "./nuts/method.ts";
import { quadrature } from "./quadrature/method.ts";
import { smc } from "./smc/method.ts";

/** Exact methods are in order of preference. */
export const METHODS: Method[] = [npe, quadrature, nuts, smc];

export function methodNamed(name: string): Method {
  return METHODS.find((candidate) => candidate.name === name) ?? notInThisVersion(`method named "${name}"`);
}

/** The best exact method that follows a data set trial by trial. NUTS gives only the posterior after the last. */
export function stepwiseMethod(preferred: Method, study: Study): Method | undefined {
  return [preferred, ...METHODS].find((method) => method.exact && method !== nuts && !method.unavailable(study));
}
