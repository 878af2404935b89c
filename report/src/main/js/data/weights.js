// Sums a series' rows onto the tree of frames.

/** @import { Series, Stacks } from 'sonde/data/stacks.js' */

/**
 * @typedef {object} Selection
 * @property {number} [thread] an index; absent or -1 for all
 * @property {number} [useCase]
 * @property {number} [from] the first bucket
 * @property {number} [until] the bucket after the last
 * @property {number[]} [scale] a factor for each use case
 */

/**
 * @typedef {object} Weights
 * @property {Float64Array} self by node
 * @property {Float64Array} inclusive by node; the root's is the total
 * @property {number} samples
 * @property {Float64Array} timeline by bucket, also outside the selected time
 */

/**
 * @param {Stacks} stacks
 * @param {Series} series
 * @param {Selection} selection
 * @returns {Weights}
 */
export function weigh(stacks, series, { thread = -1, useCase = -1, from = 0, until = Infinity, scale }) {
  const self = new Float64Array(stacks.parent.length);
  const timeline = new Float64Array(stacks.buckets);
  let samples = 0;
  for (let row = 0; row < series.node.length; row++) {
    if ((thread < 0 || series.thread[row] === thread) && (useCase < 0 || series.useCase[row] === useCase)) {
      const value = series.value[row] * (scale ? scale[series.useCase[row]] : 1);
      const bucket = series.bucket[row];
      if (bucket < timeline.length) {
        timeline[bucket] += value;
      }
      if (bucket >= from && bucket < until) {
        self[series.node[row]] += value;
        samples += series.count[row];
      }
    }
  }
  const inclusive = self.slice();
  for (let node = self.length - 1; node > 0; node--) {
    inclusive[stacks.parent[node]] += inclusive[node];
  }
  return { self, inclusive, samples, timeline };
}

/**
 * @param {Series} series
 * @param {number} row
 * @param {Selection} selection
 */
export function passes(series, row, { thread = -1, useCase = -1, from = 0, until = Infinity }) {
  const bucket = series.bucket[row];
  return (
    (thread < 0 || series.thread[row] === thread) &&
    (useCase < 0 || series.useCase[row] === useCase) &&
    bucket >= from &&
    bucket < until
  );
}

/**
 * A series' total for each thread or use case, under the other parts of the selection.
 * @param {Series} series
 * @param {'thread' | 'useCase'} column
 * @param {number} size
 * @param {Selection} [selection]
 */
export function totalsBy(series, column, size, selection) {
  const totals = new Float64Array(size);
  const others = { ...selection, [column]: -1 };
  series[column].forEach((key, row) => {
    totals[key] += passes(series, row, others) ? series.value[row] : 0;
  });
  return totals;
}

/**
 * The cost of the stacks that hold at least one of the methods.
 * @param {Stacks} stacks
 * @param {Weights} weights
 * @param {Uint8Array} matches by method
 */
export function matchedCost(stacks, weights, matches) {
  let cost = 0;
  for (let node = 1; node < stacks.end.length;) {
    const matched = matches[stacks.method[node]] === 1;
    cost += matched ? weights.inclusive[node] : 0;
    node = matched ? stacks.end[node] : node + 1;
  }
  return cost;
}

/**
 * Which methods' names hold one of the query's alternatives, in any case; null for an empty query.
 * @param {Stacks} stacks
 * @param {string} query
 */
export function matching(stacks, query) {
  const words = query
    .toLowerCase()
    .split('|')
    .map((word) => word.trim())
    .filter(Boolean);
  return words.length === 0
    ? null
    : Uint8Array.from(stacks.methods, ({ name }) => Number(words.some((word) => name.toLowerCase().includes(word))));
}

/**
 * The same for exactly one method; null for no name.
 * @param {Stacks} stacks
 * @param {string} name
 */
export function only(stacks, name) {
  return name ? Uint8Array.from(stacks.methods, (method) => Number(method.name === name)) : null;
}
