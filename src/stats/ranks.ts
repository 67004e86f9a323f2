import { sorted } from "./describe.ts";

/** The indexes that sort the values, with ties in their original order. */
export function ascendingOrder(values: ArrayLike<number>): Int32Array {
  // A native sort and a search are several times faster than sorting indexes with a comparator.
  const ascending = sorted(values);
  const order = new Int32Array(values.length);
  const tiesPlaced = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const first = countBelow(ascending, values[i]);
    order[first + tiesPlaced[first]++] = i;
  }
  return order;
}

/** Ranks from 1, with ties sharing their mean rank. */
export function meanRanks(values: ArrayLike<number>, order = ascendingOrder(values)): Float64Array {
  const ranks = new Float64Array(values.length);
  for (let first = 0, end = 1; first < order.length; first = end++) {
    while (end < order.length && values[order[end]] === values[order[first]]) end++;
    for (let tie = first; tie < end; tie++) ranks[order[tie]] = (first + 1 + end) / 2;
  }
  return ranks;
}

/** How many of the ascending values are less than `value`. */
export function countBelow(ascending: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
