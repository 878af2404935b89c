// Each use case's slowest executions against typical ones: the fields of `sonde top --slow --json`.
import { h } from 'preact';
import { optionOf, unfollowed } from 'sonde/data/selection.js';
import { amount, number, plural, seconds } from 'sonde/format.js';
import { Card, Coverage, MethodName } from 'sonde/parts/layout.js';
import { Whereabouts } from 'sonde/parts/source.js';
import { Empty } from 'sonde/parts/states.js';
import { table } from 'sonde/parts/table.js';
import { timeTable } from 'sonde/views/profile-latency.js';

/** @import { Place } from 'sonde/parts/source.js' */
/** @import { Route } from 'sonde/route.js' */
/** @import { TimeSplit } from 'sonde/views/profile-latency.js' */

/**
 * @typedef {object} Tail
 * @property {string} useCase
 * @property {number} slow
 * @property {number} typical
 * @property {number} slowMillis
 * @property {number} typicalMillis
 * @property {number} unexplainedMillis
 * @property {(Place & { slowMillis: number, typicalMillis: number, applicationLine?: Place })[]} methods
 * @property {{ slow: TimeSplit, typical: TimeSplit }} [time]
 * @property {{ traceId: string, startSeconds: number, millis: number }[]} traces
 */

/** @param {{ tails: Tail[], route: Route }} props */
export function ProfileSlow({ tails, route }) {
  const shown = tails.filter(({ useCase }) => ['', optionOf(useCase)].includes(route.get('useCase')));
  return h(
    'div',
    { id: 'slow' },
    h(Coverage, { text: unfollowed(route, ['thread', 'range']) }),
    shown.map((tail) => h(OneTail, { tail, route })),
    shown.length === 0 &&
      h(
        'section',
        { class: 'card' },
        h(
          Empty,
          { title: 'No slow execution was kept to compare.' },
          'One counts as slow from twice its use case’s median.',
        ),
      ),
  );
}

/** @param {{ tail: Tail, route: Route }} props */
function OneTail({ tail, route }) {
  const { useCase, methods, time, traces } = tail;
  const ms = (/** @type {number} */ millis) => amount(millis, 'ms');
  return h(
    Card,
    {
      title: `${useCase}: ${plural(tail.slow, 'slow execution')} of ${ms(tail.slowMillis)} against ${number(tail.typical)} typical of ${ms(tail.typicalMillis)}`,
      note: 'Those are medians. A method’s time is its mean in one execution.',
    },
    methods.length === 0
      ? h('p', null, 'No method differs significantly. Record for longer, or with a shorter --interval.')
      : table(undefined, methods, [
          ['Slow', (one) => ms(one.slowMillis), 'figure'],
          ['Typical', (one) => ms(one.typicalMillis), 'figure'],
          [
            'Method',
            (one) => [
              h(MethodName, { name: one.method, href: route.link({ tab: 'methods', useCase, method: one.method }) }),
              ' ',
              h(Whereabouts, { one }),
            ],
          ],
        ]),
    h(
      'p',
      { class: 'note' },
      `Not explained by a method: ${ms(tail.unexplainedMillis)} of the difference between their means.`,
    ),
    time &&
      timeTable(undefined, 'Executions', [
        { ...time.slow, useCase: 'slow' },
        { ...time.typical, useCase: 'typical' },
      ]),
    traces.length > 0 &&
      table(undefined, traces, [
        ['Latency', (one) => ms(one.millis), 'figure'],
        ['Began at', (one) => seconds(one.startSeconds), 'figure'],
        ['Trace id', (one) => one.traceId, 'method'],
      ]),
  );
}
