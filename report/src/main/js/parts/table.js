// A plain table from a list of columns.
import { h } from 'preact';

/** @import { ComponentChildren } from 'preact' */

/**
 * @template Row
 * @param {string | undefined} id
 * @param {Row[]} rows
 * @param {([heading: string, cell: (row: Row) => ComponentChildren, style?: string] | false)[]} wanted false is no column
 */
export function table(id, rows, wanted) {
  const columns = wanted.filter((column) => column !== false);
  const head = columns.map(([heading, , style]) => h('th', { class: style }, heading));
  const line = (/** @type {Row} */ row) => columns.map(([, cell, style]) => h('td', { class: style }, cell(row)));
  return h(
    'div',
    { class: 'scrolls' },
    h(
      'table',
      { id },
      h('thead', null, h('tr', null, head)),
      h(
        'tbody',
        null,
        rows.map((row) => h('tr', null, line(row))),
      ),
    ),
  );
}

/**
 * A figure with its interval beneath it.
 * @param {(value: number) => string} format
 * @param {number} value
 * @param {number} [low]
 * @param {number} [high]
 */
export function withInterval(format, value, low, high) {
  const known = low !== undefined && high !== undefined;
  return [format(value), h('div', { class: 'note' }, known ? `${format(low)} to ${format(high)}` : 'no interval')];
}
