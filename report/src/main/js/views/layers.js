// A recording's metrics: the finding, the range of time, and beneath them the tab that the URL names.
import { h } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { parse } from 'sonde/data/expression.js';
import { unfollowed } from 'sonde/data/selection.js';
import { seconds } from 'sonde/format.js';
import { Coverage, Finding, Tabs, currentTab } from 'sonde/parts/layout.js';
import { SourceDialog } from 'sonde/parts/source.js';
import { Warnings } from 'sonde/parts/states.js';
import { LayersCatalogue } from 'sonde/views/layers-catalogue.js';
import { LayersCharts } from 'sonde/views/layers-charts.js';
import { LayersCorrelation } from 'sonde/views/layers-correlation.js';
import { LayersLanes } from 'sonde/views/layers-lanes.js';
import { LayersPhenomena } from 'sonde/views/layers-phenomena.js';
import { LayersSpecification } from 'sonde/views/layers-specification.js';

/** @import { Route } from 'sonde/route.js' */
/** @import { Explanation, Phenomenon } from 'sonde/views/layers-phenomena.js' */

/** @typedef {{ name: string, layer: string, unit: string, description: string }} Metric */
/** @typedef {Metric & { values: (number | null)[] }} Series */
/** @typedef {{ omitted: number, lanes: { name: string, percents: number[] }[] }} Lanes */

/**
 * @typedef {object} LayersDoc
 * @property {number} stepSeconds
 * @property {number} steps
 * @property {Series[]} series
 * @property {(Metric & { cause: string })[]} catalogue
 * @property {string} headline
 * @property {string} [lead]
 * @property {string} [evidence]
 * @property {Explanation} [explanation]
 * @property {import('sonde/views/layers-specification.js').SpecResult} [specification]
 * @property {number} laneSeconds
 * @property {Lanes} threads
 * @property {Lanes} processors
 * @property {string[]} warnings
 */

/**
 * @typedef {object} LayersProps
 * @property {LayersDoc} doc
 * @property {Route} route
 * @property {Series[]} series with the computed ones
 * @property {import('sonde/parts/time-axis.js').TimeFrame} frame
 * @property {Phenomenon | undefined} phenomenon the chosen one
 */

/** @param {{ doc: LayersDoc, route: Route }} props */
export function LayersView({ doc, route }) {
  const go = useRef(route.go).current;
  const length = doc.steps * doc.stepSeconds;
  const [start, end] = [
    Math.max(0, Number(route.get('from')) || 0),
    Math.min(length, Number(route.get('until')) || length),
  ];
  const [from, until] = end > start ? [start, end] : [0, length];
  const phenomenon = doc.explanation?.phenomena[Number(route.get('phenomenon'))] ?? doc.explanation?.phenomena[0];
  const frame = useMemo(() => {
    const others = doc.explanation?.phenomena.filter((one) => one !== phenomenon) ?? [];
    return {
      from,
      until,
      go,
      marks: phenomenon?.stretches ?? [],
      otherMarks: others.flatMap(({ stretches }) => stretches),
    };
  }, [doc, phenomenon, from, until, go]);
  const computed = route.get('computed');
  const series = useMemo(() => [...computedSeries(doc, computed), ...doc.series], [doc, computed]);
  const props = { doc, route, series, frame, phenomenon };
  const tabs = {
    charts: 'Over time',
    lanes: 'Threads and processors',
    correlation: 'Correlation',
    ...(doc.specification ? { specification: 'Specification' } : {}),
    catalogue: 'Catalogue',
  };
  const tab = currentTab(route, tabs);
  return [
    h(Finding, { lead: doc.lead, basis: doc.evidence }, doc.headline),
    h(Warnings, doc),
    h(Coverage, { text: unfollowed(route, ['useCase', 'thread']) }),
    h(Coverage, {
      text: unfollowed(
        route,
        ['range'],
        doc.specification ? 'The findings and the specification’s results' : 'The findings',
      ),
    }),
    h(Tabs, { route, tabs }),
    tab === 'charts' && h(LayersPhenomena, props),
    ['charts', 'lanes', 'correlation'].includes(tab) &&
      h(
        'div',
        { class: 'controls time-range' },
        h('span', { id: 'range' }, `From ${seconds(from)} to ${seconds(until)}`),
        h(
          'button',
          { id: 'whole', disabled: from === 0 && until === length, onClick: () => go({ from: null, until: null }) },
          'Whole run',
        ),
        h(
          'span',
          { class: 'note' },
          'Drag across any time chart to zoom all of them. The chosen phenomenon is shaded orange, and the others grey.',
        ),
      ),
    tab === 'charts' && h(LayersCharts, props),
    tab === 'lanes' && h(LayersLanes, props),
    tab === 'correlation' && h(LayersCorrelation, props),
    tab === 'specification' && doc.specification && h(LayersSpecification, doc.specification),
    tab === 'catalogue' && h(LayersCatalogue, props),
    h(SourceDialog, null),
  ];
}

/**
 * @param {LayersDoc} doc
 * @param {string} expressions separated by line ends; those that do not parse are left out
 * @returns {Series[]}
 */
function computedSeries(doc, expressions) {
  const measured = new Map(doc.series.map(({ name, values }) => [name, values]));
  return expressions.split('\n').flatMap((name) => {
    try {
      const formula = parse(name, measured);
      const values = Array.from({ length: doc.steps }, (_none, step) => formula(step)).map((value) =>
        Number.isFinite(value) ? value : null,
      );
      return [
        {
          name,
          layer: 'computed',
          unit: 'count',
          description: 'Computed from times in nanoseconds and sizes in bytes',
          values,
        },
      ];
    } catch {
      return [];
    }
  });
}
