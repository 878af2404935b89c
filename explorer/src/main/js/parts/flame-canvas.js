// Places a flame graph's boxes, draws the rows that are in sight, and finds boxes by pointer and by key.

/** @import { Box, FlameTree } from 'sonde/data/flame-tree.js' */
/** @import { Theme } from 'sonde/theme.js' */

export const ROW = 20;
const NARROWEST = 1;
const FONT = '12px system-ui, sans-serif';

/** @typedef {{ box: Box, x: number, width: number }} Placed */
/** @typedef {{ fill: string, label: string, dashed?: boolean }} Look */

/**
 * The boxes of each depth, left to right, with the zoomed box and its ancestors at full width.
 * @param {FlameTree} tree
 * @param {Box} zoomed
 * @param {number} pixels
 */
export function place(tree, zoomed, pixels) {
  /** @type {Placed[][]} */
  const rows = [];
  for (let box = /** @type {Box | null} */ (zoomed); box; box = box.parent) {
    rows[box.depth] = [{ box, x: 0, width: pixels }];
  }
  const scale = pixels / zoomed.width;
  for (let row = rows[zoomed.depth]; ;) {
    /** @type {Placed[]} */
    const next = [];
    for (const parent of row) {
      let x = parent.x;
      for (const box of tree.children(parent.box)) {
        const width = box.width * scale;
        if (width < NARROWEST) {
          break;
        }
        next.push({ box, x, width });
        x += width;
      }
    }
    if (next.length === 0) {
      return rows;
    }
    rows.push(next);
    row = next;
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{ rows: Placed[][], top: number, width: number, height: number, zoomed: Box, marked: Box | null }} scene
 * @param {(box: Box) => Look} look
 * @param {Theme} theme
 */
export function draw(canvas, { rows, top, width, height, zoomed, marked }, look, theme) {
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = FONT;
  pen.textBaseline = 'middle';
  for (let depth = Math.floor(top / ROW); depth < rows.length && depth * ROW < top + height; depth++) {
    const y = depth * ROW - top;
    pen.globalAlpha = depth < zoomed.depth ? 0.55 : 1;
    for (const placed of rows[depth]) {
      const { fill, label, dashed } = look(placed.box);
      const inner = placed.width > 3 ? placed.width - 1 : placed.width;
      pen.fillStyle = fill;
      pen.fillRect(placed.x, y, inner, ROW - 1);
      if ((dashed && placed.width > 6) || placed.box === marked) {
        pen.strokeStyle = placed.box === marked ? theme.text : theme.muted;
        pen.setLineDash(placed.box === marked ? [] : [3, 2]);
        pen.strokeRect(placed.x + 0.5, y + 0.5, inner - 1, ROW - 2);
      }
      if (placed.width > 28) {
        pen.fillStyle = theme.text;
        pen.fillText(fitted(pen, label, inner - 8), placed.x + 4, y + ROW / 2);
      }
    }
  }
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

/**
 * @param {Placed[][]} rows
 * @param {number} x
 * @param {number} y from the top of the first row
 */
export function boxAt(rows, x, y) {
  return rows[Math.floor(y / ROW)]?.find((placed) => x >= placed.x && x < placed.x + placed.width)?.box ?? null;
}

/**
 * Where an arrow key leads from a box, or null for another key.
 * @param {Placed[][]} rows
 * @param {Box} from
 * @param {string} key
 */
export function boxBeside(rows, from, key) {
  const row = rows[from.depth] ?? [];
  const index = row.findIndex(({ box }) => box === from);
  /** @type {Record<string, Box | null | undefined>} */
  const targets = {
    ArrowUp: from.parent,
    ArrowDown: rows[from.depth + 1]?.find(({ box }) => box.parent === from)?.box,
    ArrowLeft: row[index - 1]?.box,
    ArrowRight: row[index + 1]?.box,
  };
  return Object.hasOwn(targets, key) ? (targets[key] ?? from) : null;
}
