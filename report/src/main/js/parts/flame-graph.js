// A flame graph's canvas, with pointer and keyboard.
import { h } from 'preact';
import { useContext, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useWidth } from 'sonde/parts/chart.js';
import { draw } from 'sonde/parts/flame-canvas.js';
import { CONTEXT_ROWS, ROW, place, placedAt, placedBeside, widest } from 'sonde/parts/flame-layout.js';
import { ThemeContext } from 'sonde/theme.js';

/** @import { Box, FlameTree } from 'sonde/data/flame-tree.js' */
/** @import { Look } from 'sonde/parts/flame-canvas.js' */
/** @import { Placed } from 'sonde/parts/flame-layout.js' */

/**
 * @typedef {object} Props
 * @property {FlameTree} tree
 * @property {Box} zoomed
 * @property {Box | null} marked the box under the pointer or the keyboard
 * @property {(box: Box) => Look} look
 * @property {(box: Box) => boolean} notable whether a box is what the reader came for: it is never folded, and is scrolled to
 * @property {boolean} folded
 * @property {(box: Box | null) => void} onMark
 * @property {(box: Box, unfold: boolean) => void} onZoom
 */

/** @param {Props} props */
export function FlameGraph({ tree, zoomed, marked, look, notable, folded, onMark, onZoom }) {
  const theme = useContext(ThemeContext);
  const scroller = useRef(/** @type {HTMLDivElement | null} */ (null));
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const [top, setTop] = useState(0);
  const width = useWidth(scroller);
  const { rows, focus } = useMemo(
    () => place(tree, zoomed, Math.max(1, width), folded ? (box) => !notable(box) : null),
    [tree, zoomed, width, folded, notable],
  );
  const height = Math.min(rows.length * ROW, Math.max(20, Math.floor((0.7 * innerHeight) / ROW)) * ROW);

  /** @param {number} offset */
  function scrollTo(offset) {
    const element = /** @type {HTMLDivElement} */ (scroller.current);
    element.scrollTop = offset;
    setTop(element.scrollTop);
  }

  useLayoutEffect(() => {
    const inSight = height / ROW;
    const first = folded ? 0 : Math.max(0, focus.row - CONTEXT_ROWS);
    const isOwn = (/** @type {Box} */ box) => tree.stacks.methods[box.method]?.origin === 'application';
    const sought = (widest(rows.slice(focus.row), notable) ?? widest(rows.slice(focus.row), isOwn))?.row ?? first;
    scrollTo(ROW * (sought < first + inSight - CONTEXT_ROWS ? first : sought - Math.floor(inSight / 3)));
  }, [tree, rows, focus, folded, notable, height]);
  useLayoutEffect(() => {
    if (canvas.current && width > 0) {
      draw(canvas.current, { rows, top, width, height, focus, marked }, look, theme);
      canvas.current.dataset.zoomed = look(zoomed).label;
    }
  }, [rows, top, width, height, zoomed, focus, marked, look, theme]);

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const from = rows.flat().find(({ box }) => box === marked) ?? focus;
    const next = placedBeside(rows, from, event.key);
    if (event.altKey || event.ctrlKey || event.metaKey) {
      return;
    } else if (next) {
      onMark(next.box);
      scrollTo(Math.min(next.row * ROW, Math.max(top, (next.row + 1) * ROW - height)));
    } else if (event.key === 'Enter' || event.key === 'Escape') {
      zoomTo(event.key === 'Enter' ? from : rows[0][0]);
    } else {
      return;
    }
    event.preventDefault();
  }

  const zoomTo = (/** @type {Placed | null} */ placed) => placed && onZoom(placed.box, Boolean(placed.fold));
  const pointed = (/** @type {MouseEvent} */ event) => placedAt(rows, event.offsetX, event.offsetY + top);
  return h(
    'div',
    {
      class: 'flame',
      ref: scroller,
      tabIndex: 0,
      role: 'application',
      'aria-label': 'Flame graph. Arrow keys move, Enter zooms in, and Escape zooms out.',
      style: { height: `${height}px` },
      onKeyDown,
      onScroll: () => setTop(scroller.current?.scrollTop ?? 0),
    },
    h(
      'div',
      { style: { height: `${rows.length * ROW}px` } },
      h('canvas', {
        ref: canvas,
        style: { width: `${width}px`, height: `${height}px` },
        onMouseMove: (/** @type {MouseEvent} */ event) => onMark(pointed(event)?.box ?? null),
        onMouseLeave: () => onMark(null),
        onClick: (/** @type {MouseEvent} */ event) => zoomTo(pointed(event)),
      }),
    ),
  );
}
