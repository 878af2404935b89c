// A flow graph as a listing: one node a row, an arrow to the next row, and arcs at the side for all other edges.
import { h } from 'preact';
import { percent } from 'sonde/format.js';

/** @typedef {{ text: string, share: number, marked: boolean, note?: string }} Row */
/** @typedef {{ from: number, to: number, marked: boolean, title?: string }} Arrow from and to are rows */

const ROW = 30;
const BOX = 20;
const LANE = 7;
const MAX_LANES = 14;

/** @param {{ rows: Row[], arrows: Arrow[], label: string }} props */
export function FlowGraph({ rows, arrows, label }) {
  const arcs = arrows.filter(({ from, to }) => to !== from + 1);
  const lanes = assignLanes(arcs);
  const gutter = 14 + LANE * Math.max(0, ...lanes);
  const most = Math.max(...rows.map(({ share }) => share));
  const middle = (/** @type {number} */ row) => row * ROW + BOX / 2;
  const draw = (/** @type {Arrow} */ arrow, /** @type {string} */ d) =>
    h('path', { d, class: arrow.marked ? 'marked' : '' }, arrow.title && h('title', null, arrow.title));
  return h(
    'div',
    { class: 'flow', role: 'group', 'aria-label': label, style: { paddingLeft: `${gutter}px` } },
    h(
      'svg',
      { width: gutter + 40, height: rows.length * ROW, 'aria-hidden': 'true' },
      arrows
        .filter(({ from, to }) => to === from + 1)
        .map((arrow) => draw(arrow, `M${gutter + 24} ${arrow.from * ROW + BOX}v${ROW - BOX}m-3 -4l3 4l3 -4`)),
      arcs.map((arc, i) =>
        draw(
          arc,
          `M${gutter} ${middle(arc.from) + 4}h${-6 - LANE * lanes[i]}V${middle(arc.to) - 4}H${gutter}m-4 -3l4 3l-4 3`,
        ),
      ),
    ),
    rows.map(({ text, share, marked, note }) =>
      h(
        'div',
        { class: marked ? 'node marked' : 'node', style: { '--heat': `${most > 0 ? (45 * share) / most : 0}%` } },
        h('span', { class: 'text', title: text }, text),
        h('span', { class: 'note' }, note),
        h('span', { class: 'amount' }, share > 0 && percent(share)),
      ),
    ),
  );
}

/**
 * Short arcs run nearest, and arcs that overlap run apart as far as there is room.
 * @param {Arrow[]} arcs
 * @returns {number[]} each one's lane, from 1
 */
function assignLanes(arcs) {
  const spans = arcs.map(({ from, to }, i) => ({ top: Math.min(from, to), bottom: Math.max(from, to), i }));
  const lanes = arcs.map(() => 0);
  for (const span of spans.toSorted((a, b) => a.bottom - a.top - (b.bottom - b.top))) {
    const taken = new Set(
      spans.filter((other) => other.top <= span.bottom && span.top <= other.bottom).map(({ i }) => lanes[i]),
    );
    let lane = 1;
    while (lane < MAX_LANES && taken.has(lane)) {
      lane++;
    }
    lanes[span.i] = lane;
  }
  return lanes;
}
