import assert from 'node:assert/strict';
import test from 'node:test';
import { weighSides } from 'sonde/data/comparison.js';
import { FlameTree, shareOf } from 'sonde/data/flame-tree.js';
import { weigh } from 'sonde/data/weights.js';
import { table } from './table.js';

const { stacks, series } = table([
  { stack: 'A.run;A.same', value: 50 },
  { stack: 'A.run;A.grown', value: 50 },
]);
// The run after was twice as long, and A.grown costs three times as much.
Object.assign(stacks, { useCases: ['GET /a'], series: [series, { ...series, value: [100, 300] }] });
const changes = [
  { useCase: 'GET /a', impact: 1, inMethods: true },
  { useCase: 'GET /a', impact: 7, inMethods: false },
];

test('an unchanged method keeps its width, whatever was found in statements or latency', () => {
  assert.deepEqual(
    weighSides(stacks, changes, -1).map(({ self }) => [...self.slice(2)]),
    [
      [0.5, 0.5],
      [0.5, 1.5],
    ],
  );
});

test('the figures of a frame are its measured shares of each side, also when inverted', () => {
  const measured = stacks.series.map((side) => weigh(stacks, side, {}));
  for (const inverted of [false, true]) {
    const tree = new FlameTree(stacks, weighSides(stacks, changes, -1), inverted);
    const [grown] = tree.children(inverted ? tree.root : tree.children(tree.root)[0]);
    assert.deepEqual(
      measured.map((side) => shareOf(grown, side)),
      [0.5, 0.75],
    );
  }
});
