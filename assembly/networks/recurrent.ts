// One step of a gated recurrent unit. A row of `input` or `own` has three parts, each as wide as a row of `state`.
import { at, loadUpTo, sigmoid, storeUpTo } from "./lanes";

export function gruStep(input: usize, own: usize, state: usize, rows: i32, width: i32, next: usize): void {
  for (let row = 0; row < rows; row++) {
    for (let unit = 0; unit < width; unit += 4) {
      const left = width - unit;
      const part = 3 * row * width + unit;
      const reset = gate(input, own, part, left);
      const candidate = candidateOf(input, own, part + 2 * width, reset, left);
      const old = loadUpTo(at(state, row * width + unit), left, 0);
      const change = f32x4.mul(gate(input, own, part + width, left), f32x4.sub(candidate, old));
      storeUpTo(at(next, row * width + unit), f32x4.add(old, change), left);
    }
  }
}

export function gruStepGradient(
  input: usize,
  own: usize,
  state: usize,
  dNext: usize,
  rows: i32,
  width: i32,
  dInput: usize,
  dOwn: usize,
  dState: usize,
): void {
  const one = f32x4.splat(1);
  for (let row = 0; row < rows; row++) {
    for (let unit = 0; unit < width; unit += 4) {
      const left = width - unit;
      const part = 3 * row * width + unit;
      const reset = gate(input, own, part, left);
      const update = gate(input, own, part + width, left);
      const candidate = candidateOf(input, own, part + 2 * width, reset, left);
      const slope = loadUpTo(at(dNext, row * width + unit), left, 0);
      const kept = f32x4.mul(slope, f32x4.sub(one, update));
      const dUpdate = f32x4.mul(
        f32x4.mul(kept, update),
        f32x4.sub(candidate, loadUpTo(at(state, row * width + unit), left, 0)),
      );
      const dCandidate = f32x4.mul(f32x4.mul(slope, update), f32x4.sub(one, f32x4.mul(candidate, candidate)));
      const dOwnCandidate = f32x4.mul(dCandidate, reset);
      const dReset = f32x4.mul(
        f32x4.mul(dOwnCandidate, f32x4.sub(one, reset)),
        loadUpTo(at(own, part + 2 * width), left, 0),
      );
      storeUpTo(at(dState, row * width + unit), kept, left);
      storeParts(at(dInput, part), width, dReset, dUpdate, dCandidate, left);
      storeParts(at(dOwn, part), width, dReset, dUpdate, dOwnCandidate, left);
    }
  }
}

/** @inline */
function gate(input: usize, own: usize, index: i32, left: i32): v128 {
  return sigmoid(f32x4.add(loadUpTo(at(input, index), left, 0), loadUpTo(at(own, index), left, 0)));
}

/**
 * tanh(x) = 2·sigmoid(2x) − 1.
 * @inline
 */
function candidateOf(input: usize, own: usize, index: i32, reset: v128, left: i32): v128 {
  const x = f32x4.add(loadUpTo(at(input, index), left, 0), f32x4.mul(reset, loadUpTo(at(own, index), left, 0)));
  const half = sigmoid(f32x4.add(x, x));
  return f32x4.sub(f32x4.add(half, half), f32x4.splat(1));
}

/** @inline */
function storeParts(to: usize, width: i32, reset: v128, update: v128, candidate: v128, left: i32): void {
  storeUpTo(to, reset, left);
  storeUpTo(at(to, width), update, left);
  storeUpTo(at(to, 2 * width), candidate, left);
}
