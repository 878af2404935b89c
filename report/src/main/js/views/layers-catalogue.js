// Every metric that Sonde knows, and whether this recording has it.
import { h } from 'preact';
import { Card, valueOf } from 'sonde/parts/layout.js';
import { Empty } from 'sonde/parts/states.js';
import { shownMetrics } from 'sonde/views/layers-charts.js';
import { heads } from 'sonde/views/layers-phenomena.js';

/** @param {import('sonde/views/layers.js').LayersProps} props */
export function LayersCatalogue(props) {
  const { doc, route } = props;
  const query = route.get('find');
  const rows = doc.catalogue
    .filter(({ name, description }) => `${name} ${description}`.toLowerCase().includes(query.trim().toLowerCase()))
    .map(({ name, layer, unit, description, cause }) => {
      const recorded = doc.series.filter((one) => one.name === name || one.name.startsWith(`${name}:`)).slice(0, 1);
      const href = route.link({
        tab: 'charts',
        metrics: [...shownMetrics(props), ...recorded.map((one) => one.name)].join('\n'),
      });
      return h(
        'tr',
        null,
        h('td', { class: 'code' }, recorded.length > 0 ? h('a', { href }, name) : name),
        h('td', null, layer),
        h('td', null, unit.replace('nanoseconds', 'ns')),
        h('td', null, description),
        h('td', { class: 'note' }, recorded.length > 0 ? 'Recorded' : cause ? `Unavailable: ${cause}` : 'Not recorded'),
      );
    });
  return h(
    Card,
    {
      title: 'Catalogue',
      id: 'catalogue',
      note: 'A recorded metric’s name adds its chart. sonde record --metrics chooses what is recorded.',
    },
    h(
      'div',
      { class: 'controls' },
      h('input', {
        id: 'find',
        type: 'search',
        value: query,
        placeholder: 'Find a metric',
        'aria-label': 'Find a metric',
        onInput: (/** @type {Event} */ event) => route.amend({ find: valueOf(event) }),
      }),
    ),
    rows.length > 0
      ? h('table', null, heads(['Metric', 'Layer', 'Unit', 'Description', 'Here'], []), h('tbody', null, rows))
      : h(Empty, { title: 'No metric matches.' }),
  );
}
