// A profile's cost over time. Dragging selects a range.
import { h } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { limitsTime } from 'sonde/data/selection.js';
import { amount, toMillisecond } from 'sonde/format.js';
import { Chart } from 'sonde/parts/chart.js';
import { SECONDS_AXIS } from 'sonde/parts/time-axis.js';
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
    const sum = part.reduce((all, one) => all + one, 0);
    // A bucket holds all the calls of a longer stretch, so their rate in it would be false.
    rates.push(series.exact ? sum : sum / (part.length * bucketSeconds * (isTime ? 1e9 : 1)));
  }
  seconds.push(buckets * bucketSeconds);
  rates.push(rates[rates.length - 1]);
  const timeLabel = series.exact ? 'time counted' : series.name === 'cpu' ? 'cores' : 'threads';
  const edge = (/** @type {number} */ bucket) => toMillisecond(bucket * bucketSeconds);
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
        SECONDS_AXIS,
        {
          size: 62,
          space: 24,
          label: isTime ? timeLabel : `${series.unit === 'count' ? series.name : series.unit} a second`,
          values: (_plot, ticks) =>
            ticks.map((tick) => amount(tick, series.exact || series.unit === 'bytes' ? series.unit : 'count')),
        },
      ],
      hooks: {
        ready: [
          (plot) => {
            if (limitsTime(selection)) {
              const [left, right] = [selection.from, selection.until].map((bucket) =>
                plot.valToPos(Math.max(0, Math.min(bucket, buckets)) * bucketSeconds, 'x'),
              );
              // Not uPlot's own selection, which any click would hide.
              const range = plot.over.appendChild(
                Object.assign(document.createElement('div'), { className: 'selected' }),
              );
              Object.assign(range.style, { left: `${left}px`, width: `${Math.max(0, right - left)}px` });
            }
          },
        ],
        setSelect: [
          (plot) => {
            const [start, end] = [0, plot.select.width].map(
              (offset) => plot.posToVal(plot.select.left + offset, 'x') / bucketSeconds,
            );
            if (end > start) {
              go({ from: edge(Math.floor(start)), until: edge(Math.ceil(end)) });
            }
          },
        ],
      },
    },
  };
}
