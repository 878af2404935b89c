import assert from 'node:assert/strict';
import test from 'node:test';
import { isSparse } from 'sonde/data/sparse.js';

test('two requests a second are sparse in steps of 100 ms, and a series that only starts late is not', () => {
  const series = (has) => Array.from({ length: 100 }, (_none, step) => (has(step) ? 0 : null));
  assert.ok(isSparse(series((step) => step % 5 === 0)));
  assert.ok(!isSparse(series((step) => step > 60)));
  assert.ok(!isSparse(series(() => false)));
});
