// Costs by method. A recursion counts once in every inclusive figure.

/** @import { Stacks } from 'sonde/data/stacks.js' */
/** @import { Weights } from 'sonde/data/weights.js' */

/**
 * `own` is the cost after blame has moved up: to the innermost frame with the strongest claim, which comes with the data.
 * `blamed` is that frame's method for each node, or -1.
 * @param {Stacks} stacks
 * @param {Weights} weights
 */
export function methodCosts(stacks, weights) {
  const [self, inclusive, own] = [0, 1, 2].map(() => new Float64Array(stacks.methods.length));
  const claim = (/** @type {number} */ method) => (method < 0 ? 1 : stacks.methods[method].claim);
  const kernel = stacks.frameTypes.indexOf('kernel');
  const blamed = new Int32Array(stacks.method.length).fill(-1);
  for (let node = 1; node < blamed.length; node++) {
    if (weights.inclusive[node] === 0) {
      node = stacks.end[node] - 1;
      continue;
    }
    const method = stacks.method[node];
    const above = blamed[stacks.parent[node]];
    // A kernel's symbol can look like a class and a method.
    blamed[node] = stacks.type[node] !== kernel && claim(method) >= claim(above) ? method : above;
    self[method] += weights.self[node];
    inclusive[method] += stacks.outermost[node] * weights.inclusive[node];
    if (blamed[node] >= 0) {
      own[blamed[node]] += weights.self[node];
    }
  }
  return { self, inclusive, own, blamed };
}

/**
 * The node of the application's line behind most of a method's own cost, or -1.
 * @param {Stacks} stacks
 * @param {Weights} weights
 * @param {Int32Array} blamed from methodCosts
 * @param {number} method
 */
export function applicationNode(stacks, weights, blamed, method) {
  const nearest = new Int32Array(blamed.length).fill(-1);
  /** @type {Map<string, number>} */
  const costs = new Map();
  let [heaviest, most] = [-1, 0];
  for (let node = 1; node < blamed.length; node++) {
    const takesBlame = blamed[node] === stacks.method[node];
    const isLine = stacks.methods[stacks.method[node]].origin === 'application' && (takesBlame || blamed[node] < 0);
    const at = (nearest[node] = isLine ? node : nearest[stacks.parent[node]]);
    if (blamed[node] === method && at >= 0 && weights.self[node] > 0) {
      const line = `${stacks.method[at]}:${stacks.line[at]}`;
      const cost = (costs.get(line) ?? 0) + weights.self[node];
      costs.set(line, cost);
      [heaviest, most] = cost > most ? [at, cost] : [heaviest, most];
    }
  }
  return heaviest;
}

/** Sums inclusive costs by key, passing over nodes beneath one that was already counted for that key. */
class Sums {
  /**
   * @param {Stacks} stacks
   * @param {Weights} weights
   */
  constructor(stacks, weights) {
    this.stacks = stacks;
    this.weights = weights;
    /** @type {Map<number, number>} */
    this.costs = new Map();
    /** @type {Map<number, number>} */
    this.countedUntil = new Map();
  }

  /**
   * @param {number} key
   * @param {number} node in rising order
   */
  add(key, node) {
    if (node >= (this.countedUntil.get(key) ?? 0)) {
      this.costs.set(key, (this.costs.get(key) ?? 0) + this.weights.inclusive[node]);
      this.countedUntil.set(key, this.stacks.end[node]);
    }
  }
}

/**
 * A method's callers and callees by method, and its cost by source line.
 * @param {Stacks} stacks
 * @param {Weights} weights
 * @param {number} method
 */
export function neighbours(stacks, weights, method) {
  const [callers, callees, lines] = [0, 1, 2].map(() => new Sums(stacks, weights));
  /** @type {Map<number, number>} */
  const selfByLine = new Map();
  for (let node = 1; node < stacks.method.length; node++) {
    if (weights.inclusive[node] > 0) {
      const caller = stacks.method[stacks.parent[node]];
      if (stacks.method[node] === method) {
        const line = stacks.line[node];
        lines.add(line, node);
        selfByLine.set(line, (selfByLine.get(line) ?? 0) + weights.self[node]);
        if (caller >= 0) {
          callers.add(caller, node);
        }
      }
      if (caller === method) {
        callees.add(stacks.method[node], node);
      }
    }
  }
  lines.costs.delete(0);
  return { callers: callers.costs, callees: callees.costs, lines: lines.costs, selfByLine };
}
