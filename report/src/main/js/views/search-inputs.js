// A search's worst inputs, timeouts and caches, with the commands that send them again.
import { h } from 'preact';
import { amount, plural, request, shortName } from 'sonde/format.js';
import { Command } from 'sonde/parts/command.js';
import { Bar, Card } from 'sonde/parts/layout.js';
import { Located } from 'sonde/parts/source.js';
import { Empty } from 'sonde/parts/states.js';
import { HUES } from 'sonde/theme.js';

/** @import { Route } from 'sonde/route.js' */
/** @import { SearchDoc, Step } from 'sonde/views/search.js' */

const MAX_STEPS = 10;

/** @param {{ doc: SearchDoc, route: Route }} props */
export function SearchInputs({ doc, route }) {
  const { inputs, timeouts, cached, inFlight, placeholders, unit } = doc;
  const cost = (/** @type {number} */ value) => amount(value, unit);
  return [
    placeholders.length > 0 &&
      h(
        'p',
        { class: 'note' },
        `Secrets are not in this page. sonde replay finds them for the user who searched; anyone else, and curl, needs in the environment: ${placeholders.join(', ')}.`,
      ),
    inFlight &&
      h(
        Card,
        { title: 'In flight when the target died' },
        h(Steps, { steps: inFlight.requests, name: 'in-flight', route }),
        h(Again, { doc, file: inFlight.file, name: 'in-flight' }),
      ),
    timeouts.map((one, i) =>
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
        h(Again, { doc, file: one.file, name: `timeout-${i + 1}` }),
      ),
    ),
    inputs.map((one, i) =>
      h(
        Card,
        {
          title: `Input ${i + 1} costs ${cost(one.millis)} in ${plural(one.requests.length, 'request')}`,
          note: one.timedOut
            ? 'It timed out, and was not sent again.'
            : `The median of ${plural(one.runs, 'run')}, from ${cost(one.low)} to ${cost(one.high)}.`,
        },
        h(Steps, { steps: one.requests, name: `input-${i + 1}`, route }),
        h(Again, { doc, file: one.file, name: `input-${i + 1}` }),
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

/**
 * Of a long input only the slowest requests, until all are asked for.
 * @param {{ steps: Step[], name: string, route: Route }} props
 */
export function Steps({ steps, name, route }) {
  const whole = route.get('whole') === name;
  const slowest = new Set(steps.toSorted((a, b) => b.millis - a.millis).slice(0, whole ? Infinity : MAX_STEPS));
  const most = steps.reduce((all, { millis }) => Math.max(all, millis), 0);
  const several = steps.some(({ user }) => user > 1);
  const table = h(
    'div',
    { class: 'scrolls steps', tabIndex: whole ? 0 : undefined },
    h(
      'table',
      null,
      h(
        'thead',
        null,
        h(
          'tr',
          null,
          ['No.', several && 'User', 'Time', 'Status'].map((label) => label && h('th', { class: 'figure' }, label)),
          h('th', null, 'Request'),
        ),
      ),
      h(
        'tbody',
        null,
        steps.map(
          ({ user, millis, status, method, url }, i) =>
            slowest.has(steps[i]) &&
            h(
              'tr',
              null,
              h('td', { class: 'figure note' }, i + 1),
              several && h('td', { class: 'figure' }, user),
              h('td', { class: 'figure cost' }, amount(millis, 'ms'), h(Bar, { share: millis / most, hue: HUES.red })),
              h('td', { class: 'figure' }, status || 'none'),
              h('td', { class: 'method' }, request(method, url)),
            ),
        ),
      ),
    ),
  );
  return [
    table,
    steps.length > MAX_STEPS &&
      h(
        'p',
        { class: 'note' },
        !whole && `The ${MAX_STEPS} slowest requests. `,
        h(
          'a',
          { href: route.link({ whole: whole ? null : name }) },
          whole ? 'Show only the slowest' : `Show all ${steps.length}`,
        ),
      ),
  ];
}

/** @param {{ doc: SearchDoc, file: string, name: string }} props */
export function Again({ doc, file, name }) {
  if (doc.subject) {
    // The server that called the searched method is gone, so nothing can be sent again.
    return null;
  }
  const commands = doc.commands[file];
  return commands
    ? h(
        'div',
        { class: 'commands' },
        h(Command, { label: 'Replay', text: commands.replay, file: `replay-${name}.sh` }),
        commands.curl
          ? h(Command, { label: 'curl', text: commands.curl, file: `${name}.sh` })
          : h('p', { class: 'note' }, 'Its curl lines are too long for a page. Replay sends it from its HAR file.'),
      )
    : h('p', { class: 'note' }, 'Its HAR file was not found beside result.json.');
}
