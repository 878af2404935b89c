// Unpacks the table of stacks that StackPacker.java wrote.
import { useEffect, useState } from 'preact/hooks';
import { brief } from 'sonde/data/statement.js';

/**
 * @typedef {object} Method
 * @property {string} name qualified
 * @property {string} label without its package
 * @property {'application' | 'library' | 'framework' | 'jdk' | 'native'} origin
 * @property {number} claim how readily it takes blame, from 0 for never; see CodeScope.java
 * @property {string} group its package's first words, or a native symbol's namespace
 * @property {string} file its source file's name; empty if unknown
 */

/**
 * The rows of one event or side: parallel lists, each row the samples of a stack in a stretch of time.
 * @typedef {object} Series
 * @property {string} name
 * @property {string} unit
 * @property {boolean} spread whether runs of samples span buckets, so that their number in a range is only rough
 * @property {boolean} exact whether it counts calls over stretches of time, each in the bucket of its middle
 * @property {Int32Array} node
 * @property {Int32Array} bucket
 * @property {Int32Array} thread
 * @property {Int32Array} useCase
 * @property {Float64Array} count
 * @property {Float64Array} value
 */

/**
 * Nodes form a tree of frames, numbered in preorder from the root, 0: a node's descendants follow it, up to `end`.
 * @typedef {object} Stacks
 * @property {Method[]} methods
 * @property {string[]} threads
 * @property {string[]} useCases
 * @property {string[]} frameTypes
 * @property {[useCase: number, bucket: number, count: number][]} executions
 * @property {[method: number, useCase: number, count: number][]} calls
 * @property {number} buckets 0 if the samples have no time
 * @property {number} bucketSeconds
 * @property {Int32Array} parent
 * @property {Int32Array} end
 * @property {Int32Array} method -1 for the root
 * @property {Int32Array} line
 * @property {Uint8Array} type
 * @property {Uint8Array} outermost 1 if no ancestor has the same method
 * @property {Series[]} series
 */

class Cursor {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
    this.at = 0;
  }

  varint() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      if (byte === undefined) {
        throw new Error('its data end too soon');
      }
      value += (byte & 127) * scale;
      if (byte < 128) {
        return value;
      }
    }
  }

  /**
   * @template {Int32Array | Float64Array} T
   * @param {T} column
   */
  fill(column) {
    for (let i = 0; i < column.length; i++) {
      column[i] = this.varint();
    }
    return column;
  }

  float() {
    this.at += 4;
    return this.view.getFloat32(this.at - 4, true);
  }

  json() {
    const length = this.varint();
    this.at += length;
    return JSON.parse(new TextDecoder().decode(this.bytes.subarray(this.at - length, this.at)));
  }
}

/**
 * @param {Cursor} cursor
 * @param {number} count
 * @param {{ frames: number, methods: Method[] }} head
 */
function readTree(cursor, count, head) {
  const [frameMethod, frameLine, frameType] = [0, 1, 2].map(() => cursor.fill(new Int32Array(head.frames)));
  const [pops, frames] = [0, 1].map(() => cursor.fill(new Int32Array(count - 1)));
  const [parent, end, method, line] = [0, 1, 2, 3].map(() => new Int32Array(count));
  const [type, outermost] = [0, 1].map(() => new Uint8Array(count));
  const onPath = new Int32Array(head.methods.length);
  end.fill(count);
  method[0] = -1;
  let top = 0;
  for (let node = 1; node < count; node++) {
    for (let left = pops[node - 1]; left > 0; left--) {
      end[top] = node;
      onPath[method[top]]--;
      top = parent[top];
    }
    const frame = frames[node - 1];
    parent[node] = top;
    method[node] = frameMethod[frame];
    line[node] = frameLine[frame];
    type[node] = frameType[frame];
    outermost[node] = onPath[method[node]]++ === 0 ? 1 : 0;
    top = node;
  }
  return { parent, end, method, line, type, outermost };
}

/**
 * @param {Cursor} cursor
 * @param {{ name: string, unit: string, spread: boolean, exact: boolean, rows: number }} head
 * @returns {Series}
 */
function readSeries(cursor, { name, unit, spread, exact, rows }) {
  const [node, bucket, thread, useCase] = [0, 1, 2, 3].map(() => cursor.fill(new Int32Array(rows)));
  const count = cursor.fill(new Float64Array(rows));
  const value = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    if (row > 0) {
      bucket[row] += node[row] === 0 ? bucket[row - 1] : 0;
      node[row] += node[row - 1];
    }
    value[row] = cursor.float() * Math.max(1, count[row]);
  }
  return { name, unit, spread, exact, node, bucket, thread, useCase, count, value };
}

/**
 * @param {string} packed gzipped, in base 64
 * @returns {Promise<Stacks>}
 */
export async function unpack(packed) {
  const text = atob(packed);
  const zipped = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    zipped[i] = text.charCodeAt(i);
  }
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream('gzip'));
  const cursor = new Cursor(new Uint8Array(await new Response(stream).arrayBuffer()));
  const head = cursor.json();
  head.methods.forEach((/** @type {Method} */ method) => (method.label = brief(method.label)));
  const tree = readTree(cursor, head.nodes, head);
  return { ...head, ...tree, series: head.series.map((/** @type {any} */ one) => readSeries(cursor, one)) };
}

/** @type {Map<string, Stacks>} */
const UNPACKED = new Map();

/**
 * The table once it is unpacked, and until then null. A failure is thrown to the frame's error state.
 * @param {string} packed
 */
export function useStacks(packed) {
  const [state, setState] = useState(/** @type {Stacks | Error | undefined} */ (UNPACKED.get(packed)));
  useEffect(() => {
    if (!UNPACKED.has(packed)) {
      unpack(packed).then(
        (stacks) => {
          UNPACKED.set(packed, stacks);
          setState(stacks);
        },
        (cause) => setState(new Error('its stacks are damaged', { cause })),
      );
    }
  }, [packed]);
  if (state instanceof Error) {
    throw state;
  }
  return state ?? null;
}
