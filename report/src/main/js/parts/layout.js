// The pieces that all views are laid out with.
import { h } from 'preact';
import { brief } from 'sonde/data/statement.js';
import { shortName } from 'sonde/format.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { Route } from 'sonde/route.js' */

/**
 * The headline, the first finding if the headline only counts them, and what they rest on.
 * @param {{ lead?: string, basis?: ComponentChildren, children?: ComponentChildren }} props
 */
export function Finding({ lead, basis, children }) {
  return h(
    'section',
    { class: 'finding' },
    h('h1', null, children),
    lead && h('p', { class: 'lead' }, lead),
    h('p', { class: 'basis' }, basis),
  );
}

/** @param {{ title: string, note?: ComponentChildren, id?: string, children?: ComponentChildren }} props */
export function Card({ title, note, id, children }) {
  return h('section', { class: 'card', id }, h('h2', null, title), note && h('p', { class: 'note' }, note), children);
}

/**
 * The tab that the URL names, or the first.
 * @param {Route} route
 * @param {Record<string, string>} tabs labels by name
 */
export function currentTab(route, tabs) {
  return Object.hasOwn(tabs, route.get('tab')) ? route.get('tab') : Object.keys(tabs)[0];
}

/** @param {{ route: Route, tabs: Record<string, string> }} props */
export function Tabs({ route, tabs }) {
  const current = currentTab(route, tabs);
  return h(
    'nav',
    { class: 'tabs', 'aria-label': 'Views' },
    Object.entries(tabs).map(([tab, label]) =>
      h(
        'a',
        {
          id: `tab-${tab}`,
          href: route.link({ tab, show: null }),
          'aria-current': tab === current ? 'page' : undefined,
        },
        label,
      ),
    ),
  );
}

/** @param {{ label: string, id: string, value: string, options: [string, string][], onChange: (value: string) => void }} props */
export function Choice({ label, id, value, options, onChange }) {
  return h(
    'label',
    { class: 'field' },
    h('span', null, label),
    h(
      'select',
      { id, value, onChange: (/** @type {Event} */ event) => onChange(valueOf(event)) },
      options.map(([option, text]) => h('option', { value: option }, text)),
    ),
  );
}

/** @param {Event} event */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget).value;
}

/**
 * A method with its package set back.
 * @param {{ name: string, href?: string }} props
 */
export function MethodName({ name, href }) {
  const label = shortName(name);
  const isStatement = brief(name) !== name;
  const parts = isStatement
    ? label
    : [h('span', { class: 'package' }, name.slice(0, name.length - label.length)), h('wbr', null), label];
  const title = isStatement ? name : undefined;
  return href ? h('a', { class: 'method', href, title }, parts) : h('span', { class: 'method', title }, parts);
}

/**
 * A statement by its verb and tables, which opens to its whole text; or a route.
 * @param {{ text: string }} props
 */
export function Statement({ text }) {
  const label = brief(text);
  return label === text
    ? h('div', { class: 'method' }, text || 'Hidden by the fleet’s key')
    : h('details', { class: 'statement', key: text }, h('summary', { class: 'method' }, label), h('pre', null, text));
}

/**
 * Says that figures do not follow the selection.
 * @param {{ text: string }} props
 */
export function Coverage({ text }) {
  return text ? h('p', { class: 'coverage' }, text) : null;
}

/** @param {{ share: number, hue?: string }} props */
export function Bar({ share, hue }) {
  const width = `${100 * Math.max(0, Math.min(1, share || 0))}%`;
  return h('span', { class: 'bar', 'aria-hidden': 'true' }, h('span', { style: { width, background: hue } }));
}
