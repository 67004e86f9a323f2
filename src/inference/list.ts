import type { Method } from "./method.ts";

/** Exact methods are in order of preference. */
export const METHODS: Method[] = [];

export function methodNamed(name: string): Method {
  const method = METHODS.find((candidate) => candidate.name === name);
  if (!method) throw new Error(`This version of rulepf has no method named "${name}".`);
  return method;
}
