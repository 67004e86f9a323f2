const logFactorials = [0];

/** log P(X ≤ k) for X ~ Binomial(n, p), accurate far into the tail. */
export function logBinomialCdf(k: number, n: number, p: number): number {
  if (k < 0) return -Infinity;
  if (k >= n) return 0;
  if (k > n * p) return Math.log1p(-Math.exp(logBinomialCdf(n - k - 1, n, 1 - p)));
  // The terms below k, relative to the term at k.
  let total = 1;
  for (let i = k, term = 1; i > 0 && term > 1e-15; i--) {
    term *= (i * (1 - p)) / ((n - i + 1) * p);
    total += term;
  }
  const logChoose = logFactorial(n) - logFactorial(k) - logFactorial(n - k);
  return logChoose + k * Math.log(p) + (n - k) * Math.log1p(-p) + Math.log(total);
}

/** log P(X ≥ k). */
export function logBinomialTail(k: number, n: number, p: number): number {
  return logBinomialCdf(n - k, n, 1 - p);
}

export function poissonProbability(k: number, rate: number): number {
  return Math.exp(k * Math.log(rate) - rate - logFactorial(k));
}

function logFactorial(n: number): number {
  for (let next = logFactorials.length; next <= n; next++) logFactorials.push(logFactorials[next - 1] + Math.log(next));
  return logFactorials[n];
}
