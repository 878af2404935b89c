// A search's bottlenecks, slow against fast, in the groups that ICA found.
import { h } from 'preact';
import { amount, number, plural, request, shortName } from 'sonde/format.js';
import { showing } from 'sonde/parts/flame.js';
import { Bar, Card, MethodName } from 'sonde/parts/layout.js';
import { Located, SourceLink } from 'sonde/parts/source.js';
import { Empty } from 'sonde/parts/states.js';
import { HUES } from 'sonde/theme.js';

/** @import { Route } from 'sonde/route.js' */
/** @import { Bottleneck, SearchDoc } from 'sonde/views/search.js' */

/** @param {{ doc: SearchDoc, route: Route }} props */
export function SearchBottlenecks({ doc: { bottlenecks, unit }, route }) {
  if (bottlenecks.length === 0) {
    const advice =
      'A method that costs the same in every request is no bottleneck, however hot. Add more varied requests, or search for longer.';
    return h(
      'section',
      { class: 'card' },
      h(Empty, { title: 'No method costs significantly more in slow requests.' }, advice),
    );
  }
  const most = Math.max(...bottlenecks.map(({ inTrigger }) => inTrigger));
  const opened = route.has('open') ? route.get('open') : '1';
  const groups = [...new Set(bottlenecks.map(({ group }) => group))];
  return groups.map((group) => {
    const members = bottlenecks.filter((one) => one.group === group);
    const triggers = [...new Set(members.map(({ trigger }) => request(trigger.method, trigger.url)))];
    return h(
      Card,
      {
        title: groups.length > 1 ? `Group ${group}` : 'Methods that act together',
        note: `Costly in ${triggers.slice(0, 3).join(', ')}${triggers.length > 3 ? ' and more' : ''}. Bars show a method’s cost in the request where it costs most, which can be far above the headline’s median, and its mean in the fast requests.`,
      },
      h(
        'ol',
        { class: 'bottlenecks' },
        members.map((one) => {
          const rank = String(bottlenecks.indexOf(one) + 1);
          const open = opened === rank;
          const side = (/** @type {string} */ name, /** @type {number} */ cost, /** @type {string} */ hue) =>
            h(
              'div',
              { class: 'side' },
              h('span', { class: 'note' }, name),
              h(Bar, { share: cost / most, hue }),
              amount(cost, unit),
            );
          return h(
            'li',
            null,
            h(
              'a',
              { class: 'summary', href: route.link({ open: open ? 0 : rank }), 'aria-expanded': open },
              h('span', { class: 'rank' }, rank),
              h(
                'span',
                { class: 'what' },
                h('strong', { class: 'method', title: one.method }, shortName(one.method)),
                h(
                  'span',
                  { class: 'note' },
                  [one.origin, one.drivenBy && `driven by ${shortName(one.drivenBy)}`].filter(Boolean).join(' · '),
                ),
              ),
              h('span', { class: 'sides' }, side('worst', one.inTrigger, HUES.red), side('fast', one.fast, HUES.blue)),
            ),
            open && h(Evidence, { one, unit, route }),
          );
        }),
      ),
    );
  });
}

/** @param {{ one: Bottleneck, unit: string, route: Route }} props */
function Evidence({ one, unit, route }) {
  const fact = (/** @type {string} */ label, /** @type {import('preact').ComponentChildren} */ value) =>
    value && [h('dt', null, label), h('dd', null, value)];
  const href = route.link(showing(one.method));
  return h(
    'dl',
    { class: 'evidence' },
    fact('Method', [h(MethodName, { name: one.method, href }), ' ', h(SourceLink, { place: one })]),
    fact('Worst in', [
      h('span', { class: 'method' }, request(one.trigger.method, one.trigger.url)),
      `: ${amount(one.inTrigger, unit)}${one.callsInTrigger ? ` in ${plural(one.callsInTrigger, 'call')}` : ''}`,
    ]),
    fact(
      'On average',
      `${amount(one.slow, unit)} over all slow requests, also those that never call it, and ${amount(one.fast, unit)} over the fast ones`,
    ),
    fact('Calls when fast', one.fastCalls > 0 && `${number(one.fastCalls)} on average`),
    fact('Your code', one.applicationLine && h(Located, { place: one.applicationLine })),
    fact('Hottest leaf', one.leaf && h('span', { class: 'method' }, shortName(one.leaf))),
    fact(
      'Called from',
      one.path.length > 1 &&
        h(
          'div',
          { class: 'path', tabIndex: 0 },
          one.path
            .slice(0, -1)
            .reverse()
            .map((place) => h('div', null, h(Located, { place }))),
        ),
    ),
  );
}
