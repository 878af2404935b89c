// One method: who calls it, what it calls, and its source lines with their cost.
import { h } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { neighbours } from 'sonde/data/methods.js';
import { callsIn, fits, linesOf } from 'sonde/data/source.js';
import { brief } from 'sonde/data/statement.js';
import { amount, percent } from 'sonde/format.js';
import { showing } from 'sonde/parts/flame.js';
import { Bar, MethodName } from 'sonde/parts/layout.js';
import { Misfit, sourceOf } from 'sonde/parts/source.js';

/** @import { Route } from 'sonde/route.js' */
/** @import { ProfileDoc, Slice } from 'sonde/views/profile.js' */

const MAX_NEIGHBOURS = 10;
const CONTEXT_LINES = 3;

/** @param {{ doc: ProfileDoc, slice: Slice, method: number, route: Route }} props */
export function ProfileMethod({ doc, slice, method, route }) {
  const { stacks, series, weights, costs } = slice;
  const found = useMemo(() => neighbours(stacks, weights, method), [stacks, weights, method]);
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => card.current?.scrollIntoView({ block: 'nearest' }), []);
  const { name } = stacks.methods[method];
  const source = sourceOf(doc, name);
  const fitting = useMemo(
    () =>
      source &&
      fits(
        linesOf(source.text),
        callsIn(stacks, (other) => other === method),
      ),
    [stacks, source, method],
  );
  const whole = costs.inclusive[method];
  const cost = (/** @type {number} */ value) => amount(value, series.unit);

  const list = (/** @type {string} */ title, /** @type {Map<number, number>} */ byMethod) => [
    h('h3', null, title),
    byMethod.size === 0 && h('p', { class: 'note' }, 'None in these samples.'),
    h(
      'table',
      { id: title.toLowerCase(), class: 'plain' },
      [...byMethod]
        .sort((a, b) => b[1] - a[1])
        .slice(0, MAX_NEIGHBOURS)
        .map(([other, value]) => {
          const { name: otherName, label } = stacks.methods[other];
          return h(
            'tr',
            null,
            h('td', { class: 'figure cost' }, cost(value), h(Bar, { share: value / whole })),
            h(
              'td',
              null,
              h('a', { class: 'method', title: otherName, href: route.link({ method: otherName }) }, label),
            ),
          );
        }),
    ),
    byMethod.size > MAX_NEIGHBOURS && h('p', { class: 'note' }, `and ${byMethod.size - MAX_NEIGHBOURS} more`),
  ];
  return h(
    'section',
    { class: 'card aside', id: 'method', ref: card },
    h('a', { class: 'close', href: route.link({ method: null }), 'aria-label': 'Close the method' }, '×'),
    h('h2', null, h(MethodName, { name })),
    brief(name) !== name && h('p', { class: 'method' }, name),
    h(
      'p',
      { class: 'note' },
      `${cost(costs.self[method])} self, ${cost(whole)} inclusive (${percent(whole / weights.inclusive[0])}). `,
      h('a', { id: 'show-in-flame', href: route.link(showing(name)) }, 'Show in the flame graph'),
    ),
    list('Callers', found.callers),
    list('Callees', found.callees),
    found.lines.size > 0 &&
      h(Lines, { found, whole, cost, source, fitting, link: (line) => route.link({ source: name, line }) }),
  );
}

/**
 * @param {{ found: ReturnType<typeof neighbours>, whole: number, cost: (value: number) => string,
 *   source?: { path: string, text: string }, fitting?: boolean, link: (line: number) => string }} props
 */
function Lines({ found, whole, cost, source, fitting, link }) {
  const text = source && fitting ? linesOf(source.text) : [];
  const numbers = new Set(found.lines.keys());
  for (const line of found.lines.keys()) {
    for (let near = Math.max(1, line - CONTEXT_LINES); near <= Math.min(text.length, line + CONTEXT_LINES); near++) {
      numbers.add(near);
    }
  }
  const sorted = [...numbers].sort((a, b) => a - b);
  const indent = Math.min(...sorted.map((line) => text[line - 1]?.search(/\S/) ?? -1).filter((column) => column >= 0));
  const rows = sorted.map((line, i) => {
    const [inclusive, self] = [found.lines.get(line) ?? 0, found.selfByLine.get(line) ?? 0];
    return h(
      'tr',
      {
        class: i > 0 && fitting && line > sorted[i - 1] + 1 ? 'gap' : '',
        style: { '--heat': `${(45 * inclusive) / whole}%` },
      },
      h('td', { class: 'figure' }, self > 0 && cost(self)),
      h('td', { class: 'figure' }, inclusive > 0 && cost(inclusive)),
      h('td', { class: 'figure line' }, fitting ? h('a', { href: link(line) }, line) : line),
      h('td', { class: 'code' }, text[line - 1]?.slice(indent)),
    );
  });
  const headings = ['Self', 'Inclusive', 'Line'].map((label) => h('th', { class: 'figure' }, label));
  return [
    h('h3', null, source ? source.path : 'Lines'),
    source && !fitting && h(Misfit, { source }),
    h(
      'div',
      { class: 'scrolls', tabIndex: 0 },
      h(
        'table',
        { id: 'source', class: 'source' },
        h('thead', null, h('tr', null, headings, h('td', null))),
        h('tbody', null, rows),
      ),
    ),
    fitting &&
      h('p', { class: 'note' }, 'The JIT can charge optimised code to a nearby line, such as the one after a loop.'),
    !source &&
      h('p', { class: 'note' }, 'To see the code, give ', h('code', null, '--sources'), ' its folder or source jar.'),
  ];
}
