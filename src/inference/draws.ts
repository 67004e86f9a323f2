/** How many posterior draws a participant can be given, in a spec or on the command line. */
export const DRAWS = { default: 2000, minimum: 10, maximum: 100_000 };
