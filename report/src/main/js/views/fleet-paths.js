// The model of one use case: its likeliest paths, the steps that go together, and every step's probability.
import { h } from 'preact';
import { number, percent, shortName } from 'sonde/format.js';
import { Bar, Card, Finding, MethodName } from 'sonde/parts/layout.js';
import { Warnings } from 'sonde/parts/states.js';
import { table, withInterval } from 'sonde/parts/table.js';

/**
 * @typedef {object} UsageDoc
 * @property {string} useCase
 * @property {string} headline
 * @property {string[]} warnings
 * @property {{ method: string, probability: number, low?: number, high?: number, calls: number, callers: { method: string, share: number }[] }[]} steps
 * @property {{ first: string, then: string, probability: number, low?: number, high?: number, reverse: number, nested: boolean }[]} together
 * @property {{ steps: string[], probability: number }[]} paths
 */

/** @param {{ doc: UsageDoc }} props */
export function FleetPaths({ doc }) {
  const name = h('span', { class: 'method' }, shortName(doc.useCase));
  const way = (/** @type {string[]} */ steps) =>
    steps.length === 0 ? 'none of these steps' : h('span', { class: 'method' }, steps.map(shortName).join(' → '));
  return [
    h(
      Finding,
      { basis: `${doc.headline}. Intervals are 95%, from the variation between instances.` },
      doc.paths.length > 0
        ? ['The likeliest path through ', name, ` is taken by ${percent(doc.paths[0].probability)} of its executions.`]
        : ['The executions of ', name, ' do not differ in the code that slices have held.'],
    ),
    h(Warnings, doc),
    doc.paths.length > 0 &&
      h(
        Card,
        {
          title: 'Paths',
          note: 'Rebuilt from pairs of steps and from stacks. Steps that every execution takes are left out.',
        },
        table('paths', doc.paths, [
          ['Probability', ({ probability }) => [percent(probability), h(Bar, { share: probability })], 'figure share'],
          ['Steps', ({ steps }) => way(steps)],
        ]),
      ),
    doc.together.length > 0 &&
      h(
        Card,
        { title: 'Steps that depend on each other' },
        table('together', doc.together, [
          ['First', ({ first }) => way([first])],
          [
            'Second',
            ({ then, nested }) => [way([then]), nested && h('div', { class: 'note' }, 'called beneath the first')],
          ],
          ['Second, given the first', (one) => withInterval(percent, one.probability, one.low, one.high), 'figure'],
          ['First, given the second', ({ reverse }) => percent(reverse), 'figure'],
        ]),
      ),
    h(
      Card,
      { title: 'Steps' },
      table('steps', doc.steps, [
        ['Method', ({ method }) => h(MethodName, { name: method })],
        [
          'Called from',
          ({ callers }) =>
            callers.map((one) => h('div', { class: 'note' }, `${shortName(one.method)} (${percent(one.share)})`)),
        ],
        ['Probability', (one) => withInterval(percent, one.probability, one.low, one.high), 'figure'],
        ['Calls in an execution', ({ calls }) => number(calls), 'figure'],
      ]),
    ),
  ];
}
