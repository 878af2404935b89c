// The sortable table of a profile's methods.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { limitsTime } from 'sonde/data/selection.js';
import { matching } from 'sonde/data/weights.js';
import { amount, number, percent, plural } from 'sonde/format.js';
import { SearchBox } from 'sonde/parts/flame.js';
import { Bar, MethodName } from 'sonde/parts/layout.js';
import { Empty } from 'sonde/parts/states.js';
import { ProfileMethod } from 'sonde/views/profile-method.js';

/** @import { Route } from 'sonde/route.js' */
/** @import { ProfileDoc, Slice } from 'sonde/views/profile.js' */

const PAGE = 100;

/**
 * Null where calls were not counted, or cannot be told apart by the selected thread or time.
 * @param {Slice} slice
 */
function callsOf({ stacks, selection }) {
  if (stacks.calls.length === 0 || selection.thread >= 0 || limitsTime(selection)) {
    return null;
  }
  const calls = new Float64Array(stacks.methods.length);
  for (const [method, useCase, count] of stacks.calls) {
    calls[method] += selection.useCase < 0 || selection.useCase === useCase ? count : 0;
  }
  return calls;
}

/** @param {{ doc: ProfileDoc, slice: Slice, route: Route }} props */
export function ProfileMethods({ doc, slice, route }) {
  const { stacks, series, costs, weights } = slice;
  const calls = useMemo(() => callsOf(slice), [slice]);
  const [query, sort, reversed] = [route.get('find'), route.get('sort') || 'own', route.has('reversed')];
  const rows = useMemo(() => {
    const matches = matching(stacks, query);
    const column = { self: costs.self, inclusive: costs.inclusive, calls }[sort] ?? costs.own;
    const byName = (/** @type {number} */ a, /** @type {number} */ b) =>
      stacks.methods[a].name < stacks.methods[b].name ? -1 : 1;
    const sorted = [...stacks.methods.keys()]
      .filter((method) => (costs.inclusive[method] > 0 || calls?.[method]) && (!matches || matches[method]))
      .sort(
        sort === 'method'
          ? byName
          : (a, b) => column[b] - column[a] || costs.self[b] - costs.self[a] || costs.inclusive[b] - costs.inclusive[a],
      );
    return reversed ? sorted.reverse() : sorted;
  }, [stacks, costs, calls, query, sort, reversed]);
  const shown = Math.max(PAGE, Number(route.get('rows')) || 0);
  const chosen = stacks.methods.findIndex(({ name }) => name === route.get('method'));

  const heading = (/** @type {string} */ column, /** @type {string} */ label) => {
    const direction = (column === 'method') === reversed ? 'descending' : 'ascending';
    const href = route.link({ sort: column, reversed: column === sort && !reversed ? 1 : null });
    return h(
      'th',
      { class: column === 'method' ? '' : 'figure', 'aria-sort': column === sort ? direction : undefined },
      h('a', { id: `sort-${column}`, href }, label),
    );
  };
  const cost = (/** @type {number} */ value) => h(CostCell, { value, total: weights.inclusive[0], unit: series.unit });
  const table = h(
    'table',
    { id: 'methods' },
    h(
      'thead',
      null,
      h(
        'tr',
        null,
        heading('own', 'Own'),
        heading('self', 'Self'),
        heading('inclusive', 'Inclusive'),
        calls && heading('calls', 'Calls'),
        heading('method', 'Method'),
      ),
    ),
    h(
      'tbody',
      null,
      rows.slice(0, shown).map((method) => {
        const { name } = stacks.methods[method];
        return h(
          'tr',
          { key: method, class: method === chosen ? 'chosen' : '' },
          cost(costs.own[method]),
          cost(costs.self[method]),
          cost(costs.inclusive[method]),
          calls && h('td', { class: 'figure' }, calls[method] ? number(calls[method]) : ''),
          h('td', null, h(MethodName, { name, href: route.link({ method: name }) })),
        );
      }),
    ),
  );
  return h(
    'div',
    { class: chosen >= 0 ? 'beside' : '' },
    chosen >= 0 && h(ProfileMethod, { key: chosen, doc, slice, method: chosen, route }),
    h(
      'section',
      { class: 'card' },
      h(
        'div',
        { class: 'controls' },
        h(SearchBox, { route }),
        h(
          'span',
          { class: 'note' },
          `${plural(rows.length, 'method')}. Own is for included code: self, with the JDK, framework and native code that it calls.`,
        ),
      ),
      rows.length > 0
        ? h('div', { class: 'wide' }, table)
        : h(Empty, { title: 'No method matches.' }, 'Change the search, or widen the filters.'),
      rows.length > shown && h('button', { id: 'more', onClick: () => route.amend({ rows: 2 * shown }) }, 'Show more'),
    ),
  );
}

/** @param {{ value: number, total: number, unit: string }} props */
function CostCell({ value, total, unit }) {
  return h(
    'td',
    { class: 'figure cost' },
    value > 0 && [
      amount(value, unit),
      ' ',
      h('span', { class: 'share' }, percent(value / total)),
      h(Bar, { share: value / total }),
    ],
  );
}
