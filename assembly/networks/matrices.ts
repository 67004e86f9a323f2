import { at, loadUpTo, storeUpTo } from "./lanes";

/**
 * C = A·B, plus `bias` on each row unless that is 0. Each operand has a stride for each of its axes, so a transpose
 * is free. `scratch` has room for 8·inner floats. Every sum runs in order, so a row does not depend on its neighbours.
 */
export function multiply(
  a: usize,
  aRow: i32,
  aInner: i32,
  b: usize,
  bInner: i32,
  bColumn: i32,
  c: usize,
  cRow: i32,
  rows: i32,
  inner: i32,
  columns: i32,
  bias: usize,
  scratch: usize,
): void {
  for (let column = 0; column < columns; column += 8) {
    const left = columns - column;
    packStrip(at(b, column * bColumn), bInner, bColumn, inner, left, scratch);
    multiplyStrip(a, aRow, aInner, scratch, at(c, column), cRow, rows, inner, left, bias ? at(bias, column) : 0);
  }
}

export function columnSums(matrix: usize, rows: i32, columns: i32, sums: usize): void {
  for (let column = 0; column < columns; column += 4) {
    let total = f32x4.splat(0);
    for (let row = 0; row < rows; row++) {
      total = f32x4.add(total, loadUpTo(at(matrix, row * columns + column), columns - column, 0));
    }
    storeUpTo(at(sums, column), total, columns - column);
  }
}

/** Lays eight columns of B side by side, so that the inner loop reads them in one sweep. */
function packStrip(b: usize, bInner: i32, bColumn: i32, inner: i32, left: i32, strip: usize): void {
  if (bColumn === 1 && left >= 8) {
    for (let k = 0; k < inner; k++) {
      v128.store(at(strip, 8 * k), v128.load(at(b, k * bInner)));
      v128.store(at(strip, 8 * k), v128.load(at(b, k * bInner), 16), 16);
    }
    return;
  }
  for (let column = 0; column < 8; column++) {
    let from = at(b, min(column, left - 1) * bColumn);
    for (let to = at(strip, column), end = at(strip, 8 * inner); to < end; to += 32, from = at(from, bInner)) {
      store<f32>(to, load<f32>(from));
    }
  }
}

/** Tiles of 4 × 8, whose sums stay in registers. Past the last row, a tile repeats that row. */
function multiplyStrip(
  a: usize,
  aRow: i32,
  aInner: i32,
  strip: usize,
  c: usize,
  cRow: i32,
  rows: i32,
  inner: i32,
  left: i32,
  bias: usize,
): void {
  const end = at(strip, 8 * inner);
  const step = at(0, aInner);
  for (let row0 = 0; row0 < rows; row0 += 4) {
    const row1 = min(row0 + 1, rows - 1);
    const row2 = min(row0 + 2, rows - 1);
    const row3 = min(row0 + 3, rows - 1);
    let a0 = at(a, row0 * aRow);
    let a1 = at(a, row1 * aRow);
    let a2 = at(a, row2 * aRow);
    let a3 = at(a, row3 * aRow);
    let low0 = bias ? loadUpTo(bias, left, 0) : f32x4.splat(0);
    let high0 = bias && left > 4 ? loadUpTo(bias + 16, left - 4, 0) : f32x4.splat(0);
    let low1 = low0;
    let low2 = low0;
    let low3 = low0;
    let high1 = high0;
    let high2 = high0;
    let high3 = high0;
    let b = strip;
    do {
      const low = v128.load(b);
      const high = v128.load(b, 16);
      let factor = v128.load32_splat(a0);
      low0 = f32x4.add(low0, f32x4.mul(factor, low));
      high0 = f32x4.add(high0, f32x4.mul(factor, high));
      factor = v128.load32_splat(a1);
      low1 = f32x4.add(low1, f32x4.mul(factor, low));
      high1 = f32x4.add(high1, f32x4.mul(factor, high));
      factor = v128.load32_splat(a2);
      low2 = f32x4.add(low2, f32x4.mul(factor, low));
      high2 = f32x4.add(high2, f32x4.mul(factor, high));
      factor = v128.load32_splat(a3);
      low3 = f32x4.add(low3, f32x4.mul(factor, low));
      high3 = f32x4.add(high3, f32x4.mul(factor, high));
      a0 += step;
      a1 += step;
      a2 += step;
      a3 += step;
      b += 32;
    } while (b < end);
    storeRow(at(c, row0 * cRow), low0, high0, left);
    storeRow(at(c, row1 * cRow), low1, high1, left);
    storeRow(at(c, row2 * cRow), low2, high2, left);
    storeRow(at(c, row3 * cRow), low3, high3, left);
  }
}

/** @inline */
function storeRow(to: usize, low: v128, high: v128, left: i32): void {
  storeUpTo(to, low, left);
  storeUpTo(to + 16, high, left - 4);
}
