// How common and how costly each use case is, and the methods that the fleet calls most.
import { h } from 'preact';
import { amount, number, percent, shortName } from 'sonde/format.js';
import { Bar, Card, Finding, MethodName } from 'sonde/parts/layout.js';
import { LikelyProblems } from 'sonde/parts/likely-problems.js';
import { Warnings } from 'sonde/parts/states.js';
import { table, withInterval } from 'sonde/parts/table.js';
import { ask } from 'sonde/views/fleet-query.js';
import { Outcalls, Outcomes } from 'sonde/views/profile-latency.js';

/**
 * @typedef {object} TopDoc
 * @property {string} event
 * @property {string} unit
 * @property {number} total
 * @property {string} headline
 * @property {import('sonde/parts/likely-problems.js').LikelyProblem[]} problems
 * @property {string[]} warnings
 * @property {import('sonde/views/profile-latency.js').OutcallCost[]} outbound
 * @property {{ useCase: string, count: number, share: number, instances: number, total: number, perOperation?: number, p50Millis?: number, p99Millis?: number, partial?: boolean, statuses?: Record<string, number> }[]} useCases
 * @property {{ method: string, inclusive: number, calls?: number, callsLow?: number, callsHigh?: number, callsPartial?: boolean }[]} methods
 */

/** @param {{ doc: TopDoc }} props */
export function FleetUseCases({ doc }) {
  const [first] = doc.useCases;
  const worst = doc.problems.at(0);
  const counted = doc.methods.filter(({ calls }) => calls !== undefined);
  /** @type {(value: number | undefined, unit: string, partial?: boolean) => string} */
  const shown = (value, unit, partial) => (partial ? 'unknown' : value === undefined ? '' : amount(value, unit));
  return [
    h(
      Finding,
      { lead: worst?.remedy, basis: `${doc.headline}.` },
      worst?.sentence ??
        (first
          ? [
              h('span', { class: 'method' }, shortName(first.useCase)),
              ` is the most common use case: ${percent(first.share)} of all executions.`,
            ]
          : 'These instances report no use cases.'),
    ),
    h(Warnings, doc),
    h(LikelyProblems, { problems: doc.problems }),
    first &&
      h(
        Card,
        { title: 'Use cases', note: 'Executions are counted exactly. Costs come from samples.' },
        table('use-cases', doc.useCases, [
          [
            'Use case',
            ({ useCase, partial, statuses }) => [
              h(MethodName, { name: useCase, href: ask({ view: 'paths', useCase }) }),
              h(Outcomes, { partial, statuses }),
            ],
          ],
          ['Share', ({ share }) => [percent(share), h(Bar, { share })], 'figure share'],
          ['Executions', ({ count }) => number(count), 'figure'],
          ['Instances', ({ instances }) => number(instances), 'figure'],
          ['p50', ({ p50Millis, partial }) => shown(p50Millis, 'ms', partial), 'figure'],
          ['p99', ({ p99Millis, partial }) => shown(p99Millis, 'ms', partial), 'figure'],
          [`${doc.event} each`, ({ perOperation, partial }) => shown(perOperation, doc.unit, partial), 'figure'],
          [`Of all ${doc.event}`, ({ total }) => percent(total / doc.total), 'figure'],
        ]),
      ),
    h(Outcalls, { outbound: doc.outbound }),
    counted.length > 0 &&
      h(
        Card,
        {
          title: 'Most called methods',
          note: 'Estimated for the whole fleet from its slices, with 95% intervals. ≥ marks a method that some use case has not been measured with.',
        },
        table('calls', counted, [
          ['Method', ({ method }) => h(MethodName, { name: method })],
          [
            'Calls',
            (one) => [one.callsPartial && '≥ ', withInterval(number, one.calls ?? 0, one.callsLow, one.callsHigh)],
            'figure',
          ],
          [`Inclusive ${doc.event}`, ({ inclusive }) => amount(inclusive, doc.unit), 'figure'],
        ]),
      ),
  ];
}
