// A recording's use cases with their latencies, and the JVM and machine that it ran on.
import { h } from 'preact';
import { totalsBy } from 'sonde/data/weights.js';
import { amount, number } from 'sonde/format.js';
import { Card } from 'sonde/parts/layout.js';
import { Empty } from 'sonde/parts/states.js';
import { Outcalls, Outcomes, TimeSplits } from 'sonde/views/profile-latency.js';

/** @import { Route } from 'sonde/route.js' */
/** @import { ProfileDoc, Slice } from 'sonde/views/profile.js' */

/** @type {Record<string, string>} */
const FACTS = {
  format: 'File format',
  main: 'Program',
  jdk: 'JDK',
  jvmFlags: 'JVM flags',
  maxHeapBytes: 'Largest heap',
  os: 'System',
  cpuModel: 'Processor',
  processors: 'Cores',
  sampler: 'Sampler',
  debugInfo: 'Inlined frames',
  include: 'Included',
  counted: 'Calls counted',
};

/** @param {{ doc: ProfileDoc, slice: Slice, route: Route }} props */
export function ProfileRun({ doc, slice: { stacks, series }, route }) {
  const totals = totalsBy(series, 'useCase', stacks.useCases.length);
  const costOf = (/** @type {string} */ name) => totals[stacks.useCases.indexOf(name)] ?? 0;
  const figure = (/** @type {string} */ text) => h('td', { class: 'figure' }, text);
  const headings = ['Count', 'p50', 'p95', 'p99', `${series.name} each`, `${series.name} in all`];
  const table = h(
    'table',
    { id: 'use-cases' },
    h(
      'thead',
      null,
      h(
        'tr',
        null,
        h('th', null, 'Use case'),
        headings.map((label) => h('th', { class: 'figure' }, label)),
      ),
    ),
    h(
      'tbody',
      null,
      doc.operations
        .toSorted((a, b) => costOf(b.name) - costOf(a.name))
        .map(({ name, count, p50, p95, p99, partial, statuses }) =>
          h(
            'tr',
            null,
            h(
              'td',
              null,
              h('a', { class: 'method', href: route.link({ useCase: name, tab: 'flame' }) }, name),
              h(Outcomes, { partial, statuses }),
            ),
            figure(number(count)),
            [p50, p95, p99].map((nanos) => figure(nanos === undefined ? 'unknown' : amount(nanos, 'nanoseconds'))),
            figure(partial ? 'unknown' : amount(costOf(name) / count, series.unit)),
            figure(amount(costOf(name), series.unit)),
          ),
        ),
    ),
  );
  /** @type {Record<string, string>} */
  const facts = { ...doc.environment, format: doc.format };
  return [
    h(
      Card,
      {
        title: 'Use cases',
        note: doc.operations.length > 0 && 'Over the whole recording, whatever the time and thread above.',
      },
      doc.operations.length > 0
        ? table
        : h(
            Empty,
            { title: 'No operations were counted.' },
            'sonde record counts HTTP routes, and methods named by --use-case.',
          ),
    ),
    h(TimeSplits, { time: doc.time }),
    h(Outcalls, { outbound: doc.outbound }),
    h(
      Card,
      { title: 'Run' },
      h(
        'dl',
        { id: 'environment' },
        [...new Set([...Object.keys(FACTS), ...Object.keys(facts)])]
          .filter((key) => facts[key])
          .map((key) => [
            h('dt', null, FACTS[key] ?? key),
            h('dd', null, key === 'maxHeapBytes' ? amount(Number(facts[key]), 'bytes') : facts[key]),
          ]),
      ),
    ),
  ];
}
