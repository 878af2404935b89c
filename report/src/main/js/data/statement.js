// Names a statement by its verb and tables. The agent has already replaced its literals.

const STATEMENT = /^[\s(]*(select|insert|update|delete|merge|upsert|replace|with|create|alter|drop|truncate)\s/i;
const TOKEN = /\/\*.*?\*\/|(?:(?:"[^"]*"|`[^`]*`|\[[^\]]*\]|[\p{L}\d_$#]+)\.?)+|\S/gsu;
const VERBS = ['select', 'insert', 'update', 'delete', 'merge'];
const BEFORE_TABLE = ['from', 'join', 'into', 'table'];
const AFTER_TABLES = [
  'where',
  'group',
  'order',
  'having',
  'union',
  'except',
  'intersect',
  'limit',
  'window',
  'returning',
  'set',
  'for',
];
const BEFORE_NAME = ['if', 'not', 'exists', 'only', 'lateral'];
const MAX_TABLES = 4;

/**
 * Such as "select orders, customers". Any other text, and a statement without a table, stays as it is.
 * @param {string} text
 */
export function brief(text) {
  if (!STATEMENT.test(text.replace(/^\s*\/\*.*?\*\//s, ''))) {
    return text;
  }
  const tokens = (text.match(TOKEN) ?? []).filter((token) => !token.startsWith('/*'));
  const words = tokens.map((token) => token.toLowerCase());
  let verb = words.find((word) => word !== '(');
  /** One for each open bracket. A function's arguments are no query, though they may have a "from". */
  const levels = [{ query: true, listing: false }];
  const tables = new Set();
  let tableIsNext = false;
  words.forEach((word, i) => {
    const level = levels[levels.length - 1];
    if (word === '(') {
      levels.push({ query: tableIsNext || [...VERBS, 'with'].includes(words[i + 1]), listing: false });
    } else if (word === ')') {
      levels.length = Math.max(1, levels.length - 1);
    } else if (VERBS.includes(word) && !['for', 'key', 'do', 'then'].includes(words[i - 1])) {
      verb = verb === 'with' && levels.length === 1 ? word : verb;
      tableIsNext = word === 'update';
    } else if (
      level.query &&
      ((BEFORE_TABLE.includes(word) && words[i - 1] !== 'distinct') || (word === ',' && level.listing))
    ) {
      tableIsNext = true;
      level.listing ||= word === 'from';
    } else if (AFTER_TABLES.includes(word)) {
      level.listing = false;
    } else if (tableIsNext && !BEFORE_NAME.includes(word)) {
      tableIsNext = false;
      // The name of a common table expression stands before "as (".
      if (!words.some((other, at) => other === word && words[at + 1] === 'as' && words[at + 2] === '(')) {
        tables.add(tokens[i].replace(/["`[\]]/g, ''));
      }
    }
  });
  const more = tables.size > MAX_TABLES ? ` and ${tables.size - MAX_TABLES} more` : '';
  return tables.size === 0 ? text : `${verb} ${[...tables].slice(0, MAX_TABLES).join(', ')}${more}`;
}
