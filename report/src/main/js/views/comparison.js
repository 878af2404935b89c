// A comparison: what got slower and faster, each with its interval, and the differential flame graph.
import { h } from 'preact';
import { signedPercent } from 'sonde/format.js';
import { Card, Finding, MethodName } from 'sonde/parts/layout.js';
import { Empty, Warnings } from 'sonde/parts/states.js';
import { HUES } from 'sonde/theme.js';
import { ComparisonFlame } from 'sonde/views/comparison-flame.js';
import { optionOf } from 'sonde/views/profile-filters.js';

/** @import { Route } from 'sonde/route.js' */

/**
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
 */

/**
 * @typedef {object} ComparisonDoc
 * @property {string} headline
 * @property {string} lead
 * @property {string} evidence
 * @property {string[]} notes one for each regression, and then for each improvement
 * @property {Change[]} regressions
 * @property {Change[]} improvements
 * @property {{ useCase: string, basis: string, share: number }[]} useCases
 * @property {string[]} warnings
 * @property {string} [stacks] absent if the profiles were not found
 */

/** @param {{ doc: ComparisonDoc, route: Route }} props */
export function ComparisonView({ doc, route }) {
  const changes = [...doc.regressions, ...doc.improvements];
  return [
    h(Finding, { lead: doc.lead, basis: doc.evidence }, doc.headline),
    h(Warnings, doc),
    changes.length > 0 &&
      h(
        Card,
        { title: 'Significant changes', note: 'As a share of the use case’s cost before, with the 95% interval.' },
        h(Changes, { changes, notes: doc.notes, route }),
      ),
    h(
      Card,
      {
        title: 'Where the cost is',
        id: 'flame',
        note: 'A frame is as wide as its cost before and after together, so removed code stays in sight.',
      },
      doc.stacks
        ? h(ComparisonFlame, { doc, packed: doc.stacks, route })
        : h(
            Empty,
            { title: 'The compared profiles were not found.' },
            'Put them back where sonde diff read them, or compare again.',
          ),
    ),
  ];
}

/** @param {{ changes: Change[], notes: string[], route: Route }} props */
function Changes({ changes, notes, route }) {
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
      changes.map((one, i) => {
        const color = one.change > 0 ? HUES.red : HUES.blue;
        const href = route.link({ find: one.method, useCase: optionOf(one.useCase), zoom: null });
        return h(
          'tr',
          null,
          h(
            'td',
            null,
            one.place === 'latency'
              ? h('span', { class: 'method' }, `${one.timing?.what} latency`)
              : h(MethodName, { name: one.method, href }),
            h('div', { class: 'note', title: one.timing?.what }, notes[i]),
          ),
          h(
            'td',
            { class: 'figure' },
            h('strong', null, signedPercent(one.change)),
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
