// The level of detail that an application's instances are asked for, and the form that changes it.
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { amount, number, percent, plural } from 'sonde/format.js';
import { Card, Finding } from 'sonde/parts/layout.js';
import { table } from 'sonde/parts/table.js';

/** @typedef {{ cohort?: string, hardware?: string, slice?: number, intervalMillis?: number, budget?: number, full?: boolean }} Rule */
/** @typedef {{ app: string, rules: Rule[], automatic: { release: string, cohort: string, instances: number, slice: number, intervalMillis: number }[] }} DetailDoc */

/** @param {{ doc: DetailDoc }} props */
export function FleetDetail({ doc }) {
  const [{ app, rules, automatic }, setDetail] = useState(doc);
  const [problem, setProblem] = useState('');
  /** @param {Rule} rule */
  async function save(rule) {
    try {
      const url = `${location.origin}${location.pathname}api/detail?${new URLSearchParams({ app })}`;
      // eslint-disable-next-line no-restricted-globals -- Only a collector serves this view.
      const answer = await fetch(url, { method: 'PUT', body: JSON.stringify(rule) });
      setProblem(answer.ok ? '' : await answer.text());
      if (answer.ok) {
        setDetail(await answer.json());
      }
    } catch {
      setProblem('The collector cannot be reached.');
    }
  }
  const share = (/** @type {number | undefined} */ value) => (value === undefined ? '' : percent(value));
  return [
    h(
      Finding,
      { basis: 'An instance follows a change after its next upload, without a restart.' },
      rules.length === 0
        ? 'The level of detail is automatic.'
        : `The level of detail has ${plural(rules.length, 'setting')}.`,
    ),
    h(
      Card,
      {
        title: 'Settings',
        note: 'Leave cohort and hardware empty for all instances. A narrower setting goes before a wider one.',
      },
      h(RuleForm, { save, refuse: setProblem }),
      problem && h('p', { class: 'problem', role: 'alert' }, problem),
      rules.length > 0 &&
        table('rules', rules, [
          ['Cohort', ({ cohort }) => cohort ?? 'all'],
          ['Hardware', ({ hardware }) => hardware ?? 'all'],
          ['Slice', ({ slice, full }) => (full ? 'full detail' : share(slice)), 'figure'],
          ['Budget', ({ budget }) => share(budget), 'figure'],
          ['Sampling interval', ({ intervalMillis }) => intervalMillis && amount(intervalMillis, 'ms'), 'figure'],
          [
            '',
            ({ cohort, hardware }) => h('button', { onClick: () => save({ cohort, hardware }) }, 'Remove'),
            'figure',
          ],
        ]),
    ),
    h(
      Card,
      {
        title: 'Automatic',
        note: 'From the number of instances that reported in the last minutes. An instance takes a smaller slice if its budget demands.',
      },
      automatic.length === 0
        ? h('p', null, 'No instance has reported lately.')
        : table('automatic', automatic, [
            ['Release', ({ release }) => release],
            ['Cohort', ({ cohort }) => cohort],
            ['Instances', ({ instances }) => number(instances), 'figure'],
            ['Slice', ({ slice }) => percent(slice), 'figure'],
            ['Sampling interval', ({ intervalMillis }) => amount(intervalMillis, 'ms'), 'figure'],
          ]),
    ),
  ];
}

/** @param {{ save: (rule: Rule) => void, refuse: (problem: string) => void }} props */
function RuleForm({ save, refuse }) {
  /** @type {(label: string, name: string, type: string) => any} */
  const field = (label, name, type) =>
    h('label', { class: 'field' }, h('span', null, label), h('input', { name, type, step: 'any' }));
  /** @param {SubmitEvent} event */
  function onSubmit(event) {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget));
    const text = (/** @type {string} */ name) => String(form.get(name)).trim() || undefined;
    /** @type {(name: string, unit: number) => number | undefined} */
    const figure = (name, unit) => (text(name) ? Number(text(name)) / unit : undefined);
    const values = {
      slice: figure('slice', 100),
      budget: figure('budget', 100),
      intervalMillis: figure('interval', 1),
      full: form.has('full') || undefined,
    };
    if (Object.values(values).every((value) => value === undefined)) {
      refuse('Give a slice, a budget, an interval or full detail.');
    } else {
      save({ cohort: text('cohort'), hardware: text('hardware'), ...values });
    }
  }
  return h(
    'form',
    { class: 'controls', onSubmit },
    field('Cohort', 'cohort', 'search'),
    field('Hardware contains', 'hardware', 'search'),
    field('Slice (%)', 'slice', 'number'),
    field('Budget (%)', 'budget', 'number'),
    field('Interval (ms)', 'interval', 'number'),
    field('Full detail', 'full', 'checkbox'),
    h('button', { id: 'set' }, 'Set'),
  );
}
