// Where use cases spend their latency: by activity, and in statements and outbound calls.
import { h } from 'preact';
import { amount, number, percent } from 'sonde/format.js';
import { Card } from 'sonde/parts/layout.js';
import { table } from 'sonde/parts/table.js';
import { Located } from 'sonde/views/search-bottlenecks.js';

/** @typedef {{ useCase: string, meanMillis: number, millis: Record<string, number> }} TimeSplit */
/** @typedef {{ text: string, useCase: string, calls: number, callsEach?: number, millis?: number, method: string, file: string, line: number }} OutcallCost */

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

/** @param {{ time?: TimeSplit[] }} props */
export function TimeSplits({ time = [] }) {
  const shown = Object.entries(ACTIVITIES).filter(
    ([key]) => !OCCASIONAL.includes(key) || time.some((row) => row.millis[key] >= 0.005 * row.meanMillis),
  );
  /** @type {[string, (row: TimeSplit) => string, string][]} */
  const shares = shown.map(([key, heading]) => [
    heading,
    (row) => (row.millis[key] > 0 ? percent(row.millis[key] / row.meanMillis) : ''),
    'figure',
  ]);
  return (
    time.length > 0 &&
    h(
      Card,
      { title: 'Where the time went', note: 'Shares of the mean latency, estimated from samples.' },
      table('time', time, [
        ['Use case', (row) => h('span', { class: 'method' }, row.useCase)],
        ['Mean', (row) => amount(row.meanMillis, 'ms'), 'figure'],
        ...shares,
      ]),
    )
  );
}

/** @param {{ outbound?: OutcallCost[] }} props */
export function Outcalls({ outbound = [] }) {
  return (
    outbound.length > 0 &&
    h(
      Card,
      {
        title: 'Statements and outbound calls',
        note: 'Counted and timed exactly, with the line that made most of them.',
      },
      table('outbound', outbound, [
        [
          'Statement or route',
          (row) => [
            h('div', { class: 'method' }, row.text || 'Hidden by the fleet’s key'),
            h('div', { class: 'note' }, row.useCase && `${row.useCase} · `, h(Located, { place: row })),
          ],
        ],
        ['Calls', (row) => number(row.calls), 'figure'],
        ['Each', (row) => (row.callsEach ? number(row.callsEach) : ''), 'figure'],
        ['Time', (row) => (row.millis === undefined ? 'unknown' : amount(row.millis, 'ms')), 'figure'],
      ]),
    )
  );
}
