// A mean slow request against a mean fast one, as one flame graph.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { useStacks } from 'sonde/data/stacks.js';
import { weigh } from 'sonde/data/weights.js';
import { amount } from 'sonde/format.js';
import { Flame, PLAIN } from 'sonde/parts/flame.js';
import { Card } from 'sonde/parts/layout.js';
import { Empty, Loading } from 'sonde/parts/states.js';
import { HUES } from 'sonde/theme.js';

/** @import { Route } from 'sonde/route.js' */
/** @import { SearchDoc } from 'sonde/views/search.js' */

const BOTTLENECK = { name: 'bottleneck', hue: HUES.red, strength: 1, finding: true };
const MORE_IN_SLOW = { name: 'at least twice the cost when slow', hue: HUES.orange, strength: 0.45 };
const MORE_IN_FAST = { name: 'at least twice when fast', hue: HUES.sky, strength: 0.7 };
const ALIKE = { ...PLAIN, name: 'alike in both' };

/** @param {{ doc: SearchDoc, route: Route }} props */
export function SearchFlame({ doc, route }) {
  return h(
    Card,
    {
      title: 'Slow against fast',
      note: 'A frame is as wide as its mean cost in a slow request and in a fast one together.',
    },
    doc.stacks
      ? h(Graph, { doc, packed: doc.stacks, route })
      : h(
          Empty,
          { title: 'The stacks were not found.' },
          'They are in stacks.sonde, which belongs beside result.json.',
        ),
  );
}

/** @param {{ doc: SearchDoc, packed: string, route: Route }} props */
function Graph({ doc, packed, route }) {
  const stacks = useStacks(packed);
  const sides = useMemo(() => stacks?.series.map((series) => weigh(stacks, series, {})), [stacks]);
  const colouring = useMemo(() => {
    const named = new Set(doc.bottlenecks.map(({ method }) => method));
    return {
      legend: [BOTTLENECK, MORE_IN_SLOW, MORE_IN_FAST, ALIKE],
      inkOf(/** @type {import('sonde/data/flame-tree.js').Box} */ { method, values: [slow, fast] }) {
        if (slow >= 2 * fast) {
          return named.has(stacks?.methods[method].name ?? '') ? BOTTLENECK : MORE_IN_SLOW;
        }
        return fast >= 2 * slow ? MORE_IN_FAST : ALIKE;
      },
    };
  }, [doc, stacks]);
  if (!stacks || !sides) {
    return h(Loading, null);
  }
  const { unit } = stacks.series[0];
  return h(Flame, {
    stacks,
    sides,
    sideNames: ['of slow', 'of fast'],
    route,
    colouring,
    describe: ({ values: [slow, fast] }) => `${amount(slow, unit)} slow · ${amount(fast, unit)} fast`,
  });
}
