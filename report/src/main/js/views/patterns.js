// The findings of mine: the list, the chosen pattern, and beneath it the chosen instance.
import { h } from 'preact';
import { unfollowed } from 'sonde/data/selection.js';
import { percent, plural, shortName } from 'sonde/format.js';
import { FlowGraph } from 'sonde/parts/flow-graph.js';
import { Bar, Card, Coverage, Finding } from 'sonde/parts/layout.js';
import { SourceDialog, SourceLink } from 'sonde/parts/source.js';
import { Empty, Warnings } from 'sonde/parts/states.js';
import { PatternInstance, callsOf } from 'sonde/views/patterns-instance.js';

/** @import { Route } from 'sonde/route.js' */
/** @import { Instance } from 'sonde/views/patterns-instance.js' */

/**
 * @typedef {object} Pattern
 * @property {string} form
 * @property {number} share
 * @property {number} [margin] half the share's 95% interval; absent if the weights are not samples
 * @property {string} hint
 * @property {{ weightSupport: number, frequencySupport: number, graphs: number }} support
 * @property {Record<string, number>} seen
 * @property {string[]} words
 * @property {number[]} nodeShares
 * @property {[number, number][]} edges
 * @property {Instance[]} instances
 */

/**
 * @typedef {object} PatternsDoc
 * @property {string} headline
 * @property {string} evidence
 * @property {Pattern[]} patterns
 * @property {{ path: string, text: string }[]} sources
 * @property {string[]} warnings
 */

/** @param {{ doc: PatternsDoc, route: Route }} props */
export function PatternsView({ doc, route }) {
  const [first] = doc.patterns;
  const basis = `${doc.evidence} A share includes the time of the code that the instances call and that is not included.`;
  const head = [
    h(Finding, { basis }, doc.headline),
    h(Warnings, doc),
    h(Coverage, { text: unfollowed(route, ['useCase', 'thread', 'range']) }),
  ];
  if (!first) {
    const advice = 'The cost may lie in single methods, which the profile shows, or there may be too few samples.';
    return [head, h('section', { class: 'card' }, h(Empty, { title: 'There is nothing to draw.' }, advice))];
  }
  const pattern = doc.patterns[Number(route.get('pattern')) - 1] ?? first;
  const instance = pattern.instances[Number(route.get('instance')) - 1] ?? pattern.instances[0];
  return [
    head,
    h('div', { class: 'explained' }, h(List, { doc, pattern, route }), h(Chosen, { pattern, instance, route })),
    instance &&
      h(PatternInstance, {
        key: `${doc.patterns.indexOf(pattern)} ${pattern.instances.indexOf(instance)}`,
        instance,
        edges: pattern.edges,
        source: doc.sources[instance.source],
        chosen: route.get('instance'),
      }),
    h(SourceDialog, {
      calls: (source) =>
        doc.patterns
          .flatMap(({ instances }) => instances)
          .filter((one) => doc.sources[one.source] === source)
          .flatMap(callsOf),
    }),
  ];
}

/** @param {Pattern} pattern */
function shareOf({ share, margin }) {
  return percent(share) + (margin === undefined ? '' : ` ± ${percent(margin)}`);
}

/** @param {{ doc: PatternsDoc, pattern: Pattern, route: Route }} props */
function List({ doc, pattern, route }) {
  const rows = doc.patterns.map((one, i) =>
    h(
      'tr',
      { class: one === pattern ? 'chosen' : '' },
      h('td', { class: 'figure rank' }, i + 1),
      h('td', { class: 'figure cost' }, shareOf(one), h(Bar, { share: one.share / doc.patterns[0].share })),
      h(
        'td',
        null,
        h(
          'a',
          { class: 'method', href: route.link({ pattern: i + 1, instance: null }) },
          one.form.replaceAll('->', '→'),
        ),
      ),
    ),
  );
  return h(Card, { title: 'Patterns', id: 'patterns' }, h('table', null, h('tbody', null, rows)));
}

/** @param {{ pattern: Pattern, instance?: Instance, route: Route }} props */
function Chosen({ pattern, instance, route }) {
  const { support, seen, hint } = pattern;
  const fact = (/** @type {string} */ label, /** @type {string} */ value) =>
    value && [h('dt', null, label), h('dd', null, value)];
  const instances = pattern.instances.map((one, i) =>
    h(
      'tr',
      { class: one === instance ? 'chosen' : '' },
      h('td', { class: 'figure' }, percent(one.share)),
      h(
        'td',
        null,
        h('a', { class: 'method', title: one.method, href: route.link({ instance: i + 1 }) }, shortName(one.method)),
        ' ',
        h(SourceLink, { place: one }),
      ),
    ),
  );
  return h(
    Card,
    { title: `${shareOf(pattern)} in ${plural(support.graphs, 'method')}`, id: 'pattern' },
    h(FlowGraph, {
      label: 'The pattern',
      rows: pattern.words.map((text, node) => ({ text, share: pattern.nodeShares[node], marked: true })),
      arrows: pattern.edges.map(([from, to]) => ({ from, to, marked: true })),
    }),
    h(
      'dl',
      null,
      fact('Support', `${percent(support.weightSupport)} by weight, ${percent(support.frequencySupport)} by frequency`),
      fact(
        'Seen',
        Object.entries(seen)
          .map(([what, part]) => `${what} at ${percent(part)} of it`)
          .join(', '),
      ),
      fact('Hint', hint),
    ),
    instances.length > 0 && h('h3', null, 'Heaviest instances'),
    h('table', { id: 'instances' }, h('tbody', null, instances)),
  );
}
