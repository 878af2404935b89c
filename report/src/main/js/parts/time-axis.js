// What all charts over a recording's time share: one range, one cursor, and the marks of phenomena.
import { number } from 'sonde/format.js';
import { HUES } from 'sonde/theme.js';

/** @import uPlot from 'uplot' */
/** @import { Route } from 'sonde/route.js' */

/**
 * @typedef {object} TimeFrame
 * @property {number} from in seconds, as are the others
 * @property {number} until
 * @property {number[][]} marks
 * @property {Route['go']} go
 */

/**
 * @param {TimeFrame} frame
 * @returns {Pick<uPlot.Options, 'legend' | 'cursor' | 'padding'> & { x: uPlot.Scale, axis: uPlot.Axis, hooks: uPlot.Hooks.Arrays }}
 */
export function timeAxis({ from, until, marks, go }) {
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
    axis: { size: 26, values: (_plot, ticks) => ticks.map((tick) => `${number(tick)} s`) },
    hooks: {
      drawClear: [(plot) => shade(plot, marks)],
      setSelect: [
        (plot) => {
          const [start, end] = [0, plot.select.width].map((offset) => plot.posToVal(plot.select.left + offset, 'x'));
          if (end > start) {
            go({ from: start.toFixed(3), until: end.toFixed(3) });
          }
        },
      ],
    },
  };
}

/**
 * @param {uPlot} plot
 * @param {number[][]} marks
 */
function shade(plot, marks) {
  const { left, top, width, height } = plot.bbox;
  plot.ctx.save();
  plot.ctx.fillStyle = `${HUES.orange}33`;
  for (const mark of marks) {
    const [start, end] = mark.map((seconds) =>
      Math.max(left, Math.min(left + width, plot.valToPos(seconds, 'x', true))),
    );
    plot.ctx.fillRect(start, top, end > start ? Math.max(2, end - start) : 0, height);
  }
  plot.ctx.restore();
}
