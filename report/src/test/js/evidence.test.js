import assert from 'node:assert/strict';
import test from 'node:test';
import { evidenceLinks } from 'sonde/data/evidence.js';

const phenomena = [
  { startSeconds: 1, endSeconds: 2 },
  { startSeconds: 10, endSeconds: 14 },
];
const documents = [
  { kind: 'problems', title: '2 profiles', content: {} },
  { kind: 'profile', title: 'a.jfr', content: { time: [] } },
  { kind: 'profile', title: 'b.sonde', content: { time: [{ useCase: 'GET /b' }], slow: [] } },
  { kind: 'layers', title: 'b.sonde', content: { explanation: { phenomena } } },
  { kind: 'patterns', title: 'b.sonde', content: { patterns: [{ form: 'x' }, { form: 'y' }] } },
];
const links = (fields) =>
  evidenceLinks({ useCase: 'GET /b', evidence: [], document: 'b.sonde', source: {}, ...fields }, documents).map(
    ([, changes]) => changes,
  );

test('a pattern leads to its place among the mined ones', () => {
  assert.deepEqual(links({ kind: 'pattern', evidence: ['y', 'It takes 9%.'] })[0], { doc: 4, pattern: 2 });
});

test('a tail leads to the slow executions of its use case', () => {
  const { doc, tab, useCase } = links({ kind: 'tail' })[0];
  assert.deepEqual([doc, tab, useCase], [2, 'slow', 'GET /b']);
});

test('a stretch is shown with its surroundings in the layers, and alone in the profile', () => {
  const [layers, flame] = links({ kind: 'slow-stretch', source: { event: 'wall', ...phenomena[1] } });
  assert.deepEqual(layers, { doc: 3, phenomenon: 1, from: 8, until: 16 });
  assert.deepEqual([flame.doc, flame.event, flame.from, flame.until], [2, 'wall', 10, 14]);
});

test('no link leads to a view that the file lacks, or to that of another file', () => {
  assert.deepEqual(
    links({ kind: 'gc-pressure', document: 'a.jfr' }).map(({ doc, tab, useCase }) => [doc, tab, useCase]),
    [[1, 'flame', null]],
  );
});
