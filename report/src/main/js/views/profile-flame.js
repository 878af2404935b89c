// A profile's flame graph, coloured by package or by frame type.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { packageGroups } from 'sonde/data/packages.js';
import { weigh } from 'sonde/data/weights.js';
import { amount, percent } from 'sonde/format.js';
import { Flame, PLAIN } from 'sonde/parts/flame.js';
import { Choice } from 'sonde/parts/layout.js';
import { HUES } from 'sonde/theme.js';

/** @import { Colouring, Ink } from 'sonde/parts/flame.js' */
/** @import { Route } from 'sonde/route.js' */
/** @import { Slice } from 'sonde/views/profile.js' */

/** Purple is kept for what a search matches. */
const PACKAGE_HUES = [HUES.orange, HUES.sky, HUES.green, HUES.yellow, HUES.red, HUES.blue];
/** Beside the application's packages, which are warm and strong, the others are cool and pale. */
const YOUR_HUES = [HUES.orange, HUES.red, HUES.yellow];
const PALE_HUES = [HUES.sky, HUES.green, HUES.blue];

/** @type {Record<string, Ink>} */
const TYPES = {
  interpreted: { name: 'interpreted', hue: HUES.yellow, strength: 0.9 },
  c1: { name: 'compiled by C1', hue: HUES.orange, strength: 0.8 },
  compiled: { name: 'compiled', hue: HUES.green, strength: 0.7 },
  inlined: { name: 'inlined', hue: HUES.sky, strength: 0.8 },
  java: { name: 'Java', hue: HUES.blue, strength: 0.55 },
  native: { name: 'native', hue: HUES.grey, strength: 0.6 },
  kernel: { name: 'kernel', hue: HUES.red, strength: 0.8 },
};

/** @param {{ slice: Slice, route: Route }} props */
export function ProfileFlame({ slice, route }) {
  const { stacks, series, weights } = slice;
  const colour = route.get('colour') === 'type' ? 'type' : '';
  const sides = useMemo(() => [weights], [weights]);
  const colouring = useMemo(() => (colour ? byType(stacks) : byPackage(stacks, series)), [stacks, series, colour]);
  return h(
    'section',
    { class: 'card' },
    h(
      Flame,
      {
        stacks,
        sides,
        route,
        colouring,
        describe: (box, root) =>
          `${percent(box.width / root.width)} · ${amount(box.width, series.unit === 'count' ? series.name : series.unit)}`,
        methodLink: (method) => route.link({ tab: 'methods', method, show: null }),
      },
      h(Choice, {
        label: 'Colour',
        id: 'colour',
        value: colour,
        options: [
          ['', 'by package'],
          ['type', 'by frame type'],
        ],
        onChange: (value) => route.go({ colour: value }),
      }),
    ),
  );
}

/**
 * The hues are given by the whole event, so packages keep them whatever the filters.
 * @param {Slice['stacks']} stacks
 * @param {Slice['series']} series
 * @returns {Colouring}
 */
function byPackage(stacks, series) {
  const platform = {
    jdk: { ...PLAIN, name: 'JDK' },
    native: { name: series.exact ? 'called' : 'native', hue: HUES.grey, strength: 0.8 },
  };
  const other = { name: 'other packages', hue: HUES.sky, strength: 0.2 };
  const yourOther = { name: 'your other code', hue: HUES.orange, strength: 0.7 };
  /** @type {Ink[]} */
  const inks = stacks.methods.map(({ origin }) => (origin === 'jdk' || origin === 'native' ? platform[origin] : other));
  const groups = packageGroups(stacks, weigh(stacks, series, {}));
  const ownCount = groups.filter(({ yours }) => yours).length;
  const [hues, strength] = ownCount > 0 ? [PALE_HUES, 0.45] : [PACKAGE_HUES, 0.8];
  const named = groups.map(({ name, members, yours }, rank) => {
    const hue = yours ? YOUR_HUES[rank] : hues[rank - ownCount];
    const own = yours ? { name: `your code: ${name}`, hue, strength: 1.15 } : { name, hue, strength };
    const ink = hue ? own : yours ? yourOther : other;
    members.forEach((method) => (inks[method] = ink));
    return ink;
  });
  return {
    legend: [...new Set([...named, other, ...Object.values(platform)])].filter((ink) => inks.includes(ink)),
    inkOf: (box) => inks[box.method],
  };
}

/**
 * A box takes the type that most of its cost ran as.
 * @param {Slice['stacks']} stacks
 * @returns {Colouring}
 */
function byType(stacks) {
  const present = new Set(stacks.type.subarray(1));
  return {
    legend: stacks.frameTypes.filter((_name, type) => present.has(type)).map((name) => TYPES[name] ?? PLAIN),
    inkOf: ({ byType: widths }) =>
      TYPES[stacks.frameTypes[widths.indexOf(widths.reduce((most, width) => Math.max(most, width), 0))]] ?? PLAIN,
  };
}
