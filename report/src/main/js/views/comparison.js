// A comparison: what got slower and faster, each with its interval, and the differential flame graph.
import { h } from 'preact';
import { amount, number, percent, plural, shortName, signedPercent } from 'sonde/format.js';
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
 * @property {string} caller
 * @property {string[]} through
 * @property {number} samplesBefore
 * @property {number} samplesAfter
 * @property {string} [reason]
 * @property {number} [callRatio]
 * @property {string} [file]
 * @property {number} [line]
 * @property {{ what: string, millisBefore: number, millisAfter: number, callsBefore?: number, callsAfter?: number }} [timing]
 */

/**
 * @typedef {object} ComparisonDoc
 * @property {string} event
 * @property {string} replication
 * @property {number} runsBefore
 * @property {number} runsAfter
 * @property {number} fdr
 * @property {number} [detectable]
 * @property {{ wanted: number, moreRuns?: number }} [shortfall]
 * @property {Change[]} regressions
 * @property {Change[]} improvements
 * @property {{ useCase: string, basis: string, share: number }[]} useCases
 * @property {string[]} warnings
 * @property {string} [stacks] absent if the profiles were not found
 */

/** @type {Record<string, string>} */
const REASONS = {
  'call-count': 'the number of calls changed',
  'cost-per-call': 'the cost of a call changed',
  both: 'calls and their cost changed',
};
/** @type {Record<string, string>} */
const PLACES = {
  self: 'in its own code',
  callees: 'with its callees',
  'one-side': 'on one side only',
  replaced: 'on one side only, net of the code in its place',
  everywhere: 'alike in all methods',
  alloc: 'in bytes allocated',
  gc: 'in the collector’s threads',
};

/** @param {{ doc: ComparisonDoc, route: Route }} props */
export function ComparisonView({ doc, route }) {
  const bases = new Set(
    doc.useCases.map(({ basis }) => (basis === 'operation' ? 'cost per operation' : 'share of the profile')),
  );
  const footing = [
    `${plural(doc.runsBefore, 'run')} before and ${doc.runsAfter} after, with ${doc.event} compared as `,
    `${[...bases].join(' and as ')}, at a false discovery rate of ${percent(doc.fdr)}. `,
    doc.detectable === undefined
      ? 'These data are too few to show any change in a method.'
      : `These data could show a change of ${percent(doc.detectable)} in one method.`,
  ];
  const changes = [...doc.regressions, ...doc.improvements];
  return [
    h(Finding, { footing }, sentence(doc)),
    h(Warnings, doc),
    changes.length > 0 &&
      h(
        Card,
        { title: 'Significant changes', note: 'As a share of the use case’s cost before, with the 95% interval.' },
        h(Changes, { changes, route }),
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

/** @param {ComparisonDoc} doc */
function sentence({ regressions, improvements, shortfall }) {
  const [first] = [...regressions, ...improvements];
  const tooFew = shortfall
    ? `Too little data to show a change of ${percent(shortfall.wanted)}${shortfall.moreRuns ? `: collect about ${plural(shortfall.moreRuns, 'more run')} a side` : ''}.`
    : '';
  if (!first) {
    return tooFew || 'No significant change.';
  }
  const measure = first.place === 'alloc' ? 'allocation' : 'cost';
  const whole = first.useCase ? h('span', { class: 'method' }, shortName(first.useCase)) : 'the profile';
  return [
    regressions.length > 0
      ? `${plural(regressions.length, 'regression')}: `
      : `No regression, and ${plural(improvements.length, 'improvement')}: `,
    first.place === 'latency'
      ? 'the change'
      : [
          first.timing && (first.place === 'sql' ? 'a statement of ' : 'a call of '),
          h('span', { class: 'method' }, shortName(first.method)),
        ],
    ` ${first.change > 0 ? 'adds' : 'saves'} ${percent(Math.abs(first.change))} ${first.change > 0 ? 'to' : 'of'} the `,
    first.timing ? `${first.place === 'latency' ? first.timing.what : 'mean'} latency of ` : `${measure} of `,
    whole,
    `. ${tooFew}`,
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
            one.place !== 'latency' && one.timing && h('div', { class: 'method' }, one.timing.what),
            h('div', { class: 'note' }, explanation(one)),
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

/** @param {Change} one */
function explanation(one) {
  return [
    one.useCase && `use case ${shortName(one.useCase)}`,
    PLACES[one.place],
    one.timing && `${amount(one.timing.millisBefore, 'ms')} to ${amount(one.timing.millisAfter, 'ms')}`,
    one.timing?.callsAfter !== undefined &&
      `${number(one.timing.callsBefore ?? 0)} to ${number(one.timing.callsAfter)} calls each`,
    one.line && (one.file ? `${one.file}:${one.line}` : `line ${one.line}`),
    one.reason && `${REASONS[one.reason]} (calls ×${one.callRatio?.toFixed(2)})`,
    one.caller && `mostly from ${shortName(one.caller)}`,
    `${one.samplesBefore} ${one.timing ? 'timed' : 'samples'} before, ${one.samplesAfter} after`,
  ]
    .filter(Boolean)
    .join(' · ');
}
