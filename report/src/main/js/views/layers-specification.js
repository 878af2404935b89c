// What the recording's specification measured, and how its assertions came out.
import { h } from 'preact';
import { amount, number, plural } from 'sonde/format.js';
import { Card } from 'sonde/parts/layout.js';
import { heads } from 'sonde/views/layers-phenomena.js';

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {string} [unavailable]
 * @property {number} interpolated
 * @property {Record<string, number>} [statistics]
 * @property {Record<string, number>} [commonest]
 */
/** @typedef {{ name: string, count?: number, unavailable?: string, attributes: Column[] }} Table */

/**
 * @typedef {object} SpecResult
 * @property {string} name
 * @property {string} [threadSwitch]
 * @property {Table[]} events
 * @property {Table[]} intervals
 * @property {Column[]} metrics
 * @property {{ text: string, outcome: string, detail: string }[]} assertions
 */

const STATISTICS = ['mean', 'median', 'p99', 'max', 'sum'];

/** @param {SpecResult} result */
export function LayersSpecification({ name, threadSwitch, events, intervals, metrics, assertions }) {
  /** @type {(kind: string, tables: Table[]) => import('preact').ComponentChildren} */
  const sections = (kind, tables) =>
    tables.map((table) => [
      h(
        'h3',
        null,
        `${kind} ${table.name}: ${table.count === undefined ? `unavailable (${table.unavailable})` : plural(table.count, 'time')}`,
      ),
      columns(table.attributes),
    ]);
  const note =
    threadSwitch &&
    `ThreadSwitch is ${threadSwitch === 'kernel' ? 'the kernel’s context switch' : 'a time slice of each thread'}.`;
  return h(
    Card,
    { title: name, id: 'specification', note },
    assertions.length > 0 &&
      h(
        'table',
        null,
        heads(['Assertion', 'Outcome', ''], []),
        h(
          'tbody',
          null,
          assertions.map(({ text, outcome, detail }) =>
            h(
              'tr',
              null,
              h('td', { class: 'method' }, text),
              h('td', null, h('strong', null, outcome)),
              h('td', { class: 'note' }, detail),
            ),
          ),
        ),
      ),
    sections('Interval', intervals),
    sections('Event', events),
    metrics.length > 0 && [h('h3', null, 'Computed metrics'), columns(metrics)],
  );
}

/** @param {Column[]} all */
function columns(all) {
  const rows = all.map(({ name, unavailable, interpolated, statistics, commonest }) => {
    const texts = Object.entries(commonest ?? {}).map(([value, count]) => `${value} (${number(count)})`);
    return h(
      'tr',
      null,
      h(
        'td',
        null,
        h('span', { class: 'method' }, name),
        interpolated > 0 && h('span', { class: 'note' }, ` ${number(interpolated)} interpolated`),
      ),
      statistics
        ? STATISTICS.map((key) =>
            h('td', { class: 'figure' }, amount(statistics[key], name === 'duration' ? 'nanoseconds' : 'count')),
          )
        : h(
            'td',
            { class: 'note', colSpan: STATISTICS.length },
            unavailable ? `Unavailable (${unavailable})` : texts.join(', ') || 'No values',
          ),
    );
  });
  return (
    all.length > 0 &&
    h('table', { class: 'statistics' }, heads(['', ...STATISTICS], [1, 2, 3, 4, 5]), h('tbody', null, rows))
  );
}
