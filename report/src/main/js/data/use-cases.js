// A profile's use cases, statements and outbound calls within a selection, added up as `sonde top` does.
import { passes, totalsBy } from 'sonde/data/weights.js';

/** @import { Series, Stacks } from 'sonde/data/stacks.js' */
/** @import { Selection } from 'sonde/data/weights.js' */

/**
 * A row of `outbound` in the JSON of `sonde top`.
 * @typedef {{ kind: string, text: string, useCase: string, calls: number, callsEach?: number, millis?: number,
 *   method: string, file: string, line: number }} OutcallCost
 */

/**
 * How many executions of each use case ended in the selected time. An execution belongs to no one thread.
 * @param {Stacks} stacks
 * @param {Selection} selection
 */
export function executionsIn(stacks, { from = 0, until = Infinity }) {
  const counts = new Float64Array(stacks.useCases.length);
  for (const [useCase, bucket, count] of stacks.executions) {
    counts[useCase] += bucket >= from && bucket < until ? count : 0;
  }
  return counts;
}

/**
 * The selected use cases that have a cost or an execution, the costliest first.
 * @param {Stacks} stacks
 * @param {Series} series
 * @param {Selection} selection
 * @param {string[]} partial those that are listed in any case, since their executions may have been missed
 */
export function useCasesIn(stacks, series, selection, partial) {
  const [totals, counts] = [
    totalsBy(series, 'useCase', stacks.useCases.length, selection),
    executionsIn(stacks, selection),
  ];
  const { useCase = -1 } = selection;
  return stacks.useCases
    .map((name, index) => ({ name, total: totals[index], count: counts[index] }))
    .filter(({ name }, index) => name && (useCase < 0 || useCase === index))
    .filter(({ name, total, count }) => total > 0 || count > 0 || partial.includes(name))
    .sort((a, b) => b.total - a.total);
}

/** @param {{ kind: string, useCase: string, text: string, method: string }} call */
const keyOf = ({ kind, useCase, text, method }) => `${kind}\n${useCase}\n${text || method}`;

/**
 * The costliest first, after those without a time. Calls are not counted by thread, so a chosen thread is passed over.
 * @param {Stacks} stacks
 * @param {Selection} selection
 * @param {OutcallCost[]} whole those of the whole profile, which say whose calls could not all be timed
 * @returns {OutcallCost[]}
 */
export function outcallsIn(stacks, selection, whole) {
  const untimed = new Set(whole.filter(({ millis }) => millis === undefined).map(keyOf));
  const executions = executionsIn(stacks, selection);
  /** @type {Map<string, { cost: OutcallCost, callsByNode: Map<number, number> }>} */
  const found = new Map();
  for (const series of stacks.series.filter(({ name }) => whole.some(({ kind }) => kind === name))) {
    series.node.forEach((node, row) => {
      if (passes(series, row, { ...selection, thread: -1 })) {
        const useCase = series.useCase[row];
        const call = { kind: series.name, useCase: stacks.useCases[useCase], ...outcallAt(stacks, node) };
        const key = keyOf(call);
        const { cost, callsByNode } = found.get(key) ?? {
          cost: /** @type {OutcallCost} */ ({ ...call, calls: 0 }),
          callsByNode: new Map(),
        };
        found.set(key, { cost, callsByNode });
        callsByNode.set(node, (callsByNode.get(node) ?? 0) + series.count[row]);
        cost.calls += series.count[row];
        cost.callsEach = executions[useCase] > 0 ? cost.calls / executions[useCase] : undefined;
        cost.millis = untimed.has(key) ? undefined : (cost.millis ?? 0) + series.value[row] / 1e6;
      }
    });
  }
  return [...found.values()]
    .map(({ cost, callsByNode }) => {
      const [most] = [...callsByNode].reduce((best, one) => (one[1] > best[1] ? one : best));
      return { ...cost, ...outcallAt(stacks, most) };
    })
    .sort((a, b) => (b.millis ?? Number.MAX_VALUE) - (a.millis ?? Number.MAX_VALUE) || b.calls - a.calls);
}

/**
 * The stack of a call is its text, as a frame without a class, beneath the line that made it; see Outcall.java.
 * @param {Stacks} stacks
 * @param {number} node
 */
function outcallAt({ methods, method, parent, line }, node) {
  const hasText = methods[method[node]]?.origin === 'native';
  const site = hasText ? parent[node] : node;
  const { name = '', file = '' } = methods[method[site]] ?? {};
  return { text: hasText ? methods[method[node]].name : '', method: name, file, line: line[site] };
}
