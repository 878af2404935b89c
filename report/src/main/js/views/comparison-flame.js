// The differential flame graph. Only what the statistics found has colour; all other differences may be noise.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { useStacks } from 'sonde/data/stacks.js';
import { totalsBy, weigh } from 'sonde/data/weights.js';
import { percent } from 'sonde/format.js';
import { Flame, PLAIN } from 'sonde/parts/flame.js';
import { Choice } from 'sonde/parts/layout.js';
import { Loading } from 'sonde/parts/states.js';
import { HUES } from 'sonde/theme.js';
import { optionOf } from 'sonde/views/profile-filters.js';

/** @import { Stacks } from 'sonde/data/stacks.js' */
/** @import { Colouring, Ink } from 'sonde/parts/flame.js' */
/** @import { Route } from 'sonde/route.js' */
/** @import { ComparisonDoc } from 'sonde/views/comparison.js' */

const SLOWER = { name: 'significantly slower', hue: HUES.red, strength: 1, finding: true };
const FASTER = { name: 'significantly faster', hue: HUES.blue, strength: 0.85, finding: true };
const UNCHANGED = { ...PLAIN, name: 'no significant change' };
const REMOVED = { name: 'sampled only before', hue: HUES.grey, strength: 0.15, dashed: true };
const REMOVED_FASTER = { ...FASTER, dashed: true };

/** @param {{ doc: ComparisonDoc, packed: string, route: Route }} props */
export function ComparisonFlame({ doc, packed, route }) {
  const stacks = useStacks(packed);
  const useCase = stacks?.useCases.findIndex((name) => optionOf(name) === route.get('useCase')) ?? -1;
  const sides = useMemo(() => stacks && weighSides(doc, stacks, useCase), [doc, stacks, useCase]);
  const colouring = useMemo(() => stacks && colour(doc, stacks, useCase), [doc, stacks, useCase]);
  if (!stacks || !sides || !colouring) {
    return h(Loading, null);
  }
  const options = doc.useCases.map(
    (one) => /** @type {[string, string]} */ ([optionOf(one.useCase), optionOf(one.useCase)]),
  );
  return h(
    Flame,
    {
      stacks,
      sides,
      sideNames: ['before', 'after'],
      route,
      colouring,
      describe: ({ values }, root) =>
        `${percent(values[0] / root.values[0])} before → ${percent(values[1] / root.values[0])} after`,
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
 * Both sides in shares of the cost before. Each use case keeps its share from before and grows by the changes found in
 * it, so that run length, traffic mix and the machine's speed widen no frame.
 * @param {ComparisonDoc} doc
 * @param {Stacks} stacks
 * @param {number} useCase
 */
function weighSides(doc, stacks, useCase) {
  const totals = stacks.series.map((series) => totalsBy(series, 'useCase', stacks.useCases.length));
  const sums = totals.map((side) => side.reduce((all, one) => all + one, 0));
  return stacks.series.map((series, side) => {
    const scale = stacks.useCases.map((name, index) => {
      const found = [...doc.regressions, ...doc.improvements].filter(
        (one) => side === 1 && one.useCase === name && one.place !== 'gc',
      );
      const share = totals[0][index] / sums[0] + found.reduce((all, one) => all + one.impact, 0);
      return totals[0][index] > 0 && share > 0 ? share / totals[side][index] : 1 / sums[side];
    });
    return weigh(stacks, series, { useCase, scale });
  });
}

/**
 * @param {ComparisonDoc} doc
 * @param {Stacks} stacks
 * @param {number} useCase
 * @returns {Colouring}
 */
function colour(doc, stacks, useCase) {
  /** @type {Map<string, Ink>} */
  const inks = new Map();
  for (const one of [...doc.improvements, ...doc.regressions]) {
    if (useCase < 0 || one.useCase === stacks.useCases[useCase]) {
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
