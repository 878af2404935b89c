// The phenomena in latency, and the evidence for the chosen one.
import { h } from 'preact';
import { around } from 'sonde/data/evidence.js';
import { amount, change, coefficient, percent, plural } from 'sonde/format.js';
import { Bar, Card, MethodName } from 'sonde/parts/layout.js';
import { Whereabouts } from 'sonde/parts/source.js';

/** @import { LayersProps } from 'sonde/views/layers.js' */

/** @typedef {{ metric: string, unit: string, normal: number, during: number, change?: number }} Shift */

/**
 * @typedef {object} Phenomenon
 * @property {string} summary
 * @property {number} startSeconds
 * @property {number} endSeconds
 * @property {number[][]} stretches
 * @property {Shift} symptom
 * @property {(Shift & { score: number, lagSeconds: number, experiment: string })[]} causes
 * @property {Shift[]} alsoRose
 * @property {string} methodsBy
 * @property {{ method: string, normal: number, during: number, samples: number,
 *   applicationLine?: { method: string, file: string, line: number } }[]} methods
 */

/**
 * The fields of `sonde explain --json`, which docs/explain.md describes.
 * @typedef {object} Explanation
 * @property {string} unit
 * @property {number} normal
 * @property {Phenomenon[]} phenomena
 * @property {number} omitted
 * @property {{ event: string, side: string, events: number, change: number, low: number, high: number, found: boolean }[]} eventChecks
 * @property {string[]} warnings
 */

/** @param {LayersProps} props */
export function LayersPhenomena({ doc: { explanation }, route, phenomenon }) {
  const absent = explanation?.eventChecks
    .filter(({ found }) => !found)
    .map((check) =>
      h(
        'p',
        { class: 'note hint' },
        `No slowdown just ${check.side} ${check.event}: ${change(check.change)} (${change(check.low)} to ${change(check.high)}) over ${plural(check.events, 'event')}.`,
      ),
    );
  if (!explanation || !phenomenon) {
    return absent;
  }
  const list = explanation.phenomena.map((one, i) =>
    h(
      'tr',
      { class: one === phenomenon ? 'chosen' : '' },
      h('td', null, h('a', { href: route.link({ phenomenon: i, metrics: null }) }, one.summary)),
      h('td', { class: 'figure' }, change(one.symptom.change)),
      h('td', { class: 'code' }, one.causes[0]?.metric ?? 'unknown'),
    ),
  );
  const zoom = around(phenomenon);
  return h(
    'div',
    { class: 'explained phenomena' },
    h(
      Card,
      {
        title: 'Phenomena',
        id: 'phenomena',
        note:
          explanation.omitted > 0
            ? `The strongest; ${explanation.omitted} more are not listed.`
            : 'The strongest first.',
      },
      h(
        'div',
        { class: 'scrolls' },
        h('table', null, heads(['What happened', 'Latency', 'Likely cause'], [1]), h('tbody', null, list)),
      ),
      absent,
    ),
    h(
      Card,
      { title: phenomenon.summary, id: 'evidence', note: h('a', { id: 'zoom', href: route.link(zoom) }, 'Zoom to it') },
      h(
        'table',
        null,
        heads(['Metric', 'Normal', 'During', 'Change', 'Score'], [1, 2, 3, 4]),
        h(
          'tbody',
          null,
          row(phenomenon.symptom, ''),
          phenomenon.causes.map((cause) =>
            row(cause, [
              coefficient(cause.score),
              h(Bar, { share: cause.score }),
              cause.lagSeconds > 0 && h('span', { class: 'note' }, `${amount(1e3 * cause.lagSeconds, 'ms')} earlier`),
            ]),
          ),
          phenomenon.alsoRose.slice(0, 3).map((shift) => row(shift, h('span', { class: 'note' }, 'also rose'))),
        ),
      ),
      phenomenon.methods.length > 0 &&
        h('h3', null, `Active then, as a share of ${phenomenon.methodsBy === 'cpu' ? 'CPU' : 'wall'} time`),
      phenomenon.methods.map((one) =>
        h(
          'div',
          null,
          h(MethodName, { name: one.method }),
          h(
            'span',
            { class: 'note' },
            ` ${percent(one.during)}, normally ${percent(one.normal)}; ${plural(one.samples, 'sample')}`,
          ),
          ' ',
          h(Whereabouts, { one }),
        ),
      ),
      h('h3', null, phenomenon.causes.length > 0 ? 'To confirm' : 'Cause unknown'),
      phenomenon.causes[0]?.experiment ??
        'No metric rose by enough to account for it. Zoom to it, and then open the profile’s tab to see its code.',
    ),
  );
}

/**
 * @param {string[]} titles
 * @param {number[]} figures the columns that hold numbers
 */
export function heads(titles, figures) {
  return h(
    'thead',
    null,
    h(
      'tr',
      null,
      titles.map((title, i) => h('th', { class: figures.includes(i) ? 'figure' : '' }, title)),
    ),
  );
}

/**
 * @param {Shift} shift
 * @param {import('preact').ComponentChildren} last
 */
function row(shift, last) {
  const cells = [amount(shift.normal, shift.unit), amount(shift.during, shift.unit), change(shift.change), last];
  return h(
    'tr',
    null,
    h('td', { class: 'method' }, shift.metric),
    cells.map((cell) => h('td', { class: 'figure' }, cell)),
  );
}
