// The event, use case, thread and time that a profile is narrowed to.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { totalsBy } from 'sonde/data/weights.js';
import { percent } from 'sonde/format.js';
import { Choice, valueOf } from 'sonde/parts/layout.js';

/** @import { Series, Stacks } from 'sonde/data/stacks.js' */
/** @import { Route } from 'sonde/route.js' */
/** @import { Slice } from 'sonde/views/profile.js' */

const MAX_OPTIONS = 500;

/**
 * Stands for the empty name in the URL, where an empty value means all.
 * @param {string} name
 */
export const optionOf = (name) => name || '(none)';

/**
 * @param {Stacks} stacks
 * @param {Route} route
 */
export function readFilters(stacks, route) {
  const indexIn = (/** @type {string[]} */ names, /** @type {string} */ parameter) =>
    names.findIndex((name) => optionOf(name) === route.get(parameter));
  const bucketAt = (/** @type {string} */ parameter) => parseFloat(route.get(parameter)) / stacks.bucketSeconds;
  const [from, until] = stacks.buckets > 1 ? [bucketAt('from'), bucketAt('until')] : [NaN, NaN];
  return {
    series:
      stacks.series.find(({ name }) => name === route.get('event')) ??
      stacks.series.find(({ node }) => node.length > 0) ??
      stacks.series[0],
    thread: indexIn(stacks.threads, 'thread'),
    useCase: indexIn(stacks.useCases, 'useCase'),
    // The URL's seconds are decimal, and fall a hair beside a bucket's edge.
    from: Number.isNaN(from) ? 0 : Math.floor(from + 1e-6),
    until: Number.isNaN(until) ? Infinity : Math.ceil(until - 1e-6),
  };
}

/** @param {{ slice: Slice, route: Route }} props */
export function ProfileFilters({ slice: { stacks, series, selection }, route }) {
  const seconds = (/** @type {string} */ id, /** @type {string} */ label, /** @type {number} */ placeholder) =>
    h(
      'label',
      { class: 'field' },
      h('span', null, label),
      h('input', {
        id,
        type: 'number',
        min: 0,
        step: 'any',
        placeholder: String(Number(placeholder.toFixed(2))),
        value: route.get(id),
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
    h(Names, {
      label: 'Use case',
      column: 'useCase',
      names: stacks.useCases,
      chosen: selection.useCase,
      series,
      route,
    }),
    h(Names, { label: 'Thread', column: 'thread', names: stacks.threads, chosen: selection.thread, series, route }),
    stacks.buckets > 1 && [
      seconds('from', 'From (s)', 0),
      seconds('until', 'Until (s)', stacks.buckets * stacks.bucketSeconds),
    ],
    Object.keys(filters).some(route.has) &&
      h('button', { id: 'clear', onClick: () => route.go(filters) }, 'Clear filters'),
  );
}

/** @param {{ label: string, column: 'thread' | 'useCase', names: string[], chosen: number, series: Series, route: Route }} props */
function Names({ label, column, names, chosen, series, route }) {
  const options = useMemo(() => {
    const totals = totalsBy(series, column, names.length);
    const sum = totals.reduce((all, one) => all + one, 0);
    return [...names.keys()]
      .sort((a, b) => totals[b] - totals[a])
      .filter((index, rank) => index === chosen || (totals[index] > 0 && rank < MAX_OPTIONS))
      .map((index) => {
        const option = optionOf(names[index]);
        return /** @type {[string, string]} */ ([option, `${option} · ${percent(totals[index] / sum)}`]);
      });
  }, [series, column, names, chosen]);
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
