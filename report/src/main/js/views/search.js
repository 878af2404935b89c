// A search: the finding, the fitness by generation, and beneath them the tab that the URL names.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { unfollowed } from 'sonde/data/selection.js';
import { amount, plural } from 'sonde/format.js';
import { Chart } from 'sonde/parts/chart.js';
import { Card, Coverage, Finding, Tabs, currentTab } from 'sonde/parts/layout.js';
import { LikelyProblems } from 'sonde/parts/likely-problems.js';
import { SourceDialog } from 'sonde/parts/source.js';
import { Empty, Warnings } from 'sonde/parts/states.js';
import { HUES } from 'sonde/theme.js';
import { SearchBottlenecks } from 'sonde/views/search-bottlenecks.js';
import { SearchFindings } from 'sonde/views/search-findings.js';
import { SearchFlame } from 'sonde/views/search-flame.js';
import { SearchInputs } from 'sonde/views/search-inputs.js';
import { SearchOutbound } from 'sonde/views/search-outbound.js';

/** @import { Route } from 'sonde/route.js' */

/** @typedef {{ method: string, file: string, line: number }} Place */
/** @typedef {{ method: string, url: string }} Request */
/** @typedef {Request & { user: number, status: number, millis: number }} Step */
/** @typedef {{ replay: string, curl?: string }} Commands curl is absent if it is too long */

/**
 * @typedef {Place & { score: number, slow: number, fast: number, slowCalls: number, fastCalls: number, group: number,
 *   origin: string, leaf?: string, drivenBy?: string, applicationLine?: Place, path: Place[], trigger: Request,
 *   inTrigger: number, callsInTrigger?: number }} Bottleneck
 */

/**
 * The fields of result.json, which docs/search.md describes, and those that SearchDocument.java adds.
 * @typedef {object} SearchDoc
 * @property {string} headline
 * @property {string} [remedy]
 * @property {string} evidence
 * @property {import('sonde/parts/likely-problems.js').LikelyProblem[]} problems
 * @property {Record<string, Commands | undefined>} commands by the file of a saved input
 * @property {string} url
 * @property {string} strategy
 * @property {string} fitness
 * @property {string} unit
 * @property {{ best: number, mean: number }[]} generations
 * @property {Bottleneck[]} bottlenecks
 * @property {import('sonde/views/search-outbound.js').Outbound[]} outbound
 * @property {string} [subject] the method, if one was searched
 * @property {import('sonde/views/search-findings.js').SearchFinding[]} findings
 * @property {{ text: string, slow: number, fast: number }[]} rules
 * @property {{ file: string, millis: number, low: number, high: number, runs: number, timedOut: boolean, requests: Step[] }[]} inputs
 * @property {{ file: string, request: Request, stack: Place[] }[]} timeouts
 * @property {{ request: Request, first: number, repeat: number, method: string }[]} cached
 * @property {{ file: string, requests: Step[] }} [inFlight]
 * @property {string[]} placeholders
 * @property {string[]} warnings
 * @property {string} [stacks]
 */

const TABS = {
  bottlenecks: 'Bottlenecks',
  findings: 'Least inputs',
  flame: 'Slow against fast',
  inputs: 'Worst inputs',
};

/** @param {{ doc: SearchDoc, route: Route }} props */
export function SearchView({ doc, route }) {
  const timedOut = doc.timeouts.length > 0 ? ` ${plural(doc.timeouts.length, 'request')} timed out.` : '';
  const basis = `${doc.evidence} It searched ${doc.subject ?? doc.url}.${timedOut}`;
  const spec = useMemo(() => fitnessChart(doc), [doc]);
  const tab = currentTab(route, TABS);
  return [
    h(Finding, { lead: doc.remedy, basis }, doc.headline),
    h(Warnings, doc),
    h(Coverage, { text: unfollowed(route, ['useCase', 'thread', 'range']) }),
    h(Tabs, { route, tabs: TABS }),
    tab === 'bottlenecks' && h(LikelyProblems, { problems: doc.problems }),
    tab === 'bottlenecks' && h(SearchOutbound, { outbound: doc.outbound }),
    tab === 'bottlenecks' && h(SearchBottlenecks, { doc, route }),
    tab === 'findings' && h(SearchFindings, { doc, route }),
    tab === 'flame' && h(SearchFlame, { doc, route }),
    tab === 'inputs' && h(SearchInputs, { doc, route }),
    h(
      Card,
      {
        title: 'Fitness by generation',
        id: 'fitness',
        note: `The ${doc.fitness} of a whole input, under the ${doc.strategy} strategy.`,
      },
      doc.generations.length > 0
        ? h(Chart, { spec, label: 'The best and the mean fitness of each generation' })
        : h(Empty, { title: 'The search ended before its first generation.' }),
    ),
    h(SourceDialog, null),
  ];
}

/**
 * @param {SearchDoc} doc
 * @returns {import('sonde/parts/chart.js').ChartSpec}
 */
function fitnessChart({ generations, unit }) {
  /** @type {(plot: unknown, cost: number | null) => string} */
  const value = (_plot, cost) => (cost === null ? '–' : amount(cost, unit));
  return {
    data: [
      generations.map((_one, i) => i + 1),
      generations.map(({ best }) => best),
      generations.map(({ mean }) => mean),
    ],
    options: {
      height: 220,
      cursor: { y: false, drag: { x: false, y: false } },
      scales: {
        x: { time: false, range: () => [0.5, generations.length + 0.5] },
        y: { range: (_plot, _min, max) => [0, max > 0 ? 1.1 * max : 1] },
      },
      series: [
        { label: 'generation', value: (_plot, generation) => generation ?? '–' },
        { label: 'best', stroke: HUES.red, width: 2, points: { show: true, size: 7, fill: HUES.red }, value },
        { label: 'mean', stroke: HUES.blue, width: 2, dash: [6, 4], points: { show: true, size: 7 }, value },
      ],
      axes: [
        { label: 'generation', size: 34, incrs: [1, 2, 5, 10, 20, 50, 100, 1e3, 1e4, 1e5] },
        {
          label: 'fitness',
          size: unit === 'branches' ? 130 : 66,
          values: (_plot, ticks) => ticks.map((tick) => amount(tick, unit)),
        },
      ],
    },
  };
}
