// What one operation of each use case cost on both sides, as measured.
import { h } from 'preact';
import { amount, number, percent, signedPercent } from 'sonde/format.js';
import { Card } from 'sonde/parts/layout.js';
import { table, withInterval } from 'sonde/parts/table.js';

/**
 * A row of `useCases` in the JSON of `sonde diff`.
 * @typedef {object} ComparedUseCase
 * @property {string} useCase
 * @property {number} samplesBefore
 * @property {number} samplesAfter
 * @property {{ before: number, after: number, change: number, low: number, high: number }} [perOperation]
 * @property {Record<'before' | 'after', { mean: number, p99: number }>} [latency]
 * @property {{ before: number, after: number }} [allocation]
 * @property {{ before?: number, after: number }} [failures]
 */

/** @param {{ doc: import('sonde/views/comparison.js').ComparisonDoc }} props */
export function ComparisonUseCases({ doc: { useCases, labels, remainders, uncompared, event, unit } }) {
  /** @type {(before: number | undefined, after: number | undefined, unit: string) => string} */
  const sides = (before, after, of) =>
    before === undefined || after === undefined ? 'unknown' : `${amount(before, of)} → ${amount(after, of)}`;
  const rows = useCases.map((one, i) => ({ ...one, label: labels[i] }));
  const has = (/** @type {keyof ComparedUseCase} */ field) => useCases.some((one) => one[field]);
  return h(
    Card,
    {
      title: 'Cost for each operation',
      note: 'Before → after as measured, so with any change in the machine’s speed. Where operations were not counted, shares were compared.',
    },
    table('operations', rows, [
      [
        'Use case',
        ({ label, failures }) => [
          h('span', { class: 'method' }, label),
          failures &&
            h(
              'div',
              { class: 'note' },
              `Failed: ${failures.before === undefined ? 'unknown' : percent(failures.before)} → ${percent(failures.after)}`,
            ),
        ],
      ],
      [`${event} each`, ({ perOperation: each }) => sides(each?.before, each?.after, unit), 'figure'],
      has('perOperation') && [
        'Change',
        ({ perOperation: each }) => each && withInterval(signedPercent, each.change, each.low, each.high),
        'figure',
      ],
      has('latency') && [
        'Mean latency',
        ({ latency }) => sides(latency?.before.mean, latency?.after.mean, 'ms'),
        'figure',
      ],
      has('latency') && ['p99', ({ latency }) => sides(latency?.before.p99, latency?.after.p99, 'ms'), 'figure'],
      has('allocation') && [
        'Allocated',
        ({ allocation }) => sides(allocation?.before, allocation?.after, 'bytes'),
        'figure',
      ],
      ['Samples', (one) => `${number(one.samplesBefore)} → ${number(one.samplesAfter)}`, 'figure'],
    ]),
    remainders.map((sentence) => h('p', { class: 'note hint' }, sentence)),
    uncompared.length > 0 && h('p', { class: 'note hint' }, `Not compared: ${uncompared.join(', ')}.`),
  );
}
