import assert from 'node:assert/strict';
import test from 'node:test';
import { readSelection, selectionWords, unfollowed } from 'sonde/data/selection.js';

const stacks = {
  threads: ['main', 'worker'],
  useCases: ['', 'GET /a'],
  buckets: 100,
  bucketSeconds: 0.16,
  series: [{ name: 'cpu', node: [1] }],
};
const route = (query) => ({ get: (name) => new URLSearchParams(query).get(name) ?? '' });

test('a range widens to whole buckets, and the words give the range that the figures cover', () => {
  const selection = readSelection(stacks, route('from=0.5&until=1.12&thread=worker&useCase=(none)'));
  assert.deepEqual([selection.from, selection.until, selection.lacking], [3, 7, '']);
  assert.equal(
    selectionWords(stacks, selection).replaceAll('\u00a0', ' '),
    'Only use case (none), thread worker, from 0.48 s, until 1.12 s.',
  );
});

test('what the profile lacks is named, and does not pass for everything', () => {
  const lacking = (query, of = stacks) => readSelection(of, route(query)).lacking;
  assert.equal(lacking(''), '');
  assert.equal(lacking('useCase=GET /b'), 'This profile has no use case “GET /b”.');
  assert.equal(lacking('thread=other'), 'This profile has no thread “other”.');
  assert.equal(lacking('event=sql'), 'This profile has no event “sql”.');
  assert.match(lacking('until=2', { ...stacks, buckets: 0 }), /does not say when/);
});

test('a panel names only those parts of the selection that are made and that it cannot follow', () => {
  assert.equal(unfollowed(route('useCase=a'), ['thread', 'range']), '');
  assert.equal(
    unfollowed(route('useCase=a&thread=b&until=2'), ['thread', 'range']),
    'These figures cover all threads and the whole recording, whatever is selected.',
  );
});
