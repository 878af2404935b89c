// A search's distinct findings: the least input of each, what in it matters, and how its cost grows.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { amount, number, percent, plural, request, shortName } from 'sonde/format.js';
import { Chart } from 'sonde/parts/chart.js';
import { Card, MethodName } from 'sonde/parts/layout.js';
import { Empty } from 'sonde/parts/states.js';
import { HUES } from 'sonde/theme.js';
import { Located } from 'sonde/views/search-bottlenecks.js';
import { Again, Steps } from 'sonde/views/search-inputs.js';

/** @import { Route } from 'sonde/route.js' */
/** @import { Commands, Place, Request, SearchDoc, Step } from 'sonde/views/search.js' */

/**
 * @typedef {{ parameter: string, measure: string, text: string, exponent: number, error: number, by: string,
 *   points: { size: number, cost: number }[] }} Growth
 * @typedef {{ file: string, method: string, caller?: Place, through: string[], applicationLine?: Place, share: number, millis: number,
 *   request: Request, bytes: number, excerpt: string, requests: Step[], requestsBefore: number,
 *   parameters: { name: string, matters: boolean }[], growth?: Growth, finished: boolean }} SearchFinding
 */

/** @type {Record<string, string>} */
const SIZES = { length: 'characters', depth: 'levels' };
/** @type {Record<string, string>} */
const FITTED = { work: 'counted work', alloc: 'allocation', cpu: 'CPU time' };

/** @param {{ doc: SearchDoc, route: Route }} props */
export function SearchFindings({ doc: { findings, rules, commands, unit }, route }) {
  return [
    findings.map((one, i) =>
      h(OneFinding, { one, commands: commands[one.file], name: `finding-${i + 1}`, unit, route }),
    ),
    findings.length === 0 &&
      h(
        'section',
        { class: 'card' },
        h(Empty, { title: 'No input was shrunk.' }, 'That needs a slow request in which some method stands out.'),
      ),
    rules.length > 0 &&
      h(
        Card,
        { title: 'An input is slow if it has', id: 'rules', note: 'Rules learned from the sequences that were bred.' },
        h(
          'ul',
          null,
          rules.map(({ text, slow, fast }) =>
            h(
              'li',
              null,
              h('span', { class: 'method' }, text),
              ' ',
              h('span', { class: 'note' }, `${slow} of ${plural(slow + fast, 'such input')} were slow`),
            ),
          ),
        ),
      ),
  ];
}

/** @param {{ one: SearchFinding, commands?: Commands, name: string, unit: string, route: Route }} props */
function OneFinding({ one, commands, name, unit, route }) {
  const { growth, requests } = one;
  const spec = useMemo(() => growth && growthChart(growth, unit), [growth, unit]);
  const fact = (/** @type {string} */ label, /** @type {import('preact').ComponentChildren} */ value) =>
    value && [h('dt', null, label), h('dd', null, value)];
  const code = (/** @type {string} */ text) => text && h('span', { class: 'method' }, text);
  const names = (/** @type {boolean} */ matter) =>
    code(
      [...new Set(one.parameters.filter(({ matters }) => matters === matter).map((parameter) => parameter.name))].join(
        ', ',
      ),
    );
  const shrunk = requests.length < one.requestsBefore ? `, shrunk from ${one.requestsBefore}` : '';
  return h(
    Card,
    {
      id: name,
      title: `${request(one.request.method, one.request.url)} costs ${amount(one.millis, unit)}`,
      note:
        `${percent(one.share)} of that is in ${shortName(one.method)}. It takes ${plural(requests.length, 'request')}${shrunk}; ` +
        `the slow one has ${plural(one.bytes, 'byte')}.${one.finished ? '' : ' The budget ended before all was tried.'}`,
    },
    h(
      'div',
      { class: 'explained' },
      h(
        'dl',
        null,
        fact(
          'Method',
          h(MethodName, { name: one.method, href: route.link({ tab: 'flame', find: one.method, zoom: null }) }),
        ),
        fact('Called by', one.caller && h(Located, { place: one.caller })),
        fact('Through', code(one.through.map(shortName).join(' › '))),
        fact('Your code', one.applicationLine && h(Located, { place: one.applicationLine })),
        fact('Values', code(one.excerpt)),
        fact('Matters', names(true)),
        fact('Does not', names(false)),
        fact(
          'Growth',
          growth && [
            code(growth.parameter),
            `: ${growth.text} `,
            h(
              'span',
              { class: 'note' },
              `(exponent ${number(growth.exponent)} ± ${number(growth.error)}, fitted to ${FITTED[growth.by] ?? growth.by})`,
            ),
          ],
        ),
      ),
      growth && spec && h(Chart, { spec, label: `The cost against the ${growth.measure} of ${growth.parameter}` }),
    ),
    requests.length > 1 && h(Steps, { steps: requests, name, route }),
    h(Again, { commands, name }),
  );
}

/**
 * @param {Growth} growth
 * @param {string} unit
 * @returns {import('sonde/parts/chart.js').ChartSpec}
 */
function growthChart({ parameter, measure, points }, unit) {
  /** @type {(plot: unknown, min: number, max: number) => [number, number]} */
  const range = (_plot, _min, max) => [0, max > 0 ? 1.05 * max : 1];
  return {
    data: [points.map(({ size }) => size), points.map(({ cost }) => cost)],
    options: {
      height: 200,
      cursor: { y: false, drag: { x: false, y: false } },
      scales: { x: { time: false, range }, y: { range } },
      series: [
        { label: measure, value: (_plot, size) => (size === null ? '–' : number(size)) },
        {
          label: 'cost',
          stroke: HUES.red,
          width: 2,
          points: { show: true, size: 7, fill: HUES.red },
          value: (_plot, cost) => (cost === null ? '–' : amount(cost, unit)),
        },
      ],
      axes: [
        { label: `${parameter} (${SIZES[measure] ?? measure})`, size: 34, space: 70 },
        {
          label: 'cost',
          size: unit === 'branches' ? 130 : 66,
          values: (_plot, ticks) => ticks.map((tick) => amount(tick, unit)),
        },
      ],
    },
  };
}
