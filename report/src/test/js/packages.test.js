import assert from 'node:assert/strict';
import test from 'node:test';
import { packageGroups } from 'sonde/data/packages.js';
import { weigh } from 'sonde/data/weights.js';
import { table } from './table.js';

function groups(costs) {
  const { stacks, series } = table(Object.entries(costs).map(([stack, value]) => ({ stack, value })));
  return packageGroups(stacks, weigh(stacks, series, {})).map(({ name, size }) => `${name} ${size}`);
}

test('the JDK and native code get no colour beside enough other code', () => {
  const costs = { 'a.A.run': 25, 'b.B.run': 35, 'c.C.run': 30, 'java.util.Map.get': 500, memcpy: 500 };
  assert.deepEqual(groups(costs), ['b 35', 'c 30', 'a 25']);
});

test('a package that covers much is split into its subpackages, and never into classes', () => {
  const costs = { 'shop.cart.Cart.add': 50, 'shop.web.Page.show': 25, 'shop.Main.main': 15, 'lib.Lib.run': 10 };
  assert.deepEqual(groups(costs), ['shop.cart 50', 'shop.web 25', 'shop 15', 'lib 10']);
});

test('the JDK gets colours where there is little else', () => {
  const costs = { 'java.util.Map.get': 60, 'java.io.File.read': 39, 'a.A.run': 1 };
  assert.deepEqual(groups(costs), ['a 1', 'java.util 60', 'java.io 39']);
});

test("the application's packages come before larger frameworks and libraries", () => {
  assert.deepEqual(groups({ 'spring.A.run': 600, 'jsoup.B.run': 399, 'shop.C.run': 1 }), [
    'shop 1',
    'spring 600',
    'jsoup 399',
  ]);
});
