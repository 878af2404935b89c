import assert from 'node:assert/strict';
import test from 'node:test';
import { correlate, shared } from 'sonde/data/correlation.js';

const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-3, `${actual} is not ${expected}`);
const repeated = (pattern, times) => Array(times).fill(pattern).flat();

test('r is Pearson’s, whatever the offset', () => {
  near(correlate([1, 2, 3, 4, 5], [2, 1, 4, 3, 5], 0, 5).r, 0.8);
  near(correlate([1e15 + 1, 1e15 + 2, 1e15 + 3], [6, 4, 2], 0, 3).r, -1);
});

test('only steps in the range in which both have a value count', () => {
  const [xs, ys] = [
    [99, 1, null, 2, 7, 3, -99],
    [0, 10, 5, 20, null, 30, 0],
  ];
  assert.deepEqual(shared(xs, ys, 1, 6), [1, 3, 5]);
  near(correlate(xs, ys, 1, 6).r, 1);
});

test('a constant has no correlation, even one that binary fractions cannot hold', () => {
  assert.equal(correlate([0.1, 0.1, 0.1], [1, 2, 3], 0, 3).r, NaN);
});

test('series without memory get Fisher’s interval', () => {
  const { r, low, high } = correlate(repeated([1, 0, -1, 0], 25), repeated([1, 1, -1, -1], 25), 0, 100);
  near(r, Math.SQRT1_2);
  near(low, 0.593);
  near(high, 0.793);
});

test('two series that each step up once prove nothing', () => {
  const step = (at) => Array.from({ length: 100 }, (_none, i) => Number(i >= at));
  const { r, low, high } = correlate(step(50), step(55), 0, 100);
  assert.ok(r > 0.9);
  assert.deepEqual([low, high], [-1, 1]);
});
