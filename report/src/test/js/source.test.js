import assert from 'node:assert/strict';
import test from 'node:test';
import { callsIn, fits } from 'sonde/data/source.js';
import { table } from './table.js';

const lines = ['void show() {', '  for (Item item : items) {', '    out.print(item.price);', '  }', '}'];
const { stacks, index } = table([
  { stack: 'A.show:2;java.Iterator.hasNext', value: 1 },
  { stack: 'A.show:3;java.Writer.print', value: 1 },
  { stack: 'A.show:3;Item.getPrice', value: 1 },
  { stack: 'A.show:4;interrupt', value: 1 },
]);
const calls = callsIn(stacks, (method) => method === index('A.show'));

test('a source fits if its lines name what they call, apart from what the compiler adds', () => {
  assert.ok(fits(lines, calls));
  assert.ok(fits(lines, []));
});

test('a source whose lines have moved, or that is too short, does not fit', () => {
  assert.ok(!fits(['// new', ...lines], calls));
  assert.ok(!fits(lines.slice(0, 1), calls));
});
