import { h } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect } from 'preact/hooks';
import { UNSELECTED } from 'sonde/data/selection.js';
import { SourceContext } from 'sonde/parts/source.js';
import { Empty, Failure } from 'sonde/parts/states.js';
import { useRoute } from 'sonde/route.js';
import { ThemeContext, useTheme } from 'sonde/theme.js';
import { ComparisonView } from 'sonde/views/comparison.js';
import { FleetView } from 'sonde/views/fleet.js';
import { LayersView } from 'sonde/views/layers.js';
import { PatternsView } from 'sonde/views/patterns.js';
import { ProblemsView } from 'sonde/views/problems.js';
import { ProfileView } from 'sonde/views/profile.js';
import { SearchView } from 'sonde/views/search.js';

/** @import { Route } from 'sonde/route.js' */
/** @import { Document } from 'sonde/data/evidence.js' */
/** @typedef {{ doc: any, route: Route, documents: Document[] }} ViewProps */

/** @type {Record<string, { label: string, view: import('preact').FunctionComponent<ViewProps> }>} */
const KINDS = {
  problems: { label: 'Problems', view: ProblemsView },
  profile: { label: 'Profile', view: ProfileView },
  layers: { label: 'Layers', view: LayersView },
  patterns: { label: 'Patterns', view: PatternsView },
  diff: { label: 'Comparison', view: ComparisonView },
  search: { label: 'Search', view: SearchView },
  fleet: { label: 'Fleet', view: FleetView },
};

/**
 * The frame around every view.
 * @param {{ documents: Document[] }} props
 */
export function App({ documents }) {
  const route = useRoute();
  const theme = useTheme(route.get('theme'));
  const index = documents[Number(route.get('doc'))] ? Number(route.get('doc')) : 0;
  const doc = documents[index];
  useEffect(() => {
    document.title = doc ? `${doc.title} · Sonde` : 'Sonde';
  }, [doc]);
  // A link far down one result leads to the top of another.
  useLayoutEffect(() => void scrollTo(0, 0), [index]);
  const kept = [...Object.keys(UNSELECTED), 'theme'].filter(route.has).map((name) => [name, route.get(name)]);
  return h(
    ThemeContext.Provider,
    { value: theme },
    h(
      'header',
      { class: 'top' },
      h('span', { class: 'brand' }, 'Sonde'),
      h(
        'nav',
        { 'aria-label': 'Results' },
        documents.map((one, i) =>
          h(
            'a',
            {
              href: `#${new URLSearchParams([['doc', String(i)], ...kept])}`,
              'aria-current': i === index ? 'page' : undefined,
              title: one.title,
            },
            h('span', { class: 'kind' }, KINDS[one.kind]?.label),
            one.title,
          ),
        ),
      ),
      h(
        'button',
        { id: 'theme', onClick: () => route.amend({ theme: theme.dark ? 'light' : 'dark' }) },
        theme.dark ? 'Light theme' : 'Dark theme',
      ),
    ),
    h(
      'main',
      null,
      doc ? h(Guarded, { key: index, doc, route, documents }) : h(Empty, { title: 'This page holds no result.' }),
    ),
  );
}

/** @param {{ doc: Document, route: Route, documents: Document[] }} props */
function Guarded({ doc, route, documents }) {
  const [error] = useErrorBoundary();
  return error
    ? h(Failure, { error })
    : h(
        SourceContext.Provider,
        { value: { doc: doc.content, route } },
        h(KINDS[doc.kind].view, { doc: doc.content, route, documents }),
      );
}
