import assert from 'node:assert/strict';
import test from 'node:test';
import { gzipSync } from 'node:zlib';
import { unpack } from 'sonde/data/stacks.js';

const varint = (value) => (value < 128 ? [value] : [128 + (value % 128), ...varint(Math.floor(value / 128))]);

/** The stacks a;b;a and a;c in the layout of StackPacker.java, with three rows. */
function packedBytes() {
  const methods = ['a', 'b', 'é'].map((name) => ({ name, label: name }));
  const head = Buffer.from(JSON.stringify({ nodes: 5, frames: 3, methods, series: [{ name: 'cpu', rows: 3 }] }));
  const columns = {
    methodOfFrame: [0, 1, 2],
    lineOfFrame: [10, 300, 0],
    typeOfFrame: [0, 1, 2],
    levelsToClimb: [0, 0, 0, 2],
    frameOfNode: [0, 1, 0, 2],
    stepOfNode: [3, 0, 1],
    stepOfBucket: [2, 5, 1],
    thread: [0, 1, 0],
    useCase: [1, 1, 0],
    count: [2, 0, 2 ** 33],
  };
  return Buffer.concat([
    Buffer.from(varint(head.length)),
    head,
    Buffer.from(Object.values(columns).flat().flatMap(varint)),
    Buffer.from(Float32Array.of(10, 7, 0.5).buffer),
  ]);
}

const pack = (bytes) => gzipSync(bytes).toString('base64');

test('the tree is rebuilt in preorder, and a recursive frame is not outermost', async () => {
  const stacks = await unpack(pack(packedBytes()));
  assert.equal(stacks.methods[2].name, 'é');
  assert.deepEqual([...stacks.parent], [0, 0, 1, 2, 1]);
  assert.deepEqual([...stacks.end], [5, 5, 4, 4, 5]);
  assert.deepEqual([...stacks.method], [-1, 0, 1, 0, 2]);
  assert.deepEqual([...stacks.line], [0, 10, 300, 10, 0]);
  assert.deepEqual([...stacks.outermost], [0, 1, 1, 0, 1]);
});

test('rows add up their steps, and counts may pass 32 bits', async () => {
  const [series] = (await unpack(pack(packedBytes()))).series;
  assert.deepEqual([...series.node], [3, 3, 4]);
  assert.deepEqual([...series.bucket], [2, 7, 1]);
  assert.deepEqual([...series.count], [2, 0, 2 ** 33]);
  assert.deepEqual([...series.value], [20, 7, 2 ** 32]);
});

test('data that are cut short at any byte are refused', async () => {
  const bytes = packedBytes();
  for (let length = 0; length < bytes.length; length++) {
    await assert.rejects(unpack(pack(bytes.subarray(0, length))), `${length} bytes`);
  }
});
