// What all charts over a recording's time share: one range, one cursor, and the marks of phenomena.
import { seconds, toMillisecond } from 'sonde/format.js';
import { HUES } from 'sonde/theme.js';

/** @import uPlot from 'uplot' */
/** @import { Route } from 'sonde/route.js' */

/**
 * @typedef {object} TimeFrame
 * @property {number} from in seconds, as are the others
 * @property {number} until
 * @property {number[][]} marks the stretches of the chosen phenomenon
 * @property {number[][]} otherMarks those of the others
 * @property {Route['go']} go
 */

/** @type {uPlot.Axis} */
export const SECONDS_AXIS = {
  size: 28,
  space: 70,
  incrs: [
    0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 1e5,
    1e6,
  ],
  values: (_plot, ticks) => ticks.map(seconds),
};

/**
 * @param {TimeFrame} frame
 * @returns {Pick<uPlot.Options, 'legend' | 'cursor' | 'padding'> & { x: uPlot.Scale, axis: uPlot.Axis, hooks: uPlot.Hooks.Arrays }}
 */
export function timeAxis({ from, until, marks, otherMarks, go }) {
  return {
    legend: { show: false },
    padding: [8, 16, 0, 0],
    cursor: {
      y: false,
      points: { show: false },
      sync: { key: 'time', filters: { pub: (type) => type === 'mousemove' || type === 'mouseleave' } },
      drag: { x: true, y: false, setScale: false, dist: 3 },
    },
    x: { time: false, range: () => [from, until] },
    axis: SECONDS_AXIS,
    hooks: {
      drawClear: [
        (plot) => shade(plot, otherMarks, `${HUES.grey}2a`),
        (plot) => shade(plot, marks, `${HUES.orange}44`),
      ],
      setSelect: [
        (plot) => {
          const [start, end] = [0, plot.select.width].map((offset) => plot.posToVal(plot.select.left + offset, 'x'));
          if (end > start) {
            go({ from: toMillisecond(start), until: toMillisecond(end) });
          }
        },
      ],
    },
  };
}

/**
 * @param {uPlot} plot
 * @param {number[][]} marks
 * @param {string} colour
 */
function shade(plot, marks, colour) {
  const { left, top, width, height } = plot.bbox;
  plot.ctx.save();
  plot.ctx.fillStyle = colour;
  for (const mark of marks) {
    const [start, end] = mark.map((moment) => Math.max(left, Math.min(left + width, plot.valToPos(moment, 'x', true))));
    plot.ctx.fillRect(start, top, end > start ? Math.max(2, end - start) : 0, height);
  }
  plot.ctx.restore();
}
