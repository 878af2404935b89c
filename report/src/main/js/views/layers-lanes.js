// When each processor and each thread was at work: a lane for each, the darker the busier.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { Chart } from 'sonde/parts/chart.js';
import { Card } from 'sonde/parts/layout.js';
import { Empty } from 'sonde/parts/states.js';
import { timeAxis } from 'sonde/parts/time-axis.js';
import { HUES } from 'sonde/theme.js';

/** @import { Lanes, LayersProps } from 'sonde/views/layers.js' */
/** @import { TimeFrame } from 'sonde/parts/time-axis.js' */

const LANE_PIXELS = 20;
const NAME_CHARS = 26;

/** @param {LayersProps} props */
export function LayersLanes({ doc, frame }) {
  const shared = { frame, step: doc.laneSeconds };
  return [
    h(LaneCard, {
      ...shared,
      id: 'processors',
      title: 'Processors',
      metric: 'os.cpu.machine',
      note: 'Busy with any process of the machine.',
      group: doc.processors,
    }),
    h(LaneCard, {
      ...shared,
      id: 'threads',
      title: 'Threads',
      metric: 'os.cpu.time',
      note: 'On a processor, the busiest thread first.',
      group: doc.threads,
    }),
  ];
}

/** @param {{ id: string, title: string, metric: string, note: string, group: Lanes, frame: TimeFrame, step: number }} props */
function LaneCard({ id, title, metric, note, group, frame, step }) {
  const spec = useMemo(() => chart(group.lanes, frame, step), [group, frame, step]);
  const omitted = group.omitted > 0 ? ` ${group.omitted} less busy ones are left out.` : '';
  return h(
    Card,
    { id, title, note: `${note} Full colour is all of a step, and the palest is 1% of it or less.${omitted}` },
    group.lanes.length > 0
      ? h(Chart, { spec, label: `${title} over time: ${group.lanes.map(({ name }) => name).join(', ')}` })
      : h(Empty, { title: `${metric} was not recorded.` }, 'It is in the default set.'),
  );
}

/**
 * @param {Lanes['lanes']} lanes
 * @param {TimeFrame} frame
 * @param {number} step
 * @returns {import('sonde/parts/chart.js').ChartSpec}
 */
function chart(lanes, frame, step) {
  const { x, axis, hooks, ...shared } = timeAxis(frame);
  /** @param {import('uplot')} plot */
  function draw({ ctx, bbox, valToPos }) {
    const height = bbox.height / lanes.length;
    const edge = (/** @type {number} */ i) =>
      Math.round(Math.max(bbox.left, Math.min(bbox.left + bbox.width, valToPos(i * step, 'x', true))));
    ctx.save();
    ctx.fillStyle = HUES.blue;
    lanes.forEach(({ percents }, lane) =>
      percents.forEach((percent, i) => {
        if (percent > 0) {
          ctx.globalAlpha = 0.08 + 0.0092 * percent;
          ctx.fillRect(edge(i), bbox.top + (lane + 0.1) * height, edge(i + 1) - edge(i), 0.8 * height);
        }
      }),
    );
    ctx.restore();
  }
  return {
    data: [
      [frame.from, frame.until],
      [0, 0],
    ],
    options: {
      ...shared,
      height: 36 + LANE_PIXELS * lanes.length,
      scales: { x, y: { dir: -1, range: () => [0, lanes.length] } },
      series: [{}, { paths: () => null, points: { show: false } }],
      axes: [
        axis,
        {
          size: (plot) => Math.min(200, 0.4 * plot.width),
          space: 1,
          grid: { show: false },
          splits: () => lanes.map((_lane, i) => i + 0.5),
          values(plot) {
            const most = Math.floor(NAME_CHARS * Math.min(1, plot.width / 520));
            return lanes.map(({ name }) =>
              name.length > most ? `${name.slice(0, most - 9)}…${name.slice(-8)}` : name,
            );
          },
        },
      ],
      hooks: { ...hooks, draw: [draw] },
    },
  };
}
