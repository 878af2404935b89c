// One profile: the finding, the filters and the timeline, and beneath them the tab that the URL names.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { applicationNode, methodCosts } from 'sonde/data/methods.js';
import { limitsTime, readSelection, selectionWords } from 'sonde/data/selection.js';
import { callsIn } from 'sonde/data/source.js';
import { useStacks } from 'sonde/data/stacks.js';
import { weigh } from 'sonde/data/weights.js';
import { amount, percent, plural } from 'sonde/format.js';
import { Finding, Tabs, currentTab } from 'sonde/parts/layout.js';
import { Located, SourceDialog, SourceLink, sourceOf } from 'sonde/parts/source.js';
import { Empty, Lacking, Loading, Warnings } from 'sonde/parts/states.js';
import { ProfileFilters } from 'sonde/views/profile-filters.js';
import { ProfileFlame } from 'sonde/views/profile-flame.js';
import { ProfileMethods } from 'sonde/views/profile-methods.js';
import { ProfileRun } from 'sonde/views/profile-run.js';
import { ProfileSlow } from 'sonde/views/profile-slow.js';
import { ProfileTimeline } from 'sonde/views/profile-timeline.js';

/** @import { Series, Stacks } from 'sonde/data/stacks.js' */
/** @import { Selection, Weights } from 'sonde/data/weights.js' */
/** @import { Route } from 'sonde/route.js' */

/**
 * @typedef {object} ProfileDoc
 * @property {string} format
 * @property {number} seconds
 * @property {Record<string, string>} environment
 * @property {string[]} warnings
 * @property {boolean} lostSpans whether some of the use cases' samples may be missing
 * @property {{ useCase: string, p50Millis?: number, p95Millis?: number, p99Millis?: number, partial: boolean, statuses?: Record<string, number> }[]} useCases
 * @property {import('sonde/views/profile-latency.js').TimeSplit[]} time
 * @property {import('sonde/data/use-cases.js').OutcallCost[]} outbound
 * @property {import('sonde/views/profile-slow.js').Tail[]} [slow] absent if no executions were kept
 * @property {import('sonde/parts/source.js').Source[]} sources
 * @property {Record<string, number>} sourceOfClass
 * @property {string} stacks
 */

/**
 * What the filters leave of a profile.
 * @typedef {object} Slice
 * @property {Stacks} stacks
 * @property {Series} series
 * @property {Required<Omit<Selection, 'scale'>>} selection
 * @property {Weights} weights
 * @property {ReturnType<typeof methodCosts>} costs
 */

/** @type {Record<string, string>} */
const COSTS = {
  cpu: 'CPU time',
  wall: 'wall time',
  alloc: 'allocation',
  lock: 'lock waiting',
  sql: 'time in statements',
  http: 'time in outbound calls',
};
const FLAT_SHARE = 0.03;
const FEW_SAMPLES = 300;

/** @param {{ doc: ProfileDoc, route: Route }} props */
export function ProfileView({ doc, route }) {
  const stacks = useStacks(doc.stacks);
  if (!stacks) {
    return h(Loading, null);
  }
  return stacks.series.every(({ node }) => node.length === 0)
    ? [
        h(Empty, { title: 'This profile has no samples.' }, 'Record for longer, while the program is at work.'),
        h(Warnings, doc),
      ]
    : h(Profile, { doc, stacks, route });
}

/** @param {{ doc: ProfileDoc, stacks: Stacks, route: Route }} props */
function Profile({ doc, stacks, route }) {
  const { series, thread, useCase, from, until, lacking } = readSelection(stacks, route);
  const slice = useMemo(() => {
    const selection = { thread, useCase, from, until };
    const weights = weigh(stacks, series, selection);
    return { stacks, series, selection, weights, costs: methodCosts(stacks, weights) };
  }, [stacks, series, thread, useCase, from, until]);
  if (lacking) {
    return h(Lacking, { title: lacking, route });
  }
  const tabs = {
    flame: 'Flame graph',
    methods: 'Methods',
    run: 'Use cases and run',
    ...(doc.slow && { slow: 'Slow executions' }),
  };
  const tab = currentTab(route, tabs);
  const { samples, inclusive } = slice.weights;
  const basis = [
    series.unit === 'count' ? '' : `${amount(inclusive[0], series.unit)} in `,
    series.spread && limitsTime(slice.selection) ? 'about ' : '',
    plural(samples, series.exact ? 'call' : 'sample'),
    doc.seconds > 0 ? `, from a profile of ${amount(doc.seconds * 1e3, 'ms')}.` : '.',
    !series.exact && samples > 0 && samples < FEW_SAMPLES ? ' With so few samples the shares are rough.' : '',
    ` ${selectionWords(stacks, slice.selection)}`,
  ];
  return [
    h(Finding, { basis }, sentence(slice, route)),
    h(Warnings, doc),
    h(
      'section',
      { class: 'card' },
      h(ProfileFilters, { slice, route }),
      stacks.buckets > 1 && h(ProfileTimeline, { slice, route }),
    ),
    h(Tabs, { route, tabs }),
    tab === 'flame' && h(ProfileFlame, { slice, route }),
    tab === 'methods' && h(ProfileMethods, { doc, slice, route }),
    tab === 'run' && h(ProfileRun, { doc, slice, route }),
    tab === 'slow' && h(ProfileSlow, { tails: doc.slow ?? [], route }),
    h(SourceDialog, {
      calls: (source) => {
        const inFile = stacks.methods.map(({ name }) => sourceOf(doc, name) === source);
        return callsIn(stacks, (method) => inFile[method]);
      },
    }),
  ];
}

/**
 * @param {Slice} slice
 * @param {Route} route
 */
function sentence({ stacks, series, weights, costs }, route) {
  const cost = COSTS[series.name] ?? series.name;
  const largest = (/** @type {Float64Array} */ all) => all.reduce((best, one, i) => (one > all[best] ? i : best), 0);
  const total = weights.inclusive[0];
  const [blamed, leaf] = [largest(costs.own), largest(costs.self)];
  if (!(costs.self[leaf] > 0)) {
    return `No ${cost} with a stack was sampled here.`;
  }
  // Where code outside the JDK is only a small part, as in a profile of the JVM's start, the leaf says more.
  const mostlyOwn = costs.own.reduce((all, one) => all + one, 0) >= total / 2;
  const [method, share] =
    mostlyOwn || costs.own[blamed] >= costs.self[leaf] / 2
      ? [blamed, costs.own[blamed] / total]
      : [leaf, costs.self[leaf] / total];
  const { name, label } = stacks.methods[method];
  const link = h('a', { class: 'method', href: route.link({ tab: 'methods', method: name, show: null }) }, label);
  const withCallees =
    !series.exact && share * total > 1.1 * costs.self[method]
      ? ', with the JDK, framework and native code that it calls'
      : '';
  const at = applicationNode(stacks, weights, costs.blamed, method);
  const own = stacks.methods[stacks.method[at]];
  const place = stacks.line[at] > 0 && { method: own.name, file: own.file, line: stacks.line[at] };
  const line = place && [' Your code: ', h(place.method === name ? SourceLink : Located, { place }), '.'];
  return share < FLAT_SHARE
    ? ['The profile is flat: the costliest method, ', link, `, has only ${percent(share)} of the ${cost}.`]
    : [link, ` has the largest share of the ${cost}: ${percent(share)}${withCallees}.`, line];
}
