// The applications and their releases, with what the collector found in each latest one.
import { h } from 'preact';
import { number, plural } from 'sonde/format.js';
import { Card, Finding } from 'sonde/parts/layout.js';
import { Empty } from 'sonde/parts/states.js';
import { table } from 'sonde/parts/table.js';
import { ask, CLEARED } from 'sonde/views/fleet-query.js';

/** @typedef {{ app: string, release: string, firstEpochMillis: number, lastEpochMillis: number, storedRows: number, codeTable: boolean }} Release */
/** @typedef {{ app: string, before: string, after: string, report?: object }} Verdict */
/** @typedef {{ releases: Release[], comparisons: Verdict[], warnings: string[] }} Overview */

/** @param {{ doc: Overview & { headline: string, outcomes: string[] } }} props */
export function FleetReleases({ doc: { headline, releases, comparisons, outcomes } }) {
  if (releases.length === 0) {
    const agent = `-javaagent:$(sonde agent-path)=server=${location.origin},app=NAME,release=1.0`;
    return h(Empty, { title: headline }, 'Start a JVM with ', h('code', null, agent));
  }
  const apps = [...new Set(releases.map(({ app }) => app))];
  const time = (/** @type {number} */ millis) =>
    new Date(millis).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return [
    h(
      Finding,
      {
        basis: `${plural(releases.length, 'release')} of ${plural(apps.length, 'application')}. The latest of each is compared with the one before.`,
      },
      headline,
    ),
    apps.map((app, index) =>
      h(
        Card,
        { title: app, note: verdict(app, comparisons, outcomes) },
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

/**
 * @param {string} app
 * @param {Verdict[]} comparisons
 * @param {string[]} outcomes one for each comparison
 */
function verdict(app, comparisons, outcomes) {
  const index = comparisons.findIndex((one) => one.app === app);
  if (!comparisons[index]?.report) {
    return outcomes[index] ?? 'Not compared yet.';
  }
  const { before, after } = comparisons[index];
  const href = ask({ ...CLEARED, app, before, after, view: 'regressions' });
  return h('a', { href }, `${before} → ${after}: ${outcomes[index]}`);
}
