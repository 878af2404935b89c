// Places in the code as links, and the source file that they open.
import { createContext, h } from 'preact';
import { useContext, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { fits, linesOf } from 'sonde/data/source.js';
import { fileLine, shortName } from 'sonde/format.js';

/** @import { Route } from 'sonde/route.js' */

/** @typedef {{ method: string, file?: string, line?: number }} Place */
/** @typedef {{ path: string, text: string }} Source */
/** @typedef {{ sources?: Source[], sourceOfClass?: Record<string, number> }} WithSources */

/** The document in sight, and the route on which its links build. */
export const SourceContext = createContext(/** @type {{ doc: WithSources, route?: Route }} */ ({ doc: {} }));

/** How many lines are shown on either side of the chosen one. */
const REACH = 1000;

/**
 * @param {WithSources} doc
 * @param {string} method
 */
export function sourceOf({ sources = [], sourceOfClass = {} }, method) {
  // Outside Java, a method's own name can hold dots too.
  for (let dot = method.lastIndexOf('.'); dot > 0; dot = method.lastIndexOf('.', dot - 1)) {
    if (Object.hasOwn(sourceOfClass, method.slice(0, dot))) {
      return sources[sourceOfClass[method.slice(0, dot)]];
    }
  }
  return undefined;
}

/**
 * A file and line, which is a link if the page holds that file.
 * @param {{ place: Place }} props
 */
export function SourceLink({ place }) {
  const { doc, route } = useContext(SourceContext);
  const source = sourceOf(doc, place.method);
  const text = fileLine({ ...place, file: place.file || source?.path });
  return source && place.line
    ? h('a', { class: 'place', href: route?.link({ source: place.method, line: place.line }) }, text)
    : text &&
        h('span', { class: 'place', title: 'Give --sources to sonde view or sonde report to open this line.' }, text);
}

/** @param {{ place: Place }} props */
export function Located({ place }) {
  return [h('span', { class: 'method', title: place.method }, shortName(place.method)), ' ', h(SourceLink, { place })];
}

/**
 * Where a finding is, and the application's line that leads there if that is another.
 * @param {{ one: Place & { applicationLine?: Place } }} props
 */
export function Whereabouts({ one }) {
  const own = one.applicationLine;
  const isOwn = own?.method === one.method;
  return [
    h(SourceLink, { place: isOwn && !one.line ? own : one }),
    own && !isOwn && h('span', { class: 'note' }, ' your code: ', h(Located, { place: own })),
  ];
}

/** @param {{ source: Source }} props */
export function Misfit({ source }) {
  return h(
    'p',
    { class: 'warnings misfit' },
    `${source.path} does not match the code that ran, so no line of it is marked. Give --sources the version that was recorded.`,
  );
}

/**
 * The file that the URL names, open at its line.
 * @param {{ calls?: (source: Source) => [number, string][] }} props what is known of the file's lines, for {@link fits}
 */
export function SourceDialog({ calls }) {
  const { doc, route } = useContext(SourceContext);
  const [method, line] = [route?.get('source') ?? '', Number(route?.get('line')) || 1];
  const source = sourceOf(doc, method);
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const lines = useMemo(() => linesOf(source?.text ?? ''), [source]);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector('.marked')?.scrollIntoView({ block: 'center' });
  }, [source, line]);
  if (!source) {
    return null;
  }
  const fitting = line <= lines.length && fits(lines, calls?.(source) ?? []);
  const first = Math.max(1, Math.min(line, lines.length) - REACH);
  const rows = lines
    .slice(first - 1, line + REACH)
    .map((code, i) =>
      h(
        'tr',
        { class: fitting && first + i === line ? 'marked' : '' },
        h('td', { class: 'figure line' }, first + i),
        h('td', { class: 'code' }, code),
      ),
    );
  const close = () => route?.go({ source: null, line: null });
  return h(
    'dialog',
    { id: 'file', ref: dialog, 'aria-label': source.path, onClose: close },
    h('h2', null, fileLine({ file: source.path, line }), h('button', { onClick: close }, 'Close')),
    !fitting && h(Misfit, { source }),
    h('div', { class: 'scrolls', tabIndex: 0 }, h('table', { class: 'source' }, h('tbody', null, rows))),
  );
}
