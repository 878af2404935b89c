// The tree that a flame graph shows, merged by method. It is built only as far as it is looked at, so the size of a
// profile matters little.

/** @import { Stacks } from 'sonde/data/stacks.js' */
/** @import { Weights } from 'sonde/data/weights.js' */

/**
 * @typedef {object} Box
 * @property {number} method -1 for the root
 * @property {Box | null} parent
 * @property {number} depth
 * @property {number[]} values one for each set of weights
 * @property {number} width their sum
 * @property {number[]} byType the width by frame type
 * @property {number[]} nodes the table's nodes that it merges
 * @property {number[]} leaves when inverted, where the stack through each of those nodes ends
 * @property {Box[]} [children]
 */

export class FlameTree {
  /**
   * @param {Stacks} stacks
   * @param {Weights[]} sides
   * @param {boolean} inverted whether stacks start at their leaf
   */
  constructor(stacks, sides, inverted) {
    this.stacks = stacks;
    this.sides = sides;
    this.inverted = inverted;
    this.root = this.#box(-1, null);
    this.root.nodes = [0];
    this.root.values = sides.map((side) => side.inclusive[0]);
    this.root.width = this.root.values.reduce((sum, value) => sum + value, 0);
  }

  /**
   * @param {number} method
   * @param {Box | null} parent
   * @returns {Box}
   */
  #box(method, parent) {
    const depth = parent ? parent.depth + 1 : 0;
    return { method, parent, depth, values: this.sides.map(() => 0), width: 0, byType: [], nodes: [], leaves: [] };
  }

  /**
   * Widest first.
   * @param {Box} box
   */
  children(box) {
    if (!box.children) {
      /** @type {Map<number, Box>} */
      const found = new Map();
      const { parent, end } = this.stacks;
      if (!this.inverted) {
        for (const node of box.nodes) {
          for (let child = node + 1; child < end[node]; child = end[child]) {
            this.#add(found, box, child, child);
          }
        }
      } else if (box === this.root) {
        for (let node = 1; node < parent.length; node++) {
          this.#add(found, box, node, node);
        }
      } else {
        box.nodes.forEach((node, i) => parent[node] > 0 && this.#add(found, box, parent[node], box.leaves[i]));
      }
      box.children = [...found.values()].sort((a, b) => b.width - a.width || a.method - b.method);
    }
    return box.children;
  }

  /**
   * @param {Map<number, Box>} found
   * @param {Box} parent
   * @param {number} node
   * @param {number} leaf
   */
  #add(found, parent, node, leaf) {
    /** @type {Box | undefined} */
    let box;
    for (let side = 0; side < this.sides.length; side++) {
      const value = this.inverted ? this.sides[side].self[leaf] : this.sides[side].inclusive[node];
      if (value > 0) {
        const method = this.stacks.method[node];
        const type = this.stacks.type[node];
        box ??= found.get(method);
        if (!box) {
          box = this.#box(method, parent);
          found.set(method, box);
        }
        box.values[side] += value;
        box.width += value;
        box.byType[type] = (box.byType[type] ?? 0) + value;
      }
    }
    box?.nodes.push(node);
    if (this.inverted) {
      box?.leaves.push(leaf);
    }
  }

  /**
   * The box at the end of a path, or the last on it that exists under the present filters.
   * @param {string} path as {@link pathOf} gives it
   */
  find(path) {
    let box = this.root;
    for (const step of path ? path.split('.') : []) {
      const child = this.children(box).find(({ method }) => method === parseInt(step, 36));
      if (!child) {
        break;
      }
      box = child;
    }
    return box;
  }
}

/** @param {Box} box */
export function pathOf(box) {
  const steps = [];
  for (let at = box; at.parent; at = at.parent) {
    steps.push(at.method.toString(36));
  }
  return steps.reverse().join('.');
}

/**
 * A box's part of other weights than those that the tree is drawn by.
 * @param {Box} box
 * @param {Weights} weights
 */
export function shareOf({ nodes, leaves }, { self, inclusive }) {
  const costs = leaves.length > 0 ? leaves.map((leaf) => self[leaf]) : nodes.map((node) => inclusive[node]);
  return costs.reduce((sum, cost) => sum + cost, 0) / inclusive[0];
}
