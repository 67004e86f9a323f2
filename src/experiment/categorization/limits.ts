export const MOST_TRIALS = 2000;
export const MOST_FEATURES = 16;
/** All combinations of more would not fit into one session. */
export const MOST_BINARY_FEATURES = 10;
