// Places a flame graph's boxes in rows, and finds them by pointer and by key.

/** @import { Box, FlameTree } from 'sonde/data/flame-tree.js' */

export const ROW = 20;
const NARROWEST = 1;
/** A chain goes on while a callee keeps this share of the cost that the chain began with. */
const CHAIN_SHARE = 0.9;
const LEAST_FOLDED = 4;
/** The callers of a zoomed box that stay in sight above it. */
export const CONTEXT_ROWS = 3;

/**
 * @typedef {object} Placed
 * @property {Box} box of a fold, its outermost
 * @property {Box[]} [fold] the frames of a chain that this one row stands for
 * @property {Placed | null} above
 * @property {number} row
 * @property {number} x
 * @property {number} width
 */

/**
 * The boxes of each row, left to right, with the zoomed box and its ancestors at full width.
 * @param {FlameTree} tree
 * @param {Box} zoomed
 * @param {number} pixels
 * @param {((box: Box) => boolean) | null} dispensable whether a box may be folded; null to fold nothing. The application's never is
 */
export function place(tree, zoomed, pixels, dispensable) {
  const foldable = (/** @type {Box} */ box) =>
    box.method >= 0 && tree.stacks.methods[box.method].origin !== 'application' && Boolean(dispensable?.(box));
  const rows = ancestry(zoomed, pixels, foldable).map((placed) => [placed]);
  const [focus] = rows[rows.length - 1];
  const scale = pixels / zoomed.width;
  for (let row = [focus]; ;) {
    /** @type {Placed[]} */
    const next = [];
    for (const above of row) {
      let x = above.x;
      // The frame after a fold is shown, and so are the root's callees, which name threads' entry points.
      const folds = dispensable && above.box.parent && !above.fold;
      for (const box of above.fold ? calledFrom(tree, above.fold) : tree.children(above.box)) {
        const width = box.width * scale;
        if (width < NARROWEST) {
          break;
        }
        const fold = folds ? chainFrom(tree, box, foldable) : undefined;
        next.push({ box, fold, above, row: rows.length, x, width });
        x += width;
      }
    }
    if (next.length === 0) {
      return { rows, focus };
    }
    rows.push(next);
    row = next;
  }
}

/**
 * @param {Box} zoomed
 * @param {number} width
 * @param {(box: Box) => boolean} foldable
 */
function ancestry(zoomed, width, foldable) {
  /** @type {Box[][]} from the root, with neighbours that may be folded together */
  const runs = [];
  const folds = (/** @type {Box} */ box) => box.depth < zoomed.depth - CONTEXT_ROWS && foldable(box);
  for (let box = /** @type {Box | null} */ (zoomed); box; box = box.parent) {
    if (folds(box) && folds(runs[0][0])) {
      runs[0].unshift(box);
    } else {
      runs.unshift([box]);
    }
  }
  /** @type {{ box: Box, fold?: Box[] }[]} */
  const steps = runs.flatMap((run) =>
    run.length >= LEAST_FOLDED ? [{ box: run[0], fold: run }] : run.map((box) => ({ box })),
  );
  /** @type {Placed | null} */
  let above = null;
  return steps.map((step, row) => (above = { ...step, above, row, x: 0, width }));
}

/**
 * The frames from this one on that only pass their cost down, if they are enough to fold.
 * @param {FlameTree} tree
 * @param {Box} first
 * @param {(box: Box) => boolean} foldable
 */
function chainFrom(tree, first, foldable) {
  const chain = [first];
  for (let box = first; foldable(box) && tree.children(box)[0]?.width >= CHAIN_SHARE * first.width;) {
    [box] = tree.children(box);
    chain.push(box);
  }
  // The chain's end is shown; so is its last included frame, which says whose work the rest is.
  const lastOwn = chain.findLastIndex(({ method }) => tree.stacks.methods[method].claim > 0);
  const length = lastOwn < 0 ? chain.length - 1 : lastOwn;
  return length >= LEAST_FOLDED ? chain.slice(0, length) : undefined;
}

/**
 * All that a fold's frames call besides each other, widest first, so that a fold hides no side branch.
 * @param {FlameTree} tree
 * @param {Box[]} fold
 */
function calledFrom(tree, fold) {
  return fold
    .flatMap((box, i) => tree.children(box).slice(i < fold.length - 1 ? 1 : 0))
    .sort((a, b) => b.width - a.width);
}

/**
 * @param {Placed[][]} rows
 * @param {number} x
 * @param {number} y from the top of the first row
 */
export function placedAt(rows, x, y) {
  return rows[Math.floor(y / ROW)]?.find((placed) => x >= placed.x && x < placed.x + placed.width) ?? null;
}

/**
 * Where an arrow key leads from a box, or null for another key.
 * @param {Placed[][]} rows
 * @param {Placed} from
 * @param {string} key
 */
export function placedBeside(rows, from, key) {
  const row = rows[from.row];
  const index = row.indexOf(from);
  /** @type {Record<string, Placed | null | undefined>} */
  const targets = {
    ArrowUp: from.above,
    ArrowDown: rows[from.row + 1]?.find(({ above }) => above === from),
    ArrowLeft: row[index - 1],
    ArrowRight: row[index + 1],
  };
  return Object.hasOwn(targets, key) ? (targets[key] ?? from) : null;
}

/**
 * The widest of the wanted boxes, and of equals the highest.
 * @param {Placed[][]} rows
 * @param {(box: Box) => boolean} wanted
 */
export function widest(rows, wanted) {
  /** @type {Placed | undefined} */
  let found;
  for (const placed of rows.flat()) {
    if (placed.width > (found?.width ?? 0) && wanted(placed.box)) {
      found = placed;
    }
  }
  return found;
}
