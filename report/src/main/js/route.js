// The state of every view lives in the URL's fragment, so that Back and shared links work, also from a file.
import { useEffect, useMemo, useState } from 'preact/hooks';

/** @typedef {Record<string, string | number | null>} Changes null or '' removes a parameter */

/**
 * @typedef {object} Route
 * @property {(name: string) => string} get '' if absent
 * @property {(name: string) => boolean} has
 * @property {(changes: Changes) => string} link
 * @property {(changes: Changes) => string} only a link that keeps nothing else but the theme
 * @property {(changes: Changes) => void} go a step that Back undoes
 * @property {(changes: Changes) => void} amend for typing, which should not fill the history
 */

/** @returns {Route} */
export function useRoute() {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return useMemo(() => {
    const parameters = new URLSearchParams(hash.slice(1));
    return {
      get: (name) => parameters.get(name) ?? '',
      has: (name) => parameters.has(name),
      link: (changes) => changed(hash, changes),
      only: (changes) => changed('#', { ...changes, theme: parameters.get('theme') }),
      go(changes) {
        location.hash = changed(location.hash, changes);
        setHash(location.hash);
      },
      amend(changes) {
        history.replaceState(null, '', changed(location.hash, changes));
        setHash(location.hash);
      },
    };
  }, [hash]);
}

/**
 * @param {string} hash
 * @param {Changes} changes
 */
function changed(hash, changes) {
  const parameters = new URLSearchParams(hash.slice(1));
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === '') {
      parameters.delete(name);
    } else {
      parameters.set(name, String(value));
    }
  }
  return `#${parameters}`;
}
