// Draws the rows of a flame graph that are in sight.
import { ROW } from 'sonde/parts/flame-layout.js';

/** @import { Box } from 'sonde/data/flame-tree.js' */
/** @import { Placed } from 'sonde/parts/flame-layout.js' */
/** @import { Theme } from 'sonde/theme.js' */

const FONT = '12px system-ui, sans-serif';

/** @typedef {{ fill: string, label: string, dashed?: boolean }} Look */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{ rows: Placed[][], top: number, width: number, height: number, focus: Placed, marked: Box | null }} scene
 * @param {(box: Box) => Look} look
 * @param {Theme} theme
 */
export function draw(canvas, { rows, top, width, height, focus, marked }, look, theme) {
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textBaseline = 'middle';
  pen.font = FONT;
  for (let row = Math.floor(top / ROW); row < rows.length && row * ROW < top + height; row++) {
    const y = row * ROW - top;
    pen.globalAlpha = row < focus.row ? 0.55 : 1;
    for (const placed of rows[row]) {
      const { fill, label, dashed } = look(placed.box);
      const inner = placed.width > 3 ? placed.width - 1 : placed.width;
      pen.fillStyle = fill;
      if (placed.fold) {
        // Pleats, so that a fold does not pass for a frame.
        [0, 2, ROW - 4, ROW - 2].forEach((offset) => pen.fillRect(placed.x, y + offset, inner, 1));
        pen.globalAlpha /= 3;
        pen.fillRect(placed.x, y + 3, inner, ROW - 7);
        pen.globalAlpha *= 3;
      } else {
        pen.fillRect(placed.x, y, inner, ROW - 1);
      }
      if ((dashed && placed.width > 6) || placed.box === marked) {
        pen.strokeStyle = placed.box === marked ? theme.text : theme.muted;
        pen.setLineDash(placed.box === marked ? [] : [3, 2]);
        pen.strokeRect(placed.x + 0.5, y + 0.5, inner - 1, ROW - 2);
      }
      if (placed.width > 28) {
        pen.fillStyle = placed.fold ? theme.muted : theme.text;
        const text = placed.fold ? foldLabel(pen, placed.fold, look, inner - 8) : fitted(pen, label, inner - 8);
        pen.fillText(text, placed.x + 4, y + ROW / 2);
      }
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Box[]} fold
 * @param {(box: Box) => Look} look
 * @param {number} pixels
 */
function foldLabel(pen, fold, look, pixels) {
  const count = `${fold.length} frames`;
  const texts = [`${count}, ${look(fold[0]).label} to ${look(fold[fold.length - 1]).label}`, count, `+${fold.length}`];
  return texts.find((text) => pen.measureText(text).width <= pixels) ?? '';
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} pixels
 */
function fitted(pen, text, pixels) {
  const needed = pen.measureText(text).width;
  if (needed <= pixels) {
    return text;
  }
  const kept = Math.floor((text.length * pixels) / needed) - 2;
  if (kept < 3) {
    return '';
  }
  // Neighbours mostly share their class, so the method's own name says more.
  const own = text.slice(text.lastIndexOf('.') + 1);
  return own.length <= kept ? `${text.slice(0, kept - own.length)}…${own}` : `${own.slice(0, kept)}…`;
}
