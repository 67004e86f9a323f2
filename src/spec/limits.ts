/** Far above what a real spec needs. Going past one is refused before any work is done. */
export const SPEC_LIMITS = {
  bytes: 500_000,
  /** Keys and list items, counted after aliases are expanded. */
  values: 100_000,
  nesting: 32,
  aliases: 1000,
  extendsDepth: 20,
  sweepCells: 1000,
  candidates: 50,
} as const;
