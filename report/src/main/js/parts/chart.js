// uPlot, sized to its place and dressed in the theme.
import { h } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ThemeContext } from 'sonde/theme.js';
import uPlot from 'uplot';

/** @param {import('preact').RefObject<HTMLElement>} place */
export function useWidth(place) {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (place.current);
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    setWidth(element.clientWidth);
    return () => observer.disconnect();
  }, [place]);
  return width;
}

/**
 * @typedef {object} ChartSpec
 * @property {uPlot.AlignedData} data
 * @property {Omit<uPlot.Options, 'width'>} options
 */

/**
 * The chart is drawn anew whenever `spec` is another object.
 * @param {{ spec: ChartSpec, label: string }} props
 */
export function Chart({ spec, label }) {
  const theme = useContext(ThemeContext);
  const place = useRef(/** @type {HTMLDivElement | null} */ (null));
  const width = useWidth(place);
  useLayoutEffect(() => {
    if (width === 0) {
      return undefined;
    }
    const font = '12px system-ui, sans-serif';
    const line = { stroke: theme.grid, width: 1 };
    const dress = { stroke: theme.muted, font, labelFont: font, labelSize: 18, grid: line, ticks: line };
    const axes = spec.options.axes?.map((axis) => ({ ...dress, ...axis }));
    const plot = new uPlot({ ...spec.options, axes, width }, spec.data, place.current ?? undefined);
    return () => plot.destroy();
  }, [spec, width, theme]);
  const style = { minHeight: `${spec.options.height}px` };
  return h('div', { class: 'chart', ref: place, role: 'img', 'aria-label': label, style });
}
