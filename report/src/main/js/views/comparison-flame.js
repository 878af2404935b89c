// The differential flame graph. Only what the statistics found has colour; all other differences may be noise.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { weighSides } from 'sonde/data/comparison.js';
import { shareOf } from 'sonde/data/flame-tree.js';
import { indexIn, optionOf } from 'sonde/data/selection.js';
import { useStacks } from 'sonde/data/stacks.js';
import { weigh } from 'sonde/data/weights.js';
import { number, percent } from 'sonde/format.js';
import { Flame, PLAIN } from 'sonde/parts/flame.js';
import { Choice } from 'sonde/parts/layout.js';
import { Lacking, Loading } from 'sonde/parts/states.js';
import { HUES } from 'sonde/theme.js';

/** @import { Stacks } from 'sonde/data/stacks.js' */
/** @import { Colouring, Ink } from 'sonde/parts/flame.js' */
/** @import { Route } from 'sonde/route.js' */
/** @import { Change, ComparisonDoc } from 'sonde/views/comparison.js' */

const SLOWER = { name: 'significantly slower', hue: HUES.red, strength: 1, finding: true };
const FASTER = { name: 'significantly faster', hue: HUES.blue, strength: 0.85, finding: true };
const UNCHANGED = { ...PLAIN, name: 'no significant change' };
const REMOVED = { name: 'sampled only before', hue: HUES.grey, strength: 0.15, dashed: true };
const REMOVED_FASTER = { ...FASTER, dashed: true };

/** @param {{ doc: ComparisonDoc, changes: Change[], packed: string, route: Route }} props */
export function ComparisonFlame({ doc, changes, packed, route }) {
  const stacks = useStacks(packed);
  const useCase = indexIn(stacks?.useCases ?? [], route.get('useCase'));
  const graph = useMemo(
    () =>
      stacks && {
        stacks,
        sides: weighSides(stacks, changes, useCase),
        measured: stacks.series.map((series) => weigh(stacks, series, { useCase })),
        colouring: colour(changes, stacks, useCase),
      },
    [changes, stacks, useCase],
  );
  if (!stacks || !graph) {
    return h(Loading, null);
  }
  if (useCase < 0 && route.get('useCase')) {
    return h(Lacking, { title: `These profiles have no samples of the use case “${route.get('useCase')}”.`, route });
  }
  const options = stacks.useCases
    .map((name) => /** @type {[string, string]} */ ([optionOf(name), optionOf(name)]))
    .sort();
  return h(
    Flame,
    {
      ...graph,
      sideNames: ['before', 'after'],
      route,
      describe(box, root) {
        if (box === root) {
          return `${graph.measured.map(({ samples }) => number(samples)).join(' → ')} samples`;
        }
        const [before, after] = graph.measured.map((side) => percent(shareOf(box, side)));
        return `${before} of the ${doc.event} before, ${after} after`;
      },
    },
    stacks.useCases.some(Boolean) &&
      h(Choice, {
        label: 'Use case',
        id: 'useCase',
        value: useCase < 0 ? '' : route.get('useCase'),
        options: [['', 'All'], ...options],
        onChange: (value) => route.go({ useCase: value }),
      }),
  );
}

/**
 * @param {Change[]} changes
 * @param {Stacks} stacks
 * @param {number} useCase
 * @returns {Colouring}
 */
function colour(changes, stacks, useCase) {
  /** @type {Map<string, Ink>} */
  const inks = new Map();
  for (const one of changes.toReversed()) {
    if (one.inMethods && (useCase < 0 || one.useCase === stacks.useCases[useCase])) {
      [one.method, ...one.through].forEach((method) => inks.set(method, one.change > 0 ? SLOWER : FASTER));
    }
  }
  return {
    legend: [SLOWER, FASTER, UNCHANGED, REMOVED],
    inkOf({ method, values: [before, after] }) {
      const ink = inks.get(stacks.methods[method].name);
      // A method that changed may also be called from places where it went the other way.
      const agrees = ink === (after > before ? SLOWER : FASTER);
      if (after === 0) {
        return agrees ? REMOVED_FASTER : REMOVED;
      }
      return ink && agrees ? ink : UNCHANGED;
    },
  };
}
