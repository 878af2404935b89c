// What a view shows when it has nothing else.
import { h } from 'preact';
import { UNSELECTED } from 'sonde/data/selection.js';

/** @param {{ title: string, children?: import('preact').ComponentChildren }} props */
export function Empty({ title, children }) {
  return h(
    'div',
    { class: 'state empty' },
    h('p', { class: 'state-title' }, title),
    children && h('p', null, children),
  );
}

/**
 * In place of figures, for a selection that the result cannot give.
 * @param {{ title: string, route: import('sonde/route.js').Route }} props
 */
export function Lacking({ title, route }) {
  return h(Empty, { title }, h('a', { id: 'unselect', href: route.link(UNSELECTED) }, 'Clear the selection'));
}

export function Loading() {
  return h(
    'div',
    { class: 'state loading', role: 'status' },
    h('p', { class: 'state-title' }, 'Unpacking the stacks…'),
  );
}

/** @param {{ error: unknown }} props */
export function Failure({ error }) {
  return h(
    'div',
    { class: 'state failure', role: 'alert' },
    h('p', { class: 'state-title' }, 'This result cannot be shown.'),
    h('p', null, `The cause: ${error instanceof Error ? error.message : error}.`),
    h(
      'p',
      null,
      'The page may have been cut short or edited. Make it again with ',
      h('code', null, 'sonde report'),
      '.',
    ),
  );
}

/** @param {{ warnings: string[] }} props */
export function Warnings({ warnings }) {
  return warnings.length === 0
    ? null
    : h(
        'ul',
        { class: 'warnings', 'aria-label': 'Warnings' },
        warnings.map((warning) => h('li', null, warning)),
      );
}
