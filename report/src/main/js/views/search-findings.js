// A search's distinct findings: the least input of each, what in it matters, and how its cost grows.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { amount, coefficient, number, percent, plural, request, shortName } from 'sonde/format.js';
import { Chart } from 'sonde/parts/chart.js';
import { showing } from 'sonde/parts/flame.js';
import { Card, MethodName } from 'sonde/parts/layout.js';
import { Located } from 'sonde/parts/source.js';
import { Empty } from 'sonde/parts/states.js';
import { HUES } from 'sonde/theme.js';
import { Again, Steps } from 'sonde/views/search-inputs.js';

/** @import { Route } from 'sonde/route.js' */
/** @import { Place, Request, SearchDoc, Step } from 'sonde/views/search.js' */

/**
 * @typedef {{ parameter: string, measure: string, text: string, exponent: number, error: number, exponential: boolean, by: string,
 *   points: { size: number, cost: number, work: number, fitted?: number }[] }} Growth
 * @typedef {{ file: string, method: string, caller?: Place, through: string[], applicationLine?: Place, share: number, millis: number,
 *   request: Request, bytes: number, excerpt: string, requests: Step[], requestsBefore: number,
 *   parameters: { name: string, matters: boolean }[], growth?: Growth, finished: boolean, test?: string }} SearchFinding
 */

/** @type {Record<string, string>} */
const SIZES = { length: 'characters', depth: 'levels' };
/** @type {Record<string, [name: string, unit: string]>} */
const MEASURES = {
  time: ['time', 'ms'],
  cpu: ['CPU time', 'ms'],
  alloc: ['allocation', 'bytes'],
  work: ['counted work', 'branches'],
};

/** @param {{ doc: SearchDoc, route: Route }} props */
export function SearchFindings({ doc, route }) {
  const { findings, rules } = doc;
  return [
    findings.map((one, i) => h(OneFinding, { doc, one, name: `finding-${i + 1}`, route })),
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

/** @param {{ doc: SearchDoc, one: SearchFinding, name: string, route: Route }} props */
function OneFinding({ doc, one, name, route }) {
  const { unit, fitness } = doc;
  const { growth, requests } = one;
  const spec = useMemo(() => growth && growthChart(growth, fitness, unit), [growth, fitness, unit]);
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
        fact('Method', h(MethodName, { name: one.method, href: route.link(showing(one.method)) })),
        fact('Called by', one.caller && h(Located, { place: one.caller })),
        fact('Through', code(one.through.map(shortName).join(' › '))),
        fact('Your code', one.applicationLine && h(Located, { place: one.applicationLine })),
        fact('Test', code(one.test?.replace(/.*\//, '') ?? '')),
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
              `(${growth.exponential ? '' : `exponent ${coefficient(growth.exponent)} ± ${coefficient(growth.error)}, `}fitted to ${MEASURES[growth.by]?.[0] ?? growth.by})`,
            ),
          ],
        ),
      ),
      growth &&
        spec &&
        h(Chart, {
          spec,
          label: `The ${spec.options.series[1].label} against the ${growth.measure} of ${growth.parameter}`,
        }),
    ),
    requests.length > 1 && h(Steps, { steps: requests, name, route }),
    h(Again, { doc, file: one.file, name }),
  );
}

/**
 * It plots what the curve was fitted to. Where a saved result lacks that, it plots the fitness, and says so.
 * @param {Growth} growth
 * @param {string} fitness
 * @param {string} fitnessUnit
 * @returns {import('sonde/parts/chart.js').ChartSpec}
 */
function growthChart({ parameter, measure, by, points }, fitness, fitnessUnit) {
  const known = by === 'work' || points.every(({ fitted }) => fitted !== undefined);
  const plotted = known ? by : fitness;
  const [label, unit] = MEASURES[plotted] ?? [plotted, fitnessUnit];
  /** @type {(plot: unknown, min: number, max: number) => [number, number]} */
  const range = (_plot, _min, max) => [0, max > 0 ? 1.05 * max : 1];
  return {
    data: [points.map(({ size }) => size), points.map(({ cost, work, fitted }) => (known ? (fitted ?? work) : cost))],
    options: {
      height: 200,
      cursor: { y: false, drag: { x: false, y: false } },
      scales: { x: { time: false, range }, y: { range } },
      series: [
        { label: measure, value: (_plot, size) => (size === null ? '–' : number(size)) },
        {
          label,
          stroke: HUES.red,
          width: 2,
          points: { show: true, size: 7, fill: HUES.red },
          value: (_plot, cost) => (cost === null ? '–' : amount(cost, unit)),
        },
      ],
      axes: [
        { label: `${parameter} (${SIZES[measure] ?? measure})`, size: 34, space: 70 },
        {
          label,
          size: unit === 'branches' ? 130 : 66,
          values: (_plot, ticks) => ticks.map((tick) => amount(tick, unit)),
        },
      ],
    },
  };
}
