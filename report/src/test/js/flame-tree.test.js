import assert from 'node:assert/strict';
import test from 'node:test';
import { FlameTree, pathOf } from 'sonde/data/flame-tree.js';
import { weigh } from 'sonde/data/weights.js';
import { place, placedAt, placedBeside, ROW } from 'sonde/parts/flame-layout.js';
import { table } from './table.js';

const ROWS = [
  { stack: 'A.main:1;A.read;A.copy', value: 10, useCase: 0 },
  { stack: 'A.main:2;A.read', value: 20, useCase: 1 },
  { stack: 'A.main:2;A.write;A.copy', value: 70, useCase: 1 },
];

function treeOf(rows, { inverted = false, sides = [{}] } = {}) {
  const { stacks, series } = table(rows);
  const weights = sides.map((selection) => weigh(stacks, series, selection));
  return new FlameTree(stacks, weights, inverted);
}

const name = (tree, box) => tree.stacks.methods[box.method]?.name ?? 'all';
const outline = (tree, box = tree.root) =>
  tree.children(box).map((child) => [name(tree, child), ...child.values, ...outline(tree, child)]);

test('the lines of a method are merged, and the widest callee comes first', () => {
  assert.deepEqual(outline(treeOf(ROWS)), [
    ['A.main', 100, ['A.write', 70, ['A.copy', 70]], ['A.read', 30, ['A.copy', 10]]],
  ]);
});

test('an inverted tree starts at the leaves, and gives each caller its part', () => {
  assert.deepEqual(outline(treeOf(ROWS, { inverted: true })), [
    ['A.copy', 80, ['A.write', 70, ['A.main', 70]], ['A.read', 10, ['A.main', 10]]],
    ['A.read', 20, ['A.main', 20]],
  ]);
});

test('two sides keep their own values, also for a frame that one of them lacks', () => {
  assert.deepEqual(outline(treeOf(ROWS, { sides: [{ useCase: 0 }, { useCase: 1 }] })), [
    ['A.main', 10, 90, ['A.write', 0, 70, ['A.copy', 0, 70]], ['A.read', 10, 20, ['A.copy', 10, 0]]],
  ]);
});

test('a path leads back to its box, or as far as the selection has it', () => {
  const tree = treeOf(ROWS);
  const [write] = tree.children(tree.children(tree.root)[0]);
  assert.equal(tree.find(pathOf(write)), write);
  assert.equal(tree.find('not.a.path'), tree.root);
  const narrowed = treeOf(ROWS, { sides: [{ useCase: 0 }] });
  assert.equal(name(narrowed, narrowed.find(pathOf(write))), 'A.main');
});

test('boxes are placed by their share, and found by pointer and by key', () => {
  const tree = treeOf(ROWS);
  const { rows } = place(tree, tree.root, 200, null);
  const [write, read] = rows[2];
  assert.deepEqual([write.x, write.width, read.x, read.width], [0, 140, 140, 60]);
  assert.equal(placedAt(rows, 140, 2 * ROW), read);
  assert.equal(placedAt(rows, 190, 3 * ROW), null);
  assert.equal(placedBeside(rows, write, 'ArrowRight'), read);
  assert.equal(placedBeside(rows, read, 'ArrowRight'), read);
  assert.equal(placedBeside(rows, read, 'ArrowDown'), rows[3][1]);
  assert.equal(placedBeside(rows, read, 'toString'), null);
});

test('a fold hides neither the end of its chain nor a side branch', () => {
  const tree = treeOf([
    { stack: 'A.main;spring.F.a;spring.F.b;spring.F.c;spring.F.d;spring.F.e;A.work', value: 95 },
    { stack: 'A.main;spring.F.a;spring.F.b;A.log', value: 5 },
  ]);
  const { rows } = place(tree, tree.root, 100, () => true);
  assert.deepEqual(
    rows.map((row) => row.map(({ box, fold }) => (fold ? fold.length : name(tree, box)))),
    [['all'], ['A.main'], [5], ['A.work', 'A.log']],
  );
});
