// One profile: the finding, the filters and the timeline, and beneath them the tab that the URL names.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { applicationNode, methodCosts } from 'sonde/data/methods.js';
import { useStacks } from 'sonde/data/stacks.js';
import { weigh } from 'sonde/data/weights.js';
import { amount, percent, plural } from 'sonde/format.js';
import { Finding, Tabs, currentTab } from 'sonde/parts/layout.js';
import { Empty, Loading, Warnings } from 'sonde/parts/states.js';
import { ProfileFilters, readFilters } from 'sonde/views/profile-filters.js';
import { ProfileFlame } from 'sonde/views/profile-flame.js';
import { ProfileMethods } from 'sonde/views/profile-methods.js';
import { ProfileRun } from 'sonde/views/profile-run.js';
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
 * @property {{ name: string, count: number, p50?: number, p95?: number, p99?: number, partial?: boolean, statuses?: Record<string, number> }[]} operations in nanoseconds
 * @property {import('sonde/views/profile-latency.js').TimeSplit[]} [time]
 * @property {import('sonde/views/profile-latency.js').OutcallCost[]} [outbound]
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

const TABS = { flame: 'Flame graph', methods: 'Methods', run: 'Use cases and run' };
/** @type {Record<string, string>} */
const COSTS = { cpu: 'CPU time', wall: 'wall time', alloc: 'allocation', lock: 'lock waiting' };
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
  const { series, thread, useCase, from, until } = readFilters(stacks, route);
  const slice = useMemo(() => {
    const selection = { thread, useCase, from, until };
    const weights = weigh(stacks, series, selection);
    return { stacks, series, selection, weights, costs: methodCosts(stacks, weights) };
  }, [stacks, series, thread, useCase, from, until]);
  const tab = currentTab(route, TABS);
  const { samples, inclusive } = slice.weights;
  const basis = [
    series.unit === 'count' ? '' : `${amount(inclusive[0], series.unit)} in `,
    plural(samples, 'sample'),
    doc.seconds > 0 ? `, from a profile of ${amount(doc.seconds * 1e3, 'ms')}.` : '.',
    samples > 0 && samples < FEW_SAMPLES ? ' With so few samples the shares are rough.' : '',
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
    h(Tabs, { route, tabs: TABS }),
    tab === 'flame' && h(ProfileFlame, { slice, route }),
    tab === 'methods' && h(ProfileMethods, { slice, route }),
    tab === 'run' && h(ProfileRun, { doc, slice, route }),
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
  const link = h('a', { class: 'method', href: route.link({ tab: 'methods', method: name }) }, label);
  const withCallees =
    share * total > 1.1 * costs.self[method] ? ', with the JDK, framework and native code that it calls' : '';
  const at = applicationNode(stacks, weights, costs.blamed, method);
  const line =
    stacks.line[at] > 0 ? ` Your code: ${stacks.methods[stacks.method[at]].label}, line ${stacks.line[at]}.` : '';
  return share < FLAT_SHARE
    ? ['The profile is flat: the costliest method, ', link, `, has only ${percent(share)} of the ${cost}.`]
    : [link, ` has the largest share of the ${cost}: ${percent(share)}${withCallees}.${line}`];
}
