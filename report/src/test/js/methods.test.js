import assert from 'node:assert/strict';
import test from 'node:test';
import { applicationNode, methodCosts, neighbours } from 'sonde/data/methods.js';
import { weigh } from 'sonde/data/weights.js';
import { table } from './table.js';

const { stacks, series, index, named } = table([
  { stack: 'A.main:3;A.walk:7', value: 1 },
  { stack: 'A.main:3;A.walk:8;A.walk:7', value: 10 },
  { stack: 'A.main:3;A.walk:8;A.walk:9;java.Map.get;memcpy', value: 100 },
  { stack: 'A.main:4;java.List.each;A.visit', value: 1000, thread: 1 },
  { stack: 'gc', value: 10000, thread: 1 },
]);
const all = weigh(stacks, series, {});

test('a recursion counts once in a method’s inclusive cost', () => {
  const { self, inclusive } = methodCosts(stacks, all);
  assert.deepEqual(named(self), { 'A.walk': 11, memcpy: 100, 'A.visit': 1000, gc: 10000 });
  assert.equal(named(inclusive)['A.walk'], 111);
  assert.equal(named(inclusive)['A.main'], 1111);
});

test('JDK and native code is charged to the nearest caller outside them', () => {
  assert.deepEqual(named(methodCosts(stacks, all).own), { 'A.walk': 111, 'A.visit': 1000 });
});

test('blame goes to the strongest claim, and the application’s line leads to it', () => {
  const made = table([
    { stack: 'spring.Server.run;A.list:5;spring.Mapper.load;java.Map.get', value: 1 },
    { stack: 'spring.Server.run;A.list:6;jsoup.Parser.read;java.String.charAt', value: 10 },
    { stack: 'spring.Server.run;A.list:7;jsoup.Parser.read', value: 2 },
    { stack: 'spring.Server.run;spring.Queue.take;park', value: 100 },
  ]);
  const weights = weigh(made.stacks, made.series, {});
  const { own, blamed } = methodCosts(made.stacks, weights);
  const lineOf = (name) => made.stacks.line[applicationNode(made.stacks, weights, blamed, made.index(name))];
  assert.deepEqual(made.named(own), { 'A.list': 1, 'jsoup.Parser.read': 12, 'spring.Queue.take': 100 });
  assert.deepEqual(['A.list', 'jsoup.Parser.read', 'spring.Queue.take'].map(lineOf), [5, 6, undefined]);
});

test('stacks outside the selection cost nothing', () => {
  assert.deepEqual(named(methodCosts(stacks, weigh(stacks, series, { thread: 1 })).self), {
    'A.visit': 1000,
    gc: 10000,
  });
});

test('callers, callees and lines of a recursive method', () => {
  const found = neighbours(stacks, all, index('A.walk'));
  assert.deepEqual(named(found.callers), { 'A.main': 111, 'A.walk': 110 });
  assert.deepEqual(named(found.callees), { 'A.walk': 110, 'java.Map.get': 100 });
  assert.deepEqual(Object.fromEntries(found.lines), { 7: 11, 8: 110, 9: 100 });
  assert.equal(found.selfByLine.get(7), 11);
});

test('an outermost frame has no caller, and an unknown line is not listed', () => {
  const found = neighbours(stacks, all, index('gc'));
  assert.equal(found.callers.size, 0);
  assert.equal(found.lines.size, 0);
});
