// One time chart for each chosen metric, stacked by layer.
import { h } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { parse } from 'sonde/data/expression.js';
import { isSparse } from 'sonde/data/sparse.js';
import { amount } from 'sonde/format.js';
import { Chart } from 'sonde/parts/chart.js';
import { Choice, valueOf } from 'sonde/parts/layout.js';
import { Empty } from 'sonde/parts/states.js';
import { timeAxis } from 'sonde/parts/time-axis.js';
import { HUES } from 'sonde/theme.js';

/** @import { LayersProps, Series } from 'sonde/views/layers.js' */
/** @import { TimeFrame } from 'sonde/parts/time-axis.js' */

/** @type {Record<string, { title: string, hue: string }>} */
const LAYERS = {
  computed: { title: 'Computed', hue: HUES.grey },
  application: { title: 'Application', hue: HUES.blue },
  framework: { title: 'Framework', hue: HUES.sky },
  library: { title: 'Library', hue: HUES.green },
  vm: { title: 'Virtual machine', hue: HUES.red },
  native: { title: 'Native code', hue: HUES.purple },
  os: { title: 'Operating system', hue: HUES.sky },
  hardware: { title: 'Hardware', hue: HUES.green },
};
const USUAL = [
  'application.latency',
  'application.throughput',
  'vm.gc.pause',
  'vm.compile.time',
  'os.cpu.time',
  'hardware.ipc',
];

/**
 * The metrics that the URL names, or else the chosen phenomenon's causes among a few usual ones.
 * @param {LayersProps} props
 */
export function shownMetrics({ doc, route, phenomenon }) {
  const usual = doc.specification ? doc.series.slice(0, 12).map(({ name }) => name) : USUAL;
  return route.has('metrics')
    ? route.get('metrics').split('\n')
    : [...usual, ...(phenomenon?.causes.map(({ metric }) => metric) ?? [])];
}

/** @param {LayersProps} props */
export function LayersCharts(props) {
  const { doc, route, series, frame } = props;
  const names = shownMetrics(props);
  const shown = series.filter(({ name, layer }) => layer === 'computed' || names.includes(name));
  /** @param {Series} one */
  function remove({ name, layer }) {
    const [key, list] = layer === 'computed' ? ['computed', route.get('computed').split('\n')] : ['metrics', names];
    route.go({ [key]: list.filter((other) => other !== name).join('\n') || '\n' });
  }
  /** @type {[string, string][]} */
  const options = series.filter((one) => !shown.includes(one)).map(({ name }) => [name, name]);
  return h(
    'section',
    { class: 'card', id: 'charts' },
    h(
      'div',
      { class: 'controls' },
      h(Choice, {
        label: 'Add',
        id: 'add',
        value: '',
        options: [['', 'a metric…'], ...options],
        onChange: (name) => route.go({ metrics: [...names, name].join('\n') }),
      }),
      h(ExpressionField, props),
    ),
    shown.length === 0 && h(Empty, { title: 'No metric is chosen.' }, 'Add one above.'),
    Object.entries(LAYERS).map(([layer, { title, hue }]) => {
      const own = shown.filter((one) => one.layer === layer);
      return (
        own.length > 0 && [
          h('h3', { class: 'layer' }, title),
          own.map((one) => h(TimeChart, { key: one.name, series: one, hue, frame, step: doc.stepSeconds, remove })),
        ]
      );
    }),
  );
}

/** @param {LayersProps} props */
function ExpressionField({ doc, route }) {
  const [text, setText] = useState('');
  const [problem, setProblem] = useState('');
  /** @param {Event} event */
  function add(event) {
    event.preventDefault();
    try {
      parse(text, new Map(doc.series.map(({ name, values }) => [name, values])));
      route.go({
        computed: [...new Set([...route.get('computed').split('\n'), text.trim()])].filter(Boolean).join('\n'),
      });
      setText('');
      setProblem('');
    } catch (error) {
      setProblem(error instanceof Error ? error.message : '');
    }
  }
  return h(
    'form',
    { class: 'field expression', onSubmit: add },
    h(
      'label',
      { class: 'field' },
      h('span', null, 'Compute'),
      h('input', {
        id: 'expression',
        value: text,
        placeholder: 'vm.alloc.bytes / application.throughput',
        spellcheck: false,
        onInput: (/** @type {Event} */ event) => setText(valueOf(event)),
      }),
    ),
    h('button', null, 'Add'),
    h('p', { class: 'problem', role: 'alert' }, problem),
  );
}

/** @param {{ series: Series, hue: string, frame: TimeFrame, step: number, remove: (series: Series) => void }} props */
function TimeChart({ series, hue, frame, step, remove }) {
  const reading = useRef(/** @type {HTMLElement | null} */ (null));
  const spec = useMemo(() => {
    const { x, axis, hooks, ...shared } = timeAxis(frame);
    const { values, unit } = series;
    // The heading has the unit in words, for which the axis has no room.
    const tickUnit = /^(nanoseconds|bytes|count)/.test(unit) ? unit : unit.endsWith('/s') ? 'count/s' : 'count';
    const look = isSparse(values)
      ? { spanGaps: true, points: { show: true, size: 3, fill: hue } }
      : { fill: `${hue}2a`, points: { show: false } };
    /** @type {import('sonde/parts/chart.js').ChartSpec} */
    const chart = {
      data: [values.map((_value, i) => (i + 0.5) * step), values],
      options: {
        ...shared,
        height: 104,
        scales: { x, y: { range: (_plot, min, max) => [Math.min(0, min), max > 0 ? 1.05 * max : 1] } },
        series: [{}, { stroke: hue, width: 1.25, ...look }],
        axes: [axis, { size: 84, space: 22, values: (_plot, ticks) => ticks.map((tick) => amount(tick, tickUnit)) }],
        hooks: {
          ...hooks,
          setCursor: [
            ({ cursor: { idx } }) => {
              const value = typeof idx === 'number' ? values[idx] : undefined;
              reading.current?.replaceChildren(
                value === undefined ? '' : value === null ? 'no value' : amount(value, unit),
              );
            },
          ],
        },
      },
    };
    return chart;
  }, [series, hue, frame, step]);
  const inWords = /^(nanoseconds|bytes|count)/.test(series.unit) ? '' : ` (${series.unit})`;
  return h(
    'div',
    { class: 'metric' },
    h(
      'div',
      { class: 'metric-head' },
      h('span', { class: 'method' }, series.name),
      h('span', { class: 'note' }, series.description + inWords),
      h('span', { class: 'figures', ref: reading }),
      h('button', { 'aria-label': `Remove ${series.name}`, onClick: () => remove(series) }, '×'),
    ),
    h(Chart, { spec, label: `${series.name} over time` }),
  );
}
