// A profile's cost over time. Dragging selects a range.
import { h } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { amount, number } from 'sonde/format.js';
import { Chart } from 'sonde/parts/chart.js';
import { HUES } from 'sonde/theme.js';
import uPlot from 'uplot';

/** @import { Route } from 'sonde/route.js' */
/** @import { Slice } from 'sonde/views/profile.js' */

/** Buckets are merged until a typical one holds this many samples, since fewer draw only noise. */
const SAMPLES_PER_STEP = 8;
const LEAST_STEPS = 30;

/** @param {{ slice: Slice, route: Route }} props */
export function ProfileTimeline({ slice, route }) {
  const go = useRef(route.go);
  const spec = useMemo(() => chart(slice, go.current), [slice]);
  return h('div', { id: 'timeline' }, h(Chart, { spec, label: 'Cost over time. Drag to select a range.' }));
}

/**
 * @param {Slice} slice
 * @param {Route['go']} go
 * @returns {import('sonde/parts/chart.js').ChartSpec}
 */
function chart({ stacks, series, selection, weights }, go) {
  const { buckets, bucketSeconds } = stacks;
  const samples = series.count.reduce((all, one) => all + one, 0);
  const step = Math.max(1, Math.floor(buckets / Math.max(LEAST_STEPS, samples / SAMPLES_PER_STEP)));
  const isTime = series.unit === 'nanoseconds';
  const [seconds, rates] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  for (let start = 0; start < buckets; start += step) {
    const part = weights.timeline.subarray(start, start + step);
    seconds.push(start * bucketSeconds);
    rates.push(part.reduce((all, one) => all + one, 0) / (part.length * bucketSeconds * (isTime ? 1e9 : 1)));
  }
  seconds.push(buckets * bucketSeconds);
  rates.push(rates[rates.length - 1]);
  const timeLabel = series.name === 'cpu' ? 'cores' : 'threads';
  const edge = (/** @type {number} */ bucket) => Number((bucket * bucketSeconds).toFixed(3));
  return {
    data: [seconds, rates],
    options: {
      height: 130,
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: true, y: false, setScale: false, dist: 3 } },
      scales: { x: { time: false }, y: { range: (_plot, _min, max) => [0, max > 0 ? 1.05 * max : 1] } },
      series: [
        {},
        {
          stroke: HUES.blue,
          fill: `${HUES.sky}66`,
          points: { show: false },
          paths: uPlot.paths.stepped?.({ align: 1 }),
        },
      ],
      axes: [
        { size: 28, values: (_plot, ticks) => ticks.map((tick) => `${number(tick)} s`) },
        {
          size: 62,
          space: 24,
          label: isTime ? timeLabel : `${series.unit === 'count' ? series.name : series.unit} a second`,
          values: (_plot, ticks) => ticks.map((tick) => amount(tick, series.unit === 'bytes' ? 'bytes' : 'count')),
        },
      ],
      hooks: {
        ready: [
          (plot) => {
            if (selection.from > 0 || selection.until < Infinity) {
              const [left, right] = [selection.from, selection.until].map((bucket) =>
                plot.valToPos(Math.max(0, Math.min(bucket, buckets)) * bucketSeconds, 'x'),
              );
              plot.setSelect({ left, width: Math.max(0, right - left), top: 0, height: plot.over.clientHeight }, false);
            }
          },
        ],
        setSelect: [
          (plot) => {
            const [start, end] = [0, plot.select.width].map(
              (offset) => plot.posToVal(plot.select.left + offset, 'x') / bucketSeconds,
            );
            go(
              end > start
                ? { from: edge(Math.floor(start)), until: edge(Math.ceil(end)) }
                : { from: null, until: null },
            );
          },
        ],
      },
    },
  };
}
