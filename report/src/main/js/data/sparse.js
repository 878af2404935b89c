// Under light traffic most steps have no latency, and a line between neighbouring steps would draw only specks.

const LEAST_MISSING = 0.1;

/**
 * Whether many of the steps between a series' first and last value have none.
 * @param {(number | null)[]} values
 */
export function isSparse(values) {
  const known = values.flatMap((value, step) => (value === null ? [] : [step]));
  return known.length === 1 || known.length < (1 - LEAST_MISSING) * (known[known.length - 1] - known[0] + 1);
}
