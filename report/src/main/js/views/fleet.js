// A collector's page: the choice of application, release and view, and the answer beneath it.
import { h } from 'preact';
import { Choice, valueOf } from 'sonde/parts/layout.js';
import { Empty, Warnings } from 'sonde/parts/states.js';
import { ComparisonView } from 'sonde/views/comparison.js';
import { FleetCoverage } from 'sonde/views/fleet-coverage.js';
import { FleetDetail } from 'sonde/views/fleet-detail.js';
import { FleetPaths } from 'sonde/views/fleet-paths.js';
import { ask, asked, CLEARED } from 'sonde/views/fleet-query.js';
import { FleetReleases } from 'sonde/views/fleet-releases.js';
import { FleetUseCases } from 'sonde/views/fleet-use-cases.js';
import { ProfileView } from 'sonde/views/profile.js';

/** @import { Route } from 'sonde/route.js' */
/** @import { Overview } from 'sonde/views/fleet-releases.js' */

/**
 * @typedef {object} FleetDoc
 * @property {string} view
 * @property {Overview} overview
 * @property {any} answer
 * @property {string} [problem] in place of the answer
 * @property {{ useCase: string }[]} [useCases]
 * @property {string} [before]
 * @property {string} [after]
 */

/** @type {Record<string, [string, import('preact').FunctionComponent<{ doc: any, route: Route }>]>} */
const VIEWS = {
  releases: ['Applications', FleetReleases],
  'use-cases': ['Use cases', FleetUseCases],
  profile: ['Profile', ProfileView],
  paths: ['Paths', FleetPaths],
  coverage: ['Coverage', FleetCoverage],
  regressions: ['Regressions', ComparisonView],
  detail: ['Level of detail', FleetDetail],
};
/** @type {[string, string][]} */
const TIMES = [
  ['', 'All stored'],
  ['15m', 'Last 15 minutes'],
  ['1h', 'Last hour'],
  ['1d', 'Last day'],
  ['7d', 'Last week'],
];

/** @param {{ doc: FleetDoc, route: Route }} props */
export function FleetView({ doc, route }) {
  const app = asked('app') || doc.overview.releases[0]?.app;
  const tabs = Object.entries(VIEWS).map(([view, [label]]) =>
    h(
      'a',
      {
        id: `view-${view}`,
        href: ask({ app, view, useCase: '' }),
        'aria-current': view === doc.view ? 'page' : undefined,
      },
      label,
    ),
  );
  return [
    app && h('nav', { class: 'tabs fleet', 'aria-label': 'Pages' }, tabs),
    doc.view !== 'releases' && h('div', { class: 'controls fleet' }, controls(doc, app)),
    h(Warnings, doc.overview),
    doc.problem ? h(Empty, { title: doc.problem }) : h(VIEWS[doc.view][1], { doc: doc.answer, route }),
  ];
}

/**
 * @param {FleetDoc} doc
 * @param {string} app
 */
function controls(doc, app) {
  const same = (/** @type {string[]} */ names) => names.map((name) => /** @type {[string, string]} */ ([name, name]));
  const releases = same(
    doc.overview.releases
      .filter((one) => one.app === app)
      .map(({ release }) => release)
      .reverse(),
  );
  /** @type {(label: string, id: string, options: [string, string][], value?: string, also?: object) => any} */
  const choice = (label, id, options, value = asked(id), also = {}) =>
    h(Choice, {
      label,
      id,
      value,
      options: options.some(([option]) => option === value) ? options : [[value, value], ...options],
      onChange: (chosen) => location.assign(ask({ ...also, [id]: chosen })),
    });
  const apps = choice(
    'Application',
    'app',
    same([...new Set(doc.overview.releases.map((one) => one.app))]),
    app,
    CLEARED,
  );
  if (doc.view === 'detail') {
    return apps;
  }
  const cohort = h('input', {
    id: 'cohort',
    type: 'search',
    value: asked('cohort'),
    placeholder: 'All',
    onChange: (/** @type {Event} */ event) => location.assign(ask({ cohort: valueOf(event) })),
  });
  const sides = { before: doc.before ?? asked('before'), after: doc.after ?? asked('after') };
  return [
    apps,
    doc.view === 'regressions'
      ? [
          choice('Before', 'before', releases, sides.before, sides),
          choice('After', 'after', releases, sides.after, sides),
          choice('Event', 'event', [['', 'cpu'], ...same(['wall', 'alloc', 'lock'])]),
        ]
      : choice('Release', 'release', [['', 'All'], ...releases]),
    doc.useCases &&
      choice('Use case', 'useCase', same(doc.useCases.map(({ useCase }) => useCase)), doc.answer?.useCase),
    choice('Time', 'from', TIMES),
    h('label', { class: 'field' }, h('span', null, 'Cohort'), cohort),
    doc.view === 'profile' && h('a', { href: `api/pprof${location.search}` }, 'Save as pprof'),
  ];
}
