// A flame graph's canvas, with pointer and keyboard.
import { h } from 'preact';
import { useContext, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useWidth } from 'sonde/parts/chart.js';
import { ROW, boxAt, boxBeside, draw, place } from 'sonde/parts/flame-canvas.js';
import { ThemeContext } from 'sonde/theme.js';

/** @import { Box, FlameTree } from 'sonde/data/flame-tree.js' */
/** @import { Look } from 'sonde/parts/flame-canvas.js' */

/** The callers of a zoomed box that stay in sight above it. */
const CONTEXT_ROWS = 3;

/**
 * @typedef {object} Props
 * @property {FlameTree} tree
 * @property {Box} zoomed
 * @property {Box | null} marked the box under the pointer or the keyboard
 * @property {(box: Box) => Look} look
 * @property {(box: Box | null) => void} onMark
 * @property {(box: Box) => void} onZoom
 */

/** @param {Props} props */
export function FlameGraph({ tree, zoomed, marked, look, onMark, onZoom }) {
  const theme = useContext(ThemeContext);
  const scroller = useRef(/** @type {HTMLDivElement | null} */ (null));
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const [top, setTop] = useState(0);
  const width = useWidth(scroller);
  const rows = useMemo(() => place(tree, zoomed, Math.max(1, width)), [tree, zoomed, width]);
  const height = Math.min(rows.length * ROW, Math.max(20, Math.floor((0.7 * innerHeight) / ROW)) * ROW);

  /** @param {number} offset */
  function scrollTo(offset) {
    const element = /** @type {HTMLDivElement} */ (scroller.current);
    element.scrollTop = offset;
    setTop(element.scrollTop);
  }

  useLayoutEffect(() => scrollTo((zoomed.depth - CONTEXT_ROWS) * ROW), [zoomed, rows]);
  useLayoutEffect(() => {
    if (canvas.current && width > 0) {
      draw(canvas.current, { rows, top, width, height, zoomed, marked }, look, theme);
      canvas.current.dataset.zoomed = look(zoomed).label;
    }
  }, [rows, top, width, height, zoomed, marked, look, theme]);

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const next = boxBeside(rows, marked ?? zoomed, event.key);
    if (event.altKey || event.ctrlKey || event.metaKey) {
      return;
    } else if (next) {
      onMark(next);
      scrollTo(Math.min(next.depth * ROW, Math.max(top, (next.depth + 1) * ROW - height)));
    } else if (event.key === 'Enter' || event.key === 'Escape') {
      onZoom(event.key === 'Enter' ? (marked ?? zoomed) : tree.root);
    } else {
      return;
    }
    event.preventDefault();
  }

  const pointed = (/** @type {MouseEvent} */ event) => boxAt(rows, event.offsetX, event.offsetY + top);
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
        onMouseMove: (/** @type {MouseEvent} */ event) => onMark(pointed(event)),
        onMouseLeave: () => onMark(null),
        onClick(/** @type {MouseEvent} */ event) {
          const box = pointed(event);
          if (box) {
            onZoom(box);
          }
        },
      }),
    ),
  );
}
