// One instance of a pattern, inside its method's graph and beside the source.
import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { fits, linesOf } from 'sonde/data/source.js';
import { number, percent } from 'sonde/format.js';
import { FlowGraph } from 'sonde/parts/flow-graph.js';
import { MethodName } from 'sonde/parts/layout.js';
import { Misfit } from 'sonde/parts/source.js';

/**
 * @typedef {object} Instance
 * @property {string} method
 * @property {string} file
 * @property {number} line
 * @property {number} share
 * @property {boolean} estimated
 * @property {number} size of the whole graph
 * @property {number[]} images the graph's node for each of the pattern's
 * @property {{ index: number, text: string, line: number, share: number }[]} nodes those that are drawn
 * @property {{ from: number, to: number, frequency: number }[]} edges
 * @property {number} source
 */

const CONTEXT_LINES = 2;

/**
 * What each drawn node calls, by line. A block's text has several instructions, of which only the first is on its line.
 * @param {Instance} instance
 * @returns {[number, string][]}
 */
export function callsOf({ nodes }) {
  return nodes.map(({ line, text }) => [line, /^invoke(?!dynamic)\w+ ([^\s;]+)/.exec(text)?.[1] ?? '']);
}

/** @param {{ instance: Instance, edges: [number, number][], source?: { path: string, text: string }, chosen: string }} props */
export function PatternInstance({ instance, edges, source, chosen }) {
  const { nodes, images, estimated } = instance;
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    for (const pane of card.current?.querySelectorAll('.scrolls') ?? []) {
      const top = pane.querySelector('div.marked, tr.marked')?.getBoundingClientRect().top ?? 0;
      pane.scrollTop += top - pane.getBoundingClientRect().top - pane.clientHeight / 4;
    }
  }, []);
  useEffect(() => {
    if (chosen) {
      card.current?.scrollIntoView({ block: 'nearest' });
    }
  }, [chosen]);
  const rowOf = new Map(nodes.map(({ index }, row) => [index, row]));
  const matched = new Set(edges.map(([from, to]) => `${images[from]} ${images[to]}`));
  const times = (/** @type {number} */ frequency) => `${estimated ? '≈' : ''}${number(frequency)}×`;
  const graph = h(FlowGraph, {
    label: 'The method’s graph',
    rows: nodes.map(({ index, text, line, share }, row) => ({
      text: text.replace(/\b(?:[a-z_][\w$]*\.)+(?=[A-Z])/g, ''),
      share,
      marked: images.includes(index),
      note: line > 0 && line !== nodes[row - 1]?.line ? `line ${line}` : '',
    })),
    arrows: instance.edges.map(({ from, to, frequency }) => ({
      from: rowOf.get(from) ?? 0,
      to: rowOf.get(to) ?? 0,
      marked: matched.has(`${from} ${to}`),
      title: times(frequency),
    })),
  });
  const note =
    `The instance is outlined. Point at an edge for its ${estimated ? 'frequency, which is estimated from samples' : 'count'}.` +
    (nodes.length < instance.size ? ` Of ${number(instance.size)} nodes, those near it are drawn.` : '');
  return h(
    'section',
    { class: 'card', id: 'instance', ref: card },
    h('h2', null, h(MethodName, { name: instance.method })),
    h('p', { class: 'note' }, note),
    h(
      'div',
      { class: 'explained' },
      h('div', { class: 'scrolls', tabIndex: 0 }, graph),
      source
        ? fits(linesOf(source.text), callsOf(instance))
          ? h('div', { class: 'scrolls', tabIndex: 0 }, h(Source, { instance, text: source.text }))
          : h(Misfit, { source })
        : h(
            'p',
            { class: 'note' },
            'To see the code, give ',
            h('code', null, '--sources'),
            ' its folder or source jar.',
          ),
    ),
  );
}

/** @param {{ instance: Instance, text: string }} props */
function Source({ instance: { nodes, images }, text }) {
  const lines = linesOf(text);
  const known = nodes.map(({ line }) => line).filter((line) => line > 0);
  const first = Math.max(1, Math.min(...known) - CONTEXT_LINES);
  const shown = lines.slice(first - 1, Math.max(...known) + CONTEXT_LINES);
  const indent = Math.min(...shown.map((line) => line.search(/\S/)).filter((column) => column >= 0));
  const shares = shown.map((_code, i) =>
    nodes.reduce((sum, { line, share }) => sum + (line === first + i ? share : 0), 0),
  );
  const marked = new Set(nodes.filter(({ index }) => images.includes(index)).map(({ line }) => line));
  const most = Math.max(...shares);
  const rows = shown.map((code, i) =>
    h(
      'tr',
      { class: marked.has(first + i) ? 'marked' : '', style: { '--heat': `${(45 * shares[i]) / most || 0}%` } },
      h('td', { class: 'figure' }, shares[i] > 0 && percent(shares[i])),
      h('td', { class: 'figure line' }, first + i),
      h('td', { class: 'code' }, code.slice(indent)),
    ),
  );
  return h('table', { id: 'source', class: 'source' }, h('tbody', null, rows));
}
