// A recording's use cases with their latencies, and the JVM and machine that it ran on.
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { optionOf, unfollowed } from 'sonde/data/selection.js';
import { outcallsIn, useCasesIn } from 'sonde/data/use-cases.js';
import { amount, number } from 'sonde/format.js';
import { Card, Coverage } from 'sonde/parts/layout.js';
import { Empty } from 'sonde/parts/states.js';
import { table } from 'sonde/parts/table.js';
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
export function ProfileRun({ doc, slice, route }) {
  const { stacks, selection } = slice;
  const outbound = useMemo(() => outcallsIn(stacks, selection, doc.outbound), [doc, stacks, selection]);
  const time = doc.time.filter(({ useCase }) => ['', optionOf(useCase)].includes(route.get('useCase')));
  /** @type {Record<string, string>} */
  const facts = { ...doc.environment, format: doc.format };
  return [
    h(UseCases, { doc, slice, route }),
    h(TimeSplits, { time, coverage: unfollowed(route, ['thread', 'range']) }),
    h(Outcalls, { outbound, chosen: route.get('statement'), coverage: unfollowed(route, ['thread']) }),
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

/** @param {{ doc: ProfileDoc, slice: Slice, route: Route }} props */
function UseCases({ doc, slice: { stacks, series, selection, weights }, route }) {
  const rows = useMemo(() => {
    const whole = new Map(doc.useCases.map((one) => [one.useCase, one]));
    const partial = doc.useCases.filter((one) => one.partial).map(({ useCase }) => useCase);
    return useCasesIn(stacks, series, selection, partial).map((one) => ({ ...whole.get(one.name), ...one }));
  }, [doc, stacks, series, selection]);
  if (rows.length === 0) {
    const advice = 'sonde record counts HTTP routes, and methods named by --use-case.';
    return h(
      Card,
      { title: 'Use cases' },
      stacks.useCases.some(Boolean)
        ? h(Empty, { title: 'No use case is in this selection.' })
        : h(Empty, { title: 'No operations were counted.' }, advice),
    );
  }
  const sampled = !doc.lostSpans && weights.samples > 0;
  const latency = (/** @type {number | undefined} */ millis) =>
    millis === undefined ? 'unknown' : amount(millis, 'ms');
  return h(
    Card,
    { title: 'Use cases' },
    h(Coverage, { text: unfollowed(route, ['range'], 'Percentiles and statuses') }),
    h(Coverage, { text: unfollowed(route, ['thread'], 'Counts, percentiles and statuses') }),
    table('use-cases', rows, [
      [
        'Use case',
        ({ name, partial, statuses }) => [
          h('a', { class: 'method', href: route.link({ useCase: name, tab: 'flame' }) }, name),
          h(Outcomes, { partial, statuses }),
        ],
      ],
      ['Count', ({ count }) => (count > 0 ? number(count) : ''), 'figure'],
      ['p50', (row) => latency(row.p50Millis), 'figure'],
      ['p95', (row) => latency(row.p95Millis), 'figure'],
      ['p99', (row) => latency(row.p99Millis), 'figure'],
      [
        `${series.name} each`,
        ({ total, count, partial }) =>
          sampled && count > 0 && !partial ? amount(total / count, series.unit) : 'unknown',
        'figure',
      ],
      [`${series.name} in all`, ({ total }) => amount(total, series.unit), 'figure'],
    ]),
  );
}
