// What `sonde diagnose` prints, with links to the evidence. All words and figures come from ProblemsDocument.java.
import { h } from 'preact';
import { evidenceLinks } from 'sonde/data/evidence.js';
import { unfollowed } from 'sonde/data/selection.js';
import { Command } from 'sonde/parts/command.js';
import { Bar, Card, Coverage, Finding, Statement } from 'sonde/parts/layout.js';
import { Located, SourceDialog } from 'sonde/parts/source.js';
import { Warnings } from 'sonde/parts/states.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { Document, Traceable } from 'sonde/data/evidence.js' */
/** @import { Route } from 'sonde/route.js' */

/**
 * @typedef {Traceable & { summary: string, stake: string, share: number, alsoIn: string[], remedy: string,
 *   command: string, acceptAs: string }} Problem
 */
/** @typedef {{ headline: string, problems: Problem[], accepted: Problem[], coverage: string[], warnings: string[] }} ProblemsDoc */

/** @param {{ doc: ProblemsDoc, route: Route, documents: Document[] }} props */
export function ProblemsView({ doc, route, documents }) {
  const linksOf = (/** @type {Problem} */ problem) =>
    evidenceLinks(problem, documents).map(([label, changes]) => h('a', { href: route.only(changes) }, label));
  const basis = doc.problems.length > 1 && 'The costliest problem comes first. A bar is its share of all the time.';
  return h(
    'div',
    { id: 'problems' },
    h(Finding, { basis }, doc.headline),
    h(Warnings, doc),
    h(Coverage, { text: unfollowed(route, ['useCase', 'thread', 'range']) }),
    doc.problems.map((problem, i) => h(OneProblem, { problem, rank: i + 1, links: linksOf(problem) })),
    doc.accepted.length > 0 &&
      h(
        Card,
        { title: 'Accepted as intended', id: 'accepted' },
        doc.accepted.map((one) => [h('p', null, one.summary), h('p', { class: 'links' }, linksOf(one))]),
      ),
    h(
      Card,
      { title: 'What was checked', id: 'checked' },
      doc.coverage.map((sentence) => h('p', null, sentence)),
    ),
    h(SourceDialog, null),
  );
}

/** @param {{ problem: Problem, rank: number, links: ComponentChildren[] }} props */
function OneProblem({ problem, rank, links }) {
  const { at, statement, evidence, alsoIn } = problem;
  /** @type {(label: string, name: string, content: ComponentChildren) => ComponentChildren} */
  const row = (label, name, content) => content && [h('dt', null, label), h('dd', { class: name }, content)];
  return h(
    Card,
    { title: `${rank}. ${problem.summary}`, id: `problem-${rank}` },
    h('div', { class: 'cost' }, h(Bar, { share: problem.share })),
    h(
      'dl',
      null,
      row('At', 'at', at && h(Located, { place: at })),
      row('Call', 'call', statement && h(Statement, { text: statement })),
      row('Why', 'why', evidence.length > 0 && evidence.map((sentence) => h('div', null, sentence))),
      row('At stake', 'stake', problem.stake),
      row('Also in', 'also', alsoIn.join(', ')),
      row('Fix', 'fix', problem.remedy),
      row('See', 'links', links.length > 0 && links),
      row('Accept as', 'accept', h('code', { title: 'Its line in sonde-accepted.txt' }, problem.acceptAs)),
    ),
    h(Command, { label: 'More in a terminal', text: problem.command, file: 'more.sh' }),
  );
}
