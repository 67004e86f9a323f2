const [MOMENTUM, MEMORY] = [0.9, 0.99];
/** A rare batch with a huge gradient is scaled down to this length. */
const LONGEST_GRADIENT = 3;

export function optimiserSize(weights: number): number {
  return 2 * weights;
}

/** One step of Adam. `gradient` is a total over `count` examples. False, with nothing changed, if it is not finite. */
export function adam(
  weights: Float32Array,
  state: Float32Array,
  gradient: Float32Array,
  { count, step, rate }: { count: number; step: number; rate: number },
): boolean {
  const size = weights.length;
  let squares = 0;
  for (let i = 0; i < size; i++) squares += gradient[i] * gradient[i];
  if (!Number.isFinite(squares)) return false;
  const scale = Math.min(1 / count, LONGEST_GRADIENT / Math.sqrt(squares));
  const stride = (rate * Math.sqrt(1 - MEMORY ** (step + 1))) / (1 - MOMENTUM ** (step + 1));
  for (let i = 0; i < size; i++) {
    const slope = gradient[i] * scale;
    const mean = MOMENTUM * state[i] + (1 - MOMENTUM) * slope;
    const meanSquare = MEMORY * state[size + i] + (1 - MEMORY) * slope * slope;
    state[i] = mean;
    state[size + i] = meanSquare;
    weights[i] -= (stride * mean) / (Math.sqrt(meanSquare) + 1e-8);
  }
  return true;
}
