// A flame graph with its search, inversion, legend and line of detail. Each view says how boxes look and what they mean.
import { h } from 'preact';
import { useContext, useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { FlameTree, pathOf } from 'sonde/data/flame-tree.js';
import { matchedCost, matching, only } from 'sonde/data/weights.js';
import { percent, shortName } from 'sonde/format.js';
import { FlameGraph } from 'sonde/parts/flame-graph.js';
import { MethodName, valueOf } from 'sonde/parts/layout.js';
import { Empty } from 'sonde/parts/states.js';
import { HUES, ThemeContext, tint } from 'sonde/theme.js';

/** @import { Box } from 'sonde/data/flame-tree.js' */
/** @import { Stacks } from 'sonde/data/stacks.js' */
/** @import { Weights } from 'sonde/data/weights.js' */
/** @import { Route } from 'sonde/route.js' */

/** @typedef {{ name: string, hue: string, strength: number, dashed?: boolean, finding?: boolean }} Ink one entry of the legend */
/** @typedef {{ legend: Ink[], inkOf: (box: Box) => Ink }} Colouring */

/** @type {Ink} */
export const PLAIN = { name: '', hue: HUES.grey, strength: 0.35 };
const MATCHED = { name: 'matches the search', hue: HUES.purple, strength: 1.3 };

/**
 * @typedef {object} Props
 * @property {Stacks} stacks
 * @property {Weights[]} sides
 * @property {Weights[]} [measured] what the figures come from, where the sides are scaled for drawing
 * @property {string[]} [sideNames]
 * @property {Route} route
 * @property {Colouring} colouring
 * @property {(box: Box, root: Box) => string} describe
 * @property {(name: string) => string} [methodLink]
 * @property {import('preact').ComponentChildren} [children] further controls
 */

/** @param {Props} props */
export function Flame({
  stacks,
  sides,
  measured = sides,
  sideNames = [''],
  route,
  colouring,
  describe,
  methodLink,
  children,
}) {
  const theme = useContext(ThemeContext);
  const inverted = route.get('inverted') === '1';
  const [query, sought, path] = [route.get('find'), route.get('show'), route.get('zoom')];
  const tree = useMemo(() => new FlameTree(stacks, sides, inverted), [stacks, sides, inverted]);
  const zoomed = useMemo(() => tree.find(path), [tree, path]);
  const matches = useMemo(() => only(stacks, sought) ?? matching(stacks, query), [stacks, sought, query]);
  const matched = useMemo(
    () => matches && measured.map((side) => matchedCost(stacks, side, matches) / side.inclusive[0]),
    [stacks, measured, matches],
  );
  const [mark, setMark] = useState(/** @type {{ tree: FlameTree, box: Box } | null} */ (null));
  const marked = mark?.tree === tree ? mark.box : null;
  const look = useMemo(() => {
    /** @type {Map<Ink, string[]>} plain, passed over by a search, and matched */
    const fills = new Map();
    return (/** @type {Box} */ box) => {
      const ink = box.method < 0 ? PLAIN : colouring.inkOf(box);
      if (!fills.has(ink)) {
        fills.set(ink, [
          tint(ink.hue, ink.strength, theme),
          tint(ink.hue, ink.strength / 4, theme),
          tint(MATCHED.hue, MATCHED.strength, theme),
        ]);
      }
      const fill = fills.get(ink)?.[matches ? 1 + (matches[box.method] ?? 0) : 0] ?? '';
      return { fill, label: stacks.methods[box.method]?.label ?? 'all', dashed: ink.dashed };
    };
  }, [stacks, colouring, matches, theme]);
  const notable = useMemo(
    () => (/** @type {Box} */ box) =>
      box.method >= 0 && Boolean(matches ? matches[box.method] : colouring.inkOf(box).finding),
    [colouring, matches],
  );
  const folded = !route.has('unfolded');
  const part = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    // A search that was not typed came from a link, which should end at the graph.
    if ((sought || query) && document.activeElement?.id !== 'find') {
      part.current?.scrollIntoView({ block: 'nearest' });
    }
  }, [sought, query]);
  useEffect(() => {
    addEventListener('keydown', focusSearch);
    return () => removeEventListener('keydown', focusSearch);
  }, []);

  const shown = marked ?? zoomed;
  const name = stacks.methods[shown.method]?.name;
  return h(
    'div',
    { class: 'flame-part', ref: part },
    h(
      'div',
      { class: 'controls' },
      h(SearchBox, { route }),
      children,
      h(
        'button',
        {
          id: 'invert',
          'aria-pressed': inverted,
          onClick: () => route.go({ inverted: inverted ? null : 1, zoom: null }),
        },
        'Invert',
      ),
      h(
        'button',
        { id: 'fold', 'aria-pressed': folded, onClick: () => route.go({ unfolded: folded ? 1 : null }) },
        'Fold chains',
      ),
      h(
        'button',
        { id: 'reset', disabled: zoomed === tree.root, onClick: () => route.go({ zoom: null }) },
        'Reset zoom',
      ),
      sought &&
        h(
          'button',
          {
            id: 'shown',
            'aria-pressed': true,
            'aria-label': `Stop showing ${sought}`,
            onClick: () => route.go({ show: null }),
          },
          `${shortName(sought)} ×`,
        ),
      h(
        'span',
        { id: 'matched', class: 'note', role: 'status' },
        matched && `Matched: ${matched.map((share, side) => `${percent(share)} ${sideNames[side]}`.trim()).join(', ')}`,
      ),
    ),
    tree.root.width === 0
      ? h(Empty, { title: 'No samples match.' }, 'Widen the filters or the time range.')
      : [
          h(Legend, {
            inks: matches ? [sought ? { ...MATCHED, name: shortName(sought) } : MATCHED] : colouring.legend,
          }),
          h(
            'p',
            { id: 'detail', class: 'detail', role: 'status' },
            h('span', { class: 'figures' }, describe(shown, tree.root)),
            name === undefined ? 'all stacks' : h(MethodName, { name, href: methodLink?.(name) }),
          ),
          h(FlameGraph, {
            tree,
            zoomed,
            marked,
            look,
            notable,
            folded,
            onMark: (box) => box !== marked && setMark(box && { tree, box }),
            onZoom: (box, unfold) => route.go({ zoom: pathOf(box), ...(unfold && { unfolded: 1 }) }),
          }),
          h(
            'p',
            { class: 'note hint' },
            `${inverted ? 'Leaves are at the top, their callers' : 'Callers are at the top, their callees'} beneath. `,
            'Click or Enter zooms or opens a fold, arrow keys move, Escape resets, and / searches.',
          ),
        ],
  );
}

/**
 * The changes to a URL that mark exactly one method in a flame graph, until the reader leaves it.
 * @param {string} method
 */
export const showing = (method) => ({ tab: 'flame', show: method, find: null, zoom: null });

/** @param {KeyboardEvent} event */
function focusSearch(event) {
  if (event.key === '/' && !(event.target instanceof HTMLInputElement)) {
    event.preventDefault();
    document.getElementById('find')?.focus();
  }
}

/** @param {{ route: Route }} props */
export function SearchBox({ route }) {
  return h('input', {
    id: 'find',
    type: 'search',
    placeholder: 'Search methods (a|b for either)',
    'aria-label': 'Search methods',
    value: route.get('find'),
    onInput: (/** @type {Event} */ event) => route.amend({ find: valueOf(event), show: null }),
  });
}

/** @param {{ inks: Ink[] }} props */
function Legend({ inks }) {
  const theme = useContext(ThemeContext);
  return h(
    'ul',
    { class: 'legend', 'aria-label': 'Colours' },
    inks.map(({ name, hue, strength, dashed }) =>
      h(
        'li',
        null,
        h('span', { class: dashed ? 'dashed' : '', style: { background: tint(hue, strength, theme) } }),
        name,
      ),
    ),
  );
}
