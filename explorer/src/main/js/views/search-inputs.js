// A search's worst inputs, timeouts and caches, with the commands that send them again.
import { h } from 'preact';
import { amount, plural, request, shortName } from 'sonde/format.js';
import { Bar, Card, Command } from 'sonde/parts/layout.js';
import { Empty } from 'sonde/parts/states.js';
import { HUES } from 'sonde/theme.js';
import { Located } from 'sonde/views/search-bottlenecks.js';

/** @import { Commands, SearchDoc, Step } from 'sonde/views/search.js' */

/** @param {{ doc: SearchDoc }} props */
export function SearchInputs({ doc: { inputs, timeouts, cached, inFlight, placeholders, unit } }) {
  const cost = (/** @type {number} */ value) => amount(value, unit);
  return [
    placeholders.length > 0 &&
      h(
        'p',
        { class: 'note' },
        `Secrets are not in this page. The commands take them from the environment: ${placeholders.join(', ')}.`,
      ),
    inFlight &&
      h(Card, { title: 'In flight when the target died' }, h(Steps, { steps: inFlight.requests }), h(Again, inFlight)),
    timeouts.map((one) =>
      h(
        Card,
        {
          title: `Timed out: ${request(one.request.method, one.request.url)}`,
          note: 'Where it was at that moment, innermost first.',
        },
        h(
          'div',
          { class: 'path', tabIndex: 0 },
          one.stack.map((place) => h('div', null, h(Located, { place }))),
        ),
        h(Again, one),
      ),
    ),
    inputs.map((one, i) =>
      h(
        Card,
        {
          title: `${i + 1}. ${cost(one.millis)}`,
          note: one.timedOut
            ? 'It timed out, and was not sent again.'
            : `The median of ${plural(one.runs, 'run')}, from ${cost(one.low)} to ${cost(one.high)}.`,
        },
        h(Steps, { steps: one.requests }),
        h(Again, one),
      ),
    ),
    inputs.length === 0 &&
      !inFlight &&
      h('section', { class: 'card' }, h(Empty, { title: 'No input was measured to its end.' }, 'Search for longer.')),
    cached.length > 0 &&
      h(
        Card,
        { title: 'Much cheaper when repeated', note: 'As with a cache.' },
        h(
          'table',
          { id: 'cached' },
          h(
            'thead',
            null,
            h(
              'tr',
              null,
              ['First', 'Repeat'].map((label) => h('th', { class: 'figure' }, label)),
              h('th', null, 'Request'),
              h('th', null, 'First spent in'),
            ),
          ),
          h(
            'tbody',
            null,
            cached.map((one) =>
              h(
                'tr',
                null,
                [one.first, one.repeat].map((value) => h('td', { class: 'figure' }, cost(value))),
                [request(one.request.method, one.request.url), shortName(one.method)].map((text) =>
                  h('td', { class: 'method' }, text),
                ),
              ),
            ),
          ),
        ),
      ),
  ];
}

/** @param {{ steps: Step[] }} props */
function Steps({ steps }) {
  const most = steps.reduce((all, { millis }) => Math.max(all, millis), 0);
  const several = steps.some(({ user }) => user > 1);
  return h(
    'div',
    { class: 'scrolls steps' },
    h(
      'table',
      null,
      h(
        'thead',
        null,
        h(
          'tr',
          null,
          [several && 'User', 'Time', 'Status'].map((label) => label && h('th', { class: 'figure' }, label)),
          h('th', null, 'Request'),
        ),
      ),
      h(
        'tbody',
        null,
        steps.map(({ user, millis, status, method, url }) =>
          h(
            'tr',
            null,
            several && h('td', { class: 'figure' }, user),
            h('td', { class: 'figure cost' }, amount(millis, 'ms'), h(Bar, { share: millis / most, hue: HUES.red })),
            h('td', { class: 'figure' }, status || 'none'),
            h('td', { class: 'method' }, request(method, url)),
          ),
        ),
      ),
    ),
  );
}

/** @param {Commands} commands */
function Again({ curl, replay }) {
  return curl && replay
    ? h(
        'div',
        { class: 'commands' },
        h(Command, { label: 'Replay', text: replay }),
        h(Command, { label: 'curl', text: curl }),
      )
    : h('p', { class: 'note' }, 'Its HAR file was not found beside result.json.');
}
