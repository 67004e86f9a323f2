const WHOLE = 2 ** 32 - 1;

/**
 * Walker's alias table, as a (cut, alias) pair for each outcome. To draw, pick a pair at random, and take its own
 * outcome if 32 random bits are below the cut, and otherwise its alias. The probabilities sum to 1.
 */
export function aliasTable(probabilities: Float64Array): Uint32Array {
  const heights = probabilities.map((probability) => probability * probabilities.length);
  const outcomes = [...heights.keys()];
  const pairs = Uint32Array.from(outcomes.flatMap((outcome) => [WHOLE, outcome]));
  const short = outcomes.filter((outcome) => heights[outcome] < 1);
  const tall = outcomes.filter((outcome) => heights[outcome] >= 1);
  for (let next = 0, giver = 0; next < short.length && giver < tall.length; next++) {
    const [outcome, alias] = [short[next], tall[giver]];
    pairs.set([Math.max(0, heights[outcome]) * WHOLE, alias], 2 * outcome);
    heights[alias] -= 1 - heights[outcome];
    if (heights[alias] < 1) short.push(tall[giver++]);
  }
  return pairs;
}
