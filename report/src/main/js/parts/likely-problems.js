// The loops of statements or calls, and the slow ones, that a search or a fleet shows. LikelyProblem.java words them.
import { h } from 'preact';
import { Card, Statement } from 'sonde/parts/layout.js';
import { SourceLink } from 'sonde/parts/source.js';
import { table } from 'sonde/parts/table.js';

/** @typedef {{ sentence: string, at?: import('sonde/parts/source.js').Place, statement: string, remedy: string }} LikelyProblem */

/** @param {{ problems: LikelyProblem[] }} props */
export function LikelyProblems({ problems }) {
  return (
    problems.length > 0 &&
    h(
      Card,
      {
        title: 'Likely problems',
        note: 'These rest on counts and times. sonde diagnose also compares parameters, and tells batches from loops.',
      },
      table('likely', problems, [
        [
          'Problem and fix',
          ({ sentence, at, statement, remedy }) => [
            h('div', { class: 'sentence' }, sentence),
            h(Statement, { text: statement }),
            h('div', null, h('span', { class: 'fix' }, remedy), ' ', at && h(SourceLink, { place: at })),
          ],
        ],
      ]),
    )
  );
}
