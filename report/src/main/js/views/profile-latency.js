// Where use cases spend their latency: by activity, and in statements and outbound calls.
import { h } from 'preact';
import { useEffect } from 'preact/hooks';
import { amount, number, percent } from 'sonde/format.js';
import { Card, Coverage, Statement } from 'sonde/parts/layout.js';
import { Located } from 'sonde/parts/source.js';
import { table } from 'sonde/parts/table.js';

/** @typedef {{ useCase: string, meanMillis: number, millis: Record<string, number> }} TimeSplit */
/** @typedef {import('sonde/data/use-cases.js').OutcallCost} OutcallCost */

const MAX_OUTCALLS = 200;

const ACTIVITIES = {
  cpu: 'CPU',
  runqueue: 'Run queue',
  locks: 'Locks',
  gc: 'GC',
  database: 'Database',
  io: 'I/O',
  queueing: 'Queueing',
  waiting: 'Waiting',
  blockedLoop: 'Blocked loop',
  outbound: 'Outbound',
  threadless: 'No thread',
  unexplained: 'Unexplained',
};

/** These have a column only where they reach half a percent. */
const OCCASIONAL = ['runqueue', 'blockedLoop', 'outbound', 'threadless'];

/**
 * The line under a use case's name.
 * @param {{ partial?: boolean, statuses?: Record<string, number> }} props
 */
export function Outcomes({ partial, statuses = {} }) {
  const parts = Object.entries(statuses).map(([word, count]) => `${word}: ${number(count)}`);
  if (partial) parts.unshift('Partial: not seen whole');
  return parts.length > 0 && h('div', { class: 'note' }, parts.join(' · '));
}

/**
 * @param {string | undefined} id
 * @param {string} heading
 * @param {TimeSplit[]} time
 */
export function timeTable(id, heading, time) {
  const shown = Object.entries(ACTIVITIES).filter(
    ([key]) => !OCCASIONAL.includes(key) || time.some((row) => row.millis[key] >= 0.005 * row.meanMillis),
  );
  /** @type {[string, (row: TimeSplit) => string, string][]} */
  const shares = shown.map(([key, heading]) => [
    heading,
    (row) => (row.millis[key] > 0 ? percent(row.millis[key] / row.meanMillis) : ''),
    'figure',
  ]);
  return table(id, time, [
    [heading, (row) => h('span', { class: 'method' }, row.useCase)],
    ['Mean', (row) => amount(row.meanMillis, 'ms'), 'figure'],
    ...shares,
  ]);
}

/** @param {{ time: TimeSplit[], coverage: string }} props */
export function TimeSplits({ time, coverage }) {
  return (
    time.length > 0 &&
    h(
      Card,
      { title: 'Where the time went', id: 'time-went', note: 'Shares of the mean latency, estimated from samples.' },
      h(Coverage, { text: coverage }),
      timeTable('time', 'Use case', time),
    )
  );
}

/** @param {{ outbound?: OutcallCost[], chosen?: string, coverage?: string }} props `chosen` is the text of one to mark */
export function Outcalls({ outbound = [], chosen, coverage = '' }) {
  useEffect(() => void document.querySelector('#outbound .chosen')?.scrollIntoView({ block: 'nearest' }), [chosen]);
  return (
    outbound.length > 0 &&
    h(
      Card,
      {
        title: 'Statements and outbound calls',
        id: 'outcalls',
        note: 'Counted and timed exactly, with the line that made most of them.',
      },
      h(Coverage, { text: coverage }),
      table('outbound', outbound.slice(0, MAX_OUTCALLS), [
        [
          'Statement or route',
          (row) => [
            h(Statement, { text: row.text }),
            h(
              'div',
              { class: chosen && row.text === chosen ? 'note chosen' : 'note' },
              row.useCase && `${row.useCase} · `,
              h(Located, { place: row }),
            ),
          ],
        ],
        ['Calls', (row) => number(row.calls), 'figure'],
        ['Each', (row) => (row.callsEach ? number(row.callsEach) : ''), 'figure'],
        ['Time', (row) => (row.millis === undefined ? 'unknown' : amount(row.millis, 'ms')), 'figure'],
      ]),
      outbound.length > MAX_OUTCALLS && h('p', { class: 'note' }, `and ${number(outbound.length - MAX_OUTCALLS)} more`),
    )
  );
}
