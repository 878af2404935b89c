// A search: the finding, the fitness by generation, and beneath them the tab that the URL names.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { amount, plural, shortName } from 'sonde/format.js';
import { Chart } from 'sonde/parts/chart.js';
import { Card, Finding, Tabs, currentTab } from 'sonde/parts/layout.js';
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
/** @typedef {{ curl?: string, replay?: string }} Commands both absent if the saved input was not found, and curl if it is too long */

/**
 * @typedef {Place & { score: number, slow: number, fast: number, slowCalls: number, fastCalls: number, group: number,
 *   origin: string, leaf?: string, drivenBy?: string, applicationLine?: Place, path: Place[], trigger: Request,
 *   inTrigger: number }} Bottleneck
 */

/**
 * The fields of result.json, which docs/search.md describes.
 * @typedef {object} SearchDoc
 * @property {string} url
 * @property {string} strategy
 * @property {string} fitness
 * @property {string} unit
 * @property {string} ended
 * @property {number} requestsSent
 * @property {{ best: number, mean: number }[]} generations
 * @property {{ requests: number, measuredRequests: number, slowRequests: number, unsureRequests: number,
 *   grownRequests?: number, slowTraces: number, fastTraces: number, samples: number, slow: number, fast: number }} footing
 * @property {Bottleneck[]} bottlenecks
 * @property {import('sonde/views/search-outbound.js').Outbound[]} [outbound]
 * @property {string} [subject] the method, if one was searched
 * @property {import('sonde/views/search-findings.js').SearchFinding[]} [findings]
 * @property {{ text: string, slow: number, fast: number }[]} [rules]
 * @property {(Commands & { millis: number, low: number, high: number, runs: number, timedOut: boolean, requests: Step[] })[]} inputs
 * @property {(Commands & { request: Request, stack: Place[] })[]} timeouts
 * @property {{ request: Request, first: number, repeat: number, method: string }[]} cached
 * @property {Commands & { requests: Step[] }} [inFlight]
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
/** @type {Record<string, string>} */
const ENDINGS = {
  generations: 'all generations ran',
  stalled: 'fitness stopped rising',
  time: 'its time ran out',
  requests: 'its requests ran out',
  timeouts: 'every request timed out',
  interrupted: 'it was interrupted, so this is partial',
  'target-died': 'the target died, so this is partial',
};

/** @param {{ doc: SearchDoc, route: Route }} props */
export function SearchView({ doc, route }) {
  const { slowTraces, fastTraces, samples } = doc.footing;
  const footing =
    `From ${plural(slowTraces, 'slow trace')} and ${plural(fastTraces, 'fast one')}, with ${plural(samples, 'sample')}. ` +
    (doc.footing.grownRequests ? `${plural(doc.footing.grownRequests, 'request')} grew out of the given ones. ` : '') +
    `The search sent ${plural(doc.requestsSent, 'request')} to ${doc.subject ?? doc.url}; ${ENDINGS[doc.ended] ?? doc.ended}.`;
  const spec = useMemo(() => fitnessChart(doc), [doc]);
  const tab = currentTab(route, TABS);
  return [
    h(Finding, { footing }, sentence(doc)),
    h(Warnings, doc),
    h(Tabs, { route, tabs: TABS }),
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
  ];
}

/** @param {SearchDoc} doc */
function sentence({ footing, bottlenecks, unit, timeouts, ended }) {
  const { slowRequests, measuredRequests } = footing;
  const finished = measuredRequests >= footing.requests && ['generations', 'stalled'].includes(ended);
  const timedOut = timeouts.length > 0 ? ` ${plural(timeouts.length, 'request')} timed out.` : '';
  if (slowRequests === 0) {
    return measuredRequests < 2 || footing.unsureRequests > 0
      ? `Too little data to tell slow requests from fast ones.${timedOut}`
      : `No bottleneck${finished ? '' : ' so far'}: none of ${plural(measuredRequests, 'measured request')} is reliably slower than the rest.`;
  }
  return [
    `${slowRequests} of ${measuredRequests} requests ${slowRequests === 1 ? 'is' : 'are'} slow: `,
    `${amount(footing.slow, unit)} against ${amount(footing.fast, unit)}.${timedOut} `,
    bottlenecks.length > 0
      ? ['The largest cause is ', h('span', { class: 'method' }, shortName(bottlenecks[0].method)), '.']
      : 'No included method differs significantly.',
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
