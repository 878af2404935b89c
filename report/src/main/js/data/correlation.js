// How closely two series move together.

/**
 * Pearson's r over the steps in which both have a value, and how many independent steps those are worth, by Bartlett's
 * formula for series with memory. r is NaN if either is constant.
 * @param {(number | null)[]} xs
 * @param {(number | null)[]} ys
 * @param {number} from
 * @param {number} until
 */
export function correlate(xs, ys, from, until) {
  const steps = shared(xs, ys, from, until);
  const [x, y] = [xs, ys].map((all) => centred(steps.map((step) => all[step] ?? 0)));
  const memory = Math.max(0, cosine(x.slice(1), x.slice(0, -1)) * cosine(y.slice(1), y.slice(0, -1)));
  const worth = (steps.length * (1 - memory)) / (1 + memory);
  const r = cosine(x, y);
  const margin = worth > 3 ? 1.96 / Math.sqrt(worth - 3) : Infinity;
  const z = Math.atanh(Math.max(-0.999999, Math.min(0.999999, r)));
  return { r, low: Math.tanh(z - margin), high: Math.tanh(z + margin) };
}

/**
 * @param {(number | null)[]} xs
 * @param {(number | null)[]} ys
 * @param {number} from
 * @param {number} until
 */
export function shared(xs, ys, from, until) {
  return Array.from({ length: until - from }, (_none, i) => from + i).filter(
    (step) => xs[step] !== null && ys[step] !== null,
  );
}

/** @param {number[]} values */
function centred(values) {
  const mean = values.reduce((sum, value) => sum + value - values[0], 0) / values.length;
  return values.map((value) => value - values[0] - mean);
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
function cosine(a, b) {
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
function dot(a, b) {
  return a.reduce((sum, value, i) => sum + value * b[i], 0);
}
