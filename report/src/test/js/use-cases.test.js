import assert from 'node:assert/strict';
import test from 'node:test';
import { outcallsIn, useCasesIn } from 'sonde/data/use-cases.js';
import { table } from './table.js';

const { stacks, series } = table([
  { stack: 'A.list:7;select a', value: 8e6, count: 8, bucket: 0, useCase: 0 },
  { stack: 'A.show:9;select a', value: 4e6, count: 2, bucket: 1, useCase: 0, thread: 1 },
  { stack: 'A.show:9;select b', value: 0, count: 3, bucket: 1, useCase: 1 },
]);
Object.assign(stacks, {
  series: [{ ...series, name: 'sql' }],
  useCases: ['GET /a', 'GET /b'],
  executions: [
    [0, 0, 4],
    [0, 1, 1],
    [1, 1, 3],
  ],
});
const whole = [
  { kind: 'sql', useCase: 'GET /a', text: 'select a', millis: 12 },
  { kind: 'sql', useCase: 'GET /b', text: 'select b' },
];
const outcalls = (selection) =>
  outcallsIn(stacks, selection, whole).map((one) => [one.text, one.calls, one.callsEach, one.millis, one.line]);

test('a statement adds up its lines and names the busiest, and one that was not timed has no time', () => {
  assert.deepEqual(outcalls({}), [
    ['select b', 3, 1, undefined, 9],
    ['select a', 10, 2, 12, 7],
  ]);
});

test('statements follow the range and the use case, and are of all threads', () => {
  assert.deepEqual(outcalls({ from: 1, useCase: 0 }), [['select a', 2, 2, 4, 9]]);
  assert.deepEqual(outcalls({ thread: 1 }), outcalls({}));
});

test('use cases follow the range, and a partial one stays listed', () => {
  assert.deepEqual(useCasesIn(stacks, series, { until: 1 }, []), [{ name: 'GET /a', total: 8e6, count: 4 }]);
  assert.equal(useCasesIn(stacks, series, { until: 1 }, ['GET /b']).length, 2);
});
