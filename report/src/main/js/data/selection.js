// The event, use case, thread and time that the URL selects. They keep their meaning from one tab to the next.
import { seconds } from 'sonde/format.js';

/** @import { Stacks } from 'sonde/data/stacks.js' */
/** @typedef {{ get: (name: string) => string }} Parameters */

/** The changes to a URL that select everything. */
export const UNSELECTED = { event: null, useCase: null, thread: null, from: null, until: null };

/**
 * Stands for the empty name in the URL, where an empty value means all.
 * @param {string} name
 */
export const optionOf = (name) => name || '(none)';

/**
 * A range is widened to whole buckets. `lacking` says what the URL asks for in vain, and is otherwise empty.
 * @param {Stacks} stacks
 * @param {Parameters} route
 */
export function readSelection(stacks, route) {
  const [thread, useCase] = [
    indexIn(stacks.threads, route.get('thread')),
    indexIn(stacks.useCases, route.get('useCase')),
  ];
  const [from, until] = ['from', 'until'].map((name) => parseFloat(route.get(name)) / stacks.bucketSeconds);
  const series = stacks.series.find(({ name }) => name === route.get('event'));
  const lacks = (/** @type {string} */ name, /** @type {string} */ noun, /** @type {unknown} */ found) =>
    route.get(name) && !found && `This profile has no ${noun} “${route.get(name)}”.`;
  const untimed = stacks.buckets === 0 && (from > 0 || !Number.isNaN(until));
  return {
    series: series ?? stacks.series.find(({ node }) => node.length > 0) ?? stacks.series[0],
    thread,
    useCase,
    // The URL's seconds are decimal, and fall a hair beside a bucket's edge.
    from: from > 0 ? Math.floor(from + 1e-6) : 0,
    until: Number.isNaN(until) ? Infinity : Math.ceil(until - 1e-6),
    lacking:
      lacks('event', 'event', series) ||
      lacks('useCase', 'use case', useCase >= 0) ||
      lacks('thread', 'thread', thread >= 0) ||
      (untimed ? 'This profile does not say when its samples were taken.' : ''),
  };
}

/**
 * @param {string[]} names
 * @param {string} option
 */
export function indexIn(names, option) {
  return names.findIndex((name) => optionOf(name) === option);
}

/** @param {{ from: number, until: number }} selection */
export function limitsTime({ from, until }) {
  return from > 0 || until < Infinity;
}

/**
 * What a selection leaves, in words; empty for everything.
 * @param {Stacks} stacks
 * @param {{ useCase: number, thread: number, from: number, until: number }} selection
 */
export function selectionWords(stacks, { useCase, thread, from, until }) {
  const parts = [
    useCase >= 0 && `use case ${optionOf(stacks.useCases[useCase])}`,
    thread >= 0 && `thread ${optionOf(stacks.threads[thread])}`,
    from > 0 && `from ${seconds(from * stacks.bucketSeconds)}`,
    until < Infinity && `until ${seconds(until * stacks.bucketSeconds)}`,
  ].filter(Boolean);
  return parts.length > 0 ? `Only ${parts.join(', ')}.` : '';
}

/**
 * A sentence for a panel that cannot follow some parts of the selection; empty if none of those is made.
 * @param {Parameters} route
 * @param {('useCase' | 'thread' | 'range')[]} parts
 * @param {string} [subject]
 */
export function unfollowed(route, parts, subject = 'These figures') {
  const made = {
    useCase: route.get('useCase'),
    thread: route.get('thread'),
    range: route.get('from') || route.get('until'),
  };
  const words = { useCase: 'all use cases', thread: 'all threads', range: 'the whole recording' };
  const covered = parts.filter((part) => made[part]).map((part) => words[part]);
  return covered.length > 0
    ? `${subject} cover ${new Intl.ListFormat('en-GB').format(covered)}, whatever is selected.`
    : '';
}
