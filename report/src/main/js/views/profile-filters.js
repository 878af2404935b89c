// The event, use case, thread and time that a profile is narrowed to.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { optionOf } from 'sonde/data/selection.js';
import { totalsBy } from 'sonde/data/weights.js';
import { percent, toMillisecond } from 'sonde/format.js';
import { Choice, valueOf } from 'sonde/parts/layout.js';

/** @import { Route } from 'sonde/route.js' */
/** @import { Slice } from 'sonde/views/profile.js' */

const MAX_OPTIONS = 500;

/** @param {{ slice: Slice, route: Route }} props */
export function ProfileFilters({ slice, route }) {
  const { stacks, series, selection } = slice;
  const seconds = (
    /** @type {'from' | 'until'} */ id,
    /** @type {string} */ label,
    /** @type {number} */ placeholder,
  ) =>
    h(
      'label',
      { class: 'field' },
      h('span', null, label),
      h('input', {
        id,
        type: 'number',
        min: 0,
        step: 'any',
        placeholder: String(toMillisecond(placeholder)),
        value: route.get(id) && toMillisecond(selection[id] * stacks.bucketSeconds),
        onChange: (/** @type {Event} */ event) => route.go({ [id]: valueOf(event) }),
      }),
    );
  const filters = { useCase: null, thread: null, from: null, until: null };
  return h(
    'div',
    { class: 'controls' },
    h(Choice, {
      label: 'Event',
      id: 'event',
      value: series.name,
      options: stacks.series.map(({ name }) => /** @type {[string, string]} */ ([name, name])),
      onChange: (event) => route.go({ event }),
    }),
    h(Names, { label: 'Use case', column: 'useCase', names: stacks.useCases, slice, route }),
    h(Names, { label: 'Thread', column: 'thread', names: stacks.threads, slice, route }),
    stacks.buckets > 1 && [
      seconds('from', 'From (s)', 0),
      seconds('until', 'Until (s)', stacks.buckets * stacks.bucketSeconds),
    ],
    Object.keys(filters).some(route.has) &&
      h('button', { id: 'clear', onClick: () => route.go(filters) }, 'Clear filters'),
  );
}

/** @param {{ label: string, column: 'thread' | 'useCase', names: string[], slice: Slice, route: Route }} props */
function Names({ label, column, names, slice: { series, selection }, route }) {
  const chosen = selection[column];
  const options = useMemo(() => {
    const totals = totalsBy(series, column, names.length, selection);
    const sum = totals.reduce((all, one) => all + one, 0);
    return [...names.keys()]
      .sort((a, b) => totals[b] - totals[a])
      .filter((index, rank) => index === chosen || (totals[index] > 0 && rank < MAX_OPTIONS))
      .map((index) => {
        const option = optionOf(names[index]);
        return /** @type {[string, string]} */ ([option, `${option} · ${percent(totals[index] / sum)}`]);
      });
  }, [series, selection, column, names, chosen]);
  return names.some(Boolean)
    ? h(Choice, {
        label,
        id: column,
        value: chosen < 0 ? '' : optionOf(names[chosen]),
        options: [['', 'All'], ...options],
        onChange: (value) => route.go({ [column]: value }),
      })
    : null;
}
