// One metric against all others in the chosen range of time: a table, and a scatter plot of the chosen pair.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { correlate, shared } from 'sonde/data/correlation.js';
import { amount, coefficient } from 'sonde/format.js';
import { Chart } from 'sonde/parts/chart.js';
import { Bar, Card, Choice } from 'sonde/parts/layout.js';
import { Empty } from 'sonde/parts/states.js';
import { HUES } from 'sonde/theme.js';
import { heads } from 'sonde/views/layers-phenomena.js';

/** @import { LayersProps, Series } from 'sonde/views/layers.js' */

/** @param {LayersProps} props */
export function LayersCorrelation({ doc, route, series, frame }) {
  const [from, until] = [
    Math.floor(frame.from / doc.stepSeconds),
    Math.min(doc.steps, Math.ceil(frame.until / doc.stepSeconds)),
  ];
  const y =
    series.find(({ name }) => name === route.get('y')) ??
    doc.series.find(({ values }) => values.some(Boolean)) ??
    series[0];
  const rows = useMemo(
    () =>
      series
        .filter((other) => other !== y && !other.name.startsWith(`${y.name}:`))
        .map((other) => ({ other, ...correlate(other.values, y.values, from, until) }))
        .filter(({ r }) => Number.isFinite(r))
        .sort((a, b) => Math.abs(b.r) - Math.abs(a.r)),
    [series, y, from, until],
  );
  const x = (rows.find(({ other }) => other.name === route.get('x')) ?? rows[0])?.other;
  const spec = useMemo(() => {
    const marked = (/** @type {number} */ step) =>
      frame.marks.some(
        ([start, end]) => (step + 0.5) * doc.stepSeconds > start && (step + 0.5) * doc.stepSeconds < end,
      );
    return x && scatter(x, y, shared(x.values, y.values, from, until), marked);
  }, [doc, frame, x, y, from, until]);
  /** @type {[string, string][]} */
  const options = series.map(({ name }) => [name, name]);
  const choice = h(Choice, {
    label: 'Compare all with',
    id: 'y',
    value: y.name,
    options,
    onChange: (name) => route.go({ y: name }),
  });
  const lines = rows.map(({ other, r, low, high }) =>
    h(
      'tr',
      { class: other === x ? 'chosen' : '' },
      h('td', null, h('a', { class: 'method', href: route.link({ x: other.name }) }, other.name)),
      h(
        'td',
        { class: 'figure' },
        coefficient(r),
        h(Bar, { share: Math.abs(r), hue: r < 0 ? HUES.orange : undefined }),
      ),
      h('td', { class: 'figure note' }, `${coefficient(low)} to ${coefficient(high)}`),
    ),
  );
  return h(
    'div',
    { class: 'explained' },
    h(
      Card,
      {
        title: 'Correlation',
        id: 'correlation',
        note: 'Pearson’s r in this range. The intervals allow for autocorrelation, but not for the number of metrics. A cause of one short stretch shows only when you zoom to it.',
      },
      h('div', { class: 'controls' }, choice),
      rows.length > 0
        ? h(
            'div',
            { class: 'scrolls' },
            h('table', null, heads(['Metric', 'r', '95% interval'], [1, 2]), h('tbody', null, lines)),
          )
        : h(Empty, { title: `${y.name} does not vary in this range.` }),
    ),
    spec &&
      h(
        Card,
        {
          title: `${y.name} against ${x.name}`,
          id: 'scatter',
          note: 'A point for each step. Those inside the chosen phenomenon are orange.',
        },
        h(Chart, { spec, label: `Scatter plot of ${y.name} against ${x.name}` }),
      ),
  );
}

/**
 * @param {Series} x
 * @param {Series} y
 * @param {number[]} steps
 * @param {(step: number) => boolean} marked
 * @returns {import('sonde/parts/chart.js').ChartSpec}
 */
function scatter(x, y, steps, marked) {
  const sorted = steps.toSorted((a, b) => Number(x.values[a]) - Number(x.values[b]));
  const inside = sorted.map(marked);
  /** @type {import('uplot').Range.Function} */
  const range = (_plot, min, max) => [Math.min(0, min), max > 0 ? 1.05 * max : 1];
  /** @type {(one: Series, sizes: object) => import('uplot').Axis} */
  const axis = ({ name, unit }, sizes) => {
    const scaled = /^(nanoseconds|bytes|count)/.test(unit);
    return {
      ...sizes,
      label: scaled ? name : `${name} (${unit})`,
      values: (_plot, ticks) => ticks.map((tick) => amount(tick, scaled ? unit : 'count')),
    };
  };
  return {
    data: [
      sorted.map((step) => Number(x.values[step])),
      ...[false, true].map((wanted) => sorted.map((step, i) => (inside[i] === wanted ? y.values[step] : null))),
    ],
    options: {
      height: 440,
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range }, y: { range } },
      series: [
        {},
        ...[HUES.blue, HUES.orange].map((hue) => ({
          paths: () => null,
          points: { show: true, size: 6, width: 0, fill: `${hue}99` },
        })),
      ],
      axes: [axis(x, { size: 30, space: 90 }), axis(y, { size: 84 })],
    },
  };
}
