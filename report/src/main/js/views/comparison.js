// A comparison: what got slower and faster, each with its interval, and the differential flame graph.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { optionOf, unfollowed } from 'sonde/data/selection.js';
import { signedPercent } from 'sonde/format.js';
import { showing } from 'sonde/parts/flame.js';
import { Card, Coverage, Finding, MethodName, Statement } from 'sonde/parts/layout.js';
import { SourceDialog, Whereabouts } from 'sonde/parts/source.js';
import { Empty, Warnings } from 'sonde/parts/states.js';
import { HUES } from 'sonde/theme.js';
import { ComparisonFlame } from 'sonde/views/comparison-flame.js';
import { ComparisonUseCases } from 'sonde/views/comparison-use-cases.js';

/** @import { Route } from 'sonde/route.js' */

/**
 * A finding of `sonde diff --json`, with the page's note on it.
 * @typedef {object} Change
 * @property {string} method
 * @property {string} useCase
 * @property {number} change
 * @property {number} low
 * @property {number} high
 * @property {number} impact
 * @property {string} place
 * @property {string[]} through
 * @property {{ what: string }} [timing]
 * @property {string} [file]
 * @property {number} [line]
 * @property {import('sonde/parts/source.js').Place} [applicationLine]
 * @property {string} text
 * @property {string} measure what the change is a part of
 * @property {boolean} inMethods whether it is a change in the samples that the flame graph draws
 */

/**
 * @typedef {object} ComparisonDoc
 * @property {string} headline
 * @property {string} lead
 * @property {string} evidence
 * @property {Pick<Change, 'text' | 'measure' | 'inMethods'>[]} notes one for each regression, and then for each improvement
 * @property {Change[]} regressions
 * @property {Change[]} improvements
 * @property {string} event
 * @property {string} unit
 * @property {import('sonde/views/comparison-use-cases.js').ComparedUseCase[]} useCases
 * @property {string[]} labels one for each use case
 * @property {string[]} remainders
 * @property {string[]} uncompared
 * @property {string[]} warnings
 * @property {'same' | 'unchecked' | 'changed' | 'missing'} profiles
 * @property {string} [stacks] absent if the profiles are missing or have changed
 */

/** @param {{ doc: ComparisonDoc, route: Route }} props */
export function ComparisonView({ doc, route }) {
  const changes = useMemo(
    () => [...doc.regressions, ...doc.improvements].map((one, i) => ({ ...one, ...doc.notes[i] })),
    [doc],
  );
  const absent =
    doc.profiles === 'changed'
      ? 'The profiles have changed since they were compared.'
      : 'The compared profiles were not found.';
  return [
    h(Finding, { lead: doc.lead, basis: doc.evidence }, doc.headline),
    h(Warnings, doc),
    h(Coverage, { text: unfollowed(route, ['thread', 'range']) }),
    changes.length > 0 &&
      h(
        Card,
        { title: 'Significant changes', note: 'As a share of what the use case took before, with the 95% interval.' },
        h('div', { class: 'wide' }, h(Changes, { changes, route })),
      ),
    doc.useCases.length > 0 && h(ComparisonUseCases, { doc }),
    h(
      Card,
      {
        title: 'Where the cost is',
        id: 'flame',
        note: 'A frame is as wide as its cost before and after together, so removed code stays in sight. Its figures are shares of each side, so one can fall only because others rose.',
      },
      doc.profiles === 'unchecked' &&
        h(
          'p',
          { class: 'warnings' },
          'This result has no checksums of its profiles. The graph shows the files as they are now.',
        ),
      doc.stacks
        ? h(ComparisonFlame, { doc, changes, packed: doc.stacks, route })
        : h(Empty, { title: absent }, 'Put the compared files back where sonde diff read them, or compare again.'),
    ),
    h(SourceDialog, null),
  ];
}

/** @param {{ changes: Change[], route: Route }} props */
function Changes({ changes, route }) {
  const [least, most] = [
    Math.min(0, ...changes.map(({ low }) => low)),
    Math.max(0, ...changes.map(({ high }) => high)),
  ];
  const at = (/** @type {number} */ value) => (100 * (value - least)) / (most - least);
  const axis = h(
    'span',
    { class: 'axis' },
    [least, most].map((end) => h('span', null, end === 0 ? '0%' : signedPercent(end))),
  );
  return h(
    'table',
    { id: 'changes' },
    h(
      'thead',
      null,
      h('tr', null, h('th', null, 'Method'), h('th', { class: 'figure' }, 'Change'), h('th', { class: 'range' }, axis)),
    ),
    h(
      'tbody',
      null,
      changes.map((one) => {
        const color = one.change > 0 ? HUES.red : HUES.blue;
        const href = route.link({ ...showing(one.method), useCase: one.place === 'gc' ? null : optionOf(one.useCase) });
        return h(
          'tr',
          null,
          h(
            'td',
            null,
            one.place === 'latency'
              ? h('span', { class: 'method' }, `${one.timing?.what} latency`)
              : h(MethodName, { name: one.method, href }),
            ' ',
            h(Whereabouts, { one }),
            one.timing && one.place !== 'latency' && h(Statement, { text: one.timing.what }),
            h('div', { class: 'note' }, one.text),
          ),
          h(
            'td',
            { class: 'figure' },
            h('strong', null, signedPercent(one.change)),
            h('div', { class: 'note' }, `of ${one.measure}`),
            h('div', { class: 'note' }, `${signedPercent(one.low)} to ${signedPercent(one.high)}`),
          ),
          h(
            'td',
            { class: 'range', 'aria-hidden': 'true' },
            h(
              'span',
              { class: 'interval', style: { color } },
              h('span', { class: 'zero', style: { left: `${at(0)}%` } }),
              h('span', { class: 'span', style: { left: `${at(one.low)}%`, width: `${at(one.high) - at(one.low)}%` } }),
              h('span', { class: 'point', style: { left: `${at(one.change)}%` } }),
            ),
          ),
        );
      }),
    ),
  );
}
