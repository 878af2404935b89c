// The statements and outbound calls that make a search's slow requests slow.
import { h } from 'preact';
import { amount, number, request } from 'sonde/format.js';
import { Card, Statement } from 'sonde/parts/layout.js';
import { Located } from 'sonde/parts/source.js';
import { table } from 'sonde/parts/table.js';

/** @import { Place, Request } from 'sonde/views/search.js' */
/** @typedef {Place & { text: string, slowCalls: number, fastCalls: number, slowMillis: number, fastMillis: number, trigger: Request }} Outbound */

/** @param {{ outbound: Outbound[] }} props */
export function SearchOutbound({ outbound }) {
  return (
    outbound.length > 0 &&
    h(
      Card,
      { title: 'Statements and outbound calls', note: 'From a fast request to the slow one in which each costs most.' },
      table('outbound', outbound, [
        [
          'Statement or route',
          (row) => [
            h(Statement, { text: row.text }),
            h(
              'div',
              { class: 'note' },
              `${request(row.trigger.method, row.trigger.url)} · `,
              h(Located, { place: row }),
            ),
          ],
        ],
        ['Calls', (row) => `${number(row.fastCalls)} to ${number(row.slowCalls)}`, 'figure'],
        ['Time', (row) => `${amount(row.fastMillis, 'ms')} to ${amount(row.slowMillis, 'ms')}`, 'figure'],
      ]),
    )
  );
}
