// The applications and their releases, with what the collector found in each latest one.
import { h } from 'preact';
import { number, percent, plural, shortName } from 'sonde/format.js';
import { Card, Finding } from 'sonde/parts/layout.js';
import { Empty } from 'sonde/parts/states.js';
import { table } from 'sonde/parts/table.js';
import { ask, CLEARED } from 'sonde/views/fleet-query.js';

/** @typedef {{ app: string, release: string, firstEpochMillis: number, lastEpochMillis: number, storedRows: number, codeTable: boolean }} Release */
/** @typedef {{ app: string, before: string, after: string, report?: import('sonde/views/comparison.js').ComparisonDoc, waiting?: string }} Verdict */
/** @typedef {{ releases: Release[], comparisons: Verdict[], warnings: string[] }} Overview */

/** @param {{ doc: Overview }} props */
export function FleetReleases({ doc: { releases, comparisons } }) {
  if (releases.length === 0) {
    const agent = `-javaagent:$(sonde agent-path)=server=${location.origin},app=NAME,release=1.0`;
    return h(Empty, { title: 'No instance has reported yet.' }, 'Start a JVM with ', h('code', null, agent));
  }
  const apps = [...new Set(releases.map(({ app }) => app))];
  const worse = comparisons
    .filter(({ report }) => report?.regressions.length)
    .map(({ app, after }) => `${app} ${after}`);
  const time = (/** @type {number} */ millis) =>
    new Date(millis).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return [
    h(
      Finding,
      {
        footing: `${plural(releases.length, 'release')} of ${plural(apps.length, 'application')}. The latest of each is compared with the one before.`,
      },
      worse.length > 0 ? `Slower than the release before: ${worse.join(', ')}.` : 'No regression has been found.',
    ),
    apps.map((app, index) =>
      h(
        Card,
        { title: app, note: verdict(comparisons.find((one) => one.app === app)) },
        table(`releases-${index}`, releases.filter((one) => one.app === app).reverse(), [
          ['Release', ({ release }) => h('a', { href: ask({ ...CLEARED, app, release, view: 'use-cases' }) }, release)],
          ['First upload', (one) => time(one.firstEpochMillis)],
          ['Last upload', (one) => time(one.lastEpochMillis)],
          ['Code table', (one) => (one.codeTable ? 'yes' : 'no')],
          ['Stored rows', (one) => number(one.storedRows), 'figure'],
        ]),
      ),
    ),
  ];
}

/** @param {Verdict} [one] */
function verdict(one) {
  if (!one?.report) {
    return one?.waiting ?? 'Not compared yet.';
  }
  const { app, before, after, report } = one;
  const [first] = report.regressions;
  return h(
    'a',
    { href: ask({ ...CLEARED, app, before, after, view: 'regressions' }) },
    `${before} → ${after}: `,
    first
      ? `${plural(report.regressions.length, 'regression')}. ${shortName(first.method)} adds ${percent(first.change)} to ${shortName(first.useCase) || 'the profile'}.`
      : 'no regression found.',
  );
}
