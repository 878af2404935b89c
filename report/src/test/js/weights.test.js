import assert from 'node:assert/strict';
import test from 'node:test';
import { matchedCost, matching, only, totalsBy, weigh } from 'sonde/data/weights.js';
import { table } from './table.js';

const { stacks, series } = table([
  { stack: 'A.main;A.parse', value: 1, bucket: 0, thread: 0, useCase: 0, count: 2 },
  { stack: 'A.main;A.parse;A.parse', value: 10, bucket: 1, thread: 1, useCase: 0, count: 3 },
  { stack: 'A.main;B.send', value: 100, bucket: 2, thread: 1, useCase: 1, count: 4 },
]);

test('a node includes its descendants, and the root holds the total', () => {
  const weights = weigh(stacks, series, {});
  assert.deepEqual([...weights.self], [0, 0, 1, 10, 100]);
  assert.deepEqual([...weights.inclusive], [111, 111, 11, 10, 100]);
  assert.equal(weights.samples, 9);
});

test('a thread and a use case must both match', () => {
  assert.equal(weigh(stacks, series, { thread: 1 }).inclusive[0], 110);
  assert.equal(weigh(stacks, series, { useCase: 0 }).inclusive[0], 11);
  assert.equal(weigh(stacks, series, { thread: 1, useCase: 0 }).inclusive[0], 10);
});

test('a range of time leaves out its end, and does not narrow the timeline', () => {
  const weights = weigh(stacks, series, { from: 1, until: 2 });
  assert.equal(weights.inclusive[0], 10);
  assert.equal(weights.samples, 3);
  assert.deepEqual([...weights.timeline], [1, 10, 100]);
});

test('each use case is scaled by its own factor', () => {
  assert.equal(weigh(stacks, series, { scale: [2, 0.5] }).inclusive[0], 72);
});

test('totals by thread and by use case', () => {
  assert.deepEqual([...totalsBy(series, 'thread', 2)], [1, 110]);
  assert.deepEqual([...totalsBy(series, 'useCase', 2)], [11, 100]);
});

test('a search ignores case, takes alternatives, and counts a stack once', () => {
  const cost = (query) => matchedCost(stacks, weigh(stacks, series, {}), matching(stacks, query));
  assert.equal(cost('PARSE'), 11);
  assert.equal(cost('main|parse'), 111);
  assert.equal(cost('nothing | b.send |'), 100);
  assert.equal(cost('.*'), 0);
  assert.equal(matching(stacks, ' | '), null);
});

test("a menu's totals follow the other filters, and not its own", () => {
  assert.deepEqual([...totalsBy(series, 'thread', 2, { thread: 0, useCase: 0 })], [1, 10]);
  assert.deepEqual([...totalsBy(series, 'useCase', 2, { until: 2, thread: 1 })], [10, 0]);
});

test('showing a method matches no other whose name holds its name', () => {
  const { stacks: alike } = table([{ stack: 'A.parse;A.parseAll;BA.parse', value: 1 }]);
  assert.deepEqual([...only(alike, 'A.parse')], [1, 0, 0]);
});
