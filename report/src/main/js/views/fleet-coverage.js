// Which code the fleet's slices have held, and which none has.
import { h } from 'preact';
import { number, percent, plural } from 'sonde/format.js';
import { Bar, Card, Finding, MethodName } from 'sonde/parts/layout.js';
import { table } from 'sonde/parts/table.js';
import { HUES } from 'sonde/theme.js';

/**
 * @typedef {object} CoverageDoc
 * @property {number} covered
 * @property {string} headline
 * @property {number[]} instancesByBucket
 * @property {number} uncoveredClasses
 * @property {{ name: string, methods: number }[]} uncovered
 * @property {{ useCase: string, covered: number }[]} useCases
 */

/** @param {{ doc: CoverageDoc }} props */
export function FleetCoverage({ doc }) {
  const most = Math.max(...doc.instancesByBucket);
  const cells = doc.instancesByBucket.map((count) =>
    h('span', {
      title: plural(count, 'instance'),
      style: { background: count ? HUES.blue : HUES.red, opacity: count ? 0.25 + (0.75 * count) / most : 1 },
    }),
  );
  return [
    h(Finding, null, doc.headline),
    h(
      Card,
      {
        title: 'Buckets of classes',
        note: 'A stronger blue was held by more instances. Red was held by none, so its calls are unknown; its time is still sampled.',
      },
      h(
        'div',
        { class: 'buckets', role: 'img', 'aria-label': `${percent(doc.covered)} of the buckets are covered` },
        cells,
      ),
    ),
    h(
      Card,
      { title: 'By use case', note: 'A use case that few instances run meets few slices.' },
      table('covered', doc.useCases, [
        ['Use case', ({ useCase }) => (useCase ? h(MethodName, { name: useCase }) : '(outside use cases)')],
        ['Covered', ({ covered }) => [percent(covered), h(Bar, { share: covered })], 'figure share'],
      ]),
    ),
    doc.uncovered.length > 0 &&
      h(
        Card,
        {
          title: 'Not covered yet',
          note: doc.uncovered.length < doc.uncoveredClasses && `The largest ${number(doc.uncovered.length)}.`,
        },
        table('uncovered', doc.uncovered, [
          ['Class', ({ name }) => h('span', { class: 'method' }, name)],
          ['Methods', ({ methods }) => number(methods), 'figure'],
        ]),
      ),
  ];
}
