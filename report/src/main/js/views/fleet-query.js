// A collector answers one question a page, so that question lives in the URL's query and a change of it loads a page.

/** @param {string} name */
export function asked(name) {
  return new URLSearchParams(location.search).get(name) ?? '';
}

/** @param {Record<string, string>} changes '' removes a parameter */
export function ask(changes) {
  const all = Object.entries({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
  const theme = new URLSearchParams(location.hash.slice(1)).get('theme');
  return `?${new URLSearchParams(all.filter(([, value]) => value))}${theme ? `#${new URLSearchParams({ theme })}` : ''}`;
}

/** The choices that only make sense within one application. */
export const CLEARED = { release: '', useCase: '', cohort: '', before: '', after: '' };
