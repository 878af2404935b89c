import assert from 'node:assert/strict';
import test from 'node:test';
import { FlameTree } from 'sonde/data/flame-tree.js';
import { weigh } from 'sonde/data/weights.js';
import { place } from 'sonde/parts/flame-layout.js';
import { table } from './table.js';

const chain = (name) => [1, 2, 3, 4, 5, 6].map((i) => `${name}.F${i}.pass`).join(';');
const stack = `java.Thread.run;${chain('spring')};shop.Page.show;shop.Cart.sum;${chain('jsoup')};jsoup.Node.text;java.A.a;java.B.b`;
const { stacks, series } = table([{ stack, value: 1 }]);
const tree = new FlameTree(stacks, [weigh(stacks, series, {})], false);
const rows = (zoomed) =>
  place(tree, zoomed, 100, () => true).rows.map(([{ box, fold }]) => fold?.length ?? stacks.methods[box.method]?.label);

test("the application's frames are never folded, though they only pass their cost down", () => {
  assert.deepEqual(rows(tree.root).slice(1, 7), ['Thread.run', 6, 'Page.show', 'Cart.sum', 6, 'Node.text']);
});

test('nor are they folded among the callers of a zoomed frame', () => {
  let leaf = tree.root;
  while (tree.children(leaf).length > 0) {
    [leaf] = tree.children(leaf);
  }
  assert.deepEqual(rows(leaf).slice(1, 5), [7, 'Page.show', 'Cart.sum', 5]);
});
