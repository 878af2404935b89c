// A recording's metrics: the finding, the range of time, and beneath them the tab that the URL names.
import { h } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { parse } from 'sonde/data/expression.js';
import { number } from 'sonde/format.js';
import { Finding, Tabs, currentTab } from 'sonde/parts/layout.js';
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
  const seconds = doc.steps * doc.stepSeconds;
  const [start, end] = [
    Math.max(0, Number(route.get('from')) || 0),
    Math.min(seconds, Number(route.get('until')) || seconds),
  ];
  const [from, until] = end > start ? [start, end] : [0, seconds];
  const frame = useMemo(
    () => ({ from, until, go, marks: doc.explanation?.phenomena.flatMap(({ stretches }) => stretches) ?? [] }),
    [doc, from, until, go],
  );
  const computed = route.get('computed');
  const series = useMemo(() => [...computedSeries(doc, computed), ...doc.series], [doc, computed]);
  const phenomena = doc.explanation?.phenomena ?? [];
  const props = { doc, route, series, frame, phenomenon: phenomena[Number(route.get('phenomenon'))] ?? phenomena[0] };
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
    h(Tabs, { route, tabs }),
    tab === 'charts' && h(LayersPhenomena, props),
    ['charts', 'lanes', 'correlation'].includes(tab) &&
      h(
        'div',
        { class: 'controls time-range' },
        h('span', { id: 'range' }, `From ${number(from)} s to ${number(until)} s`),
        h(
          'button',
          { id: 'whole', disabled: from === 0 && until === seconds, onClick: () => go({ from: null, until: null }) },
          'Whole run',
        ),
        h('span', { class: 'note' }, 'Drag across any time chart to zoom all of them. Phenomena are shaded.'),
      ),
    tab === 'charts' && h(LayersCharts, props),
    tab === 'lanes' && h(LayersLanes, props),
    tab === 'correlation' && h(LayersCorrelation, props),
    tab === 'specification' && doc.specification && h(LayersSpecification, doc.specification),
    tab === 'catalogue' && h(LayersCatalogue, props),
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
      return [{ name, layer: 'computed', unit: 'count', description: '', values }];
    } catch {
      return [];
    }
  });
}
