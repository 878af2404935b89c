import assert from 'node:assert/strict';
import test from 'node:test';
import { parse } from 'sonde/data/expression.js';

const SERIES = new Map([
  ['vm.gc.pause', [4, null]],
  ['GET /a', [10, 20]],
]);

for (const [text, expected] of [
  ['1 + 2 * 3', 7],
  ['(1 + 2) * 3', 9],
  ['10 - 4 - 3', 3],
  ['24 / 4 / 2', 3],
  ['-2 * -3 + abs(1 - 5)', 10],
  ['1.5ms + 2us', 1_502_000],
  ['2KB + 1e3', 3000],
  ['VM.GC.Pause * "GET /a"', 40],
]) {
  test(`${text} is ${expected}`, () => assert.equal(parse(text, SERIES)(0), expected));
}

test('a step in which a metric has no value has none', () => {
  assert.equal(parse('vm.gc.pause + 1', SERIES)(1), NaN);
});

for (const [text, message] of [
  ['1 + vm.gc', 'Column 5: this recording has no vm.gc. Did you mean vm.gc.pause?'],
  ['(1 + 2', 'Column 7: write “)”.'],
  ['1 2', 'Column 3: write +, -, * or /.'],
  ['1 +', 'Column 4: write a metric or a number.'],
  ['constructor', 'Column 1: this recording has no constructor.'],
]) {
  test(`${text} is refused with its column`, () => assert.throws(() => parse(text, SERIES), { message }));
}

test('deep nesting is refused before it overflows the stack', () => {
  assert.throws(() => parse('('.repeat(100_000), SERIES), /may have 200 words/);
});
