// Computed metrics: arithmetic over series, step by step. The text is parsed, never run.
/** @typedef {(step: number) => number} Formula NaN where it has no value */

const TOKEN = /\s*(\d+\.?\d*(?:e[+-]?\d+)?(?:[nmu]?s|[kmg]b)?|[a-z_][\w.]*|"[^"]*"|\S)/giy;
const MAX_TOKENS = 200;
/** @type {Record<string, number>} */
const UNITS = { '': 1, ns: 1, us: 1e3, ms: 1e6, s: 1e9, kb: 1e3, mb: 1e6, gb: 1e9 };
/** @type {Map<string, [number, (a: number, b: number) => number]>} */
const OPERATORS = new Map([
  ['+', [1, (a, b) => a + b]],
  ['-', [1, (a, b) => a - b]],
  ['*', [2, (a, b) => a * b]],
  ['/', [2, (a, b) => a / b]],
]);

/**
 * Throws an Error that gives the column.
 * @param {string} text
 * @param {Map<string, (number | null)[]>} series
 * @returns {Formula}
 */
export function parse(text, series) {
  const tokens = [...text.matchAll(TOKEN)];
  let next = 0;
  const peek = () => tokens[next]?.[1] ?? '';
  /** @param {string} sentence */
  function failure(sentence) {
    const token = tokens[next];
    return new Error(
      `Column ${(token ? token.index + token[0].length - token[1].length : text.length) + 1}: ${sentence}`,
    );
  }
  /** @param {string} sign */
  function expect(sign) {
    if (peek() !== sign) {
      throw failure(sign ? `write “${sign}”.` : 'write +, -, * or /.');
    }
    next++;
  }
  /** @returns {Formula} */
  function operand() {
    const word = peek();
    const number = /^([\d.]+(?:e[+-]?\d+)?)([a-z]*)$/.exec(word.toLowerCase());
    const values = series.get(word.replace(/^"(.*)"$/, '$1')) ?? series.get(word.toLowerCase());
    if (!number && !values && !['-', '(', 'abs'].includes(word.toLowerCase())) {
      const near = [...series.keys()].find((name) => name.startsWith(word.toLowerCase()));
      throw failure(
        /^["\w]/.test(word)
          ? `this recording has no ${word}.${near ? ` Did you mean ${near}?` : ''}`
          : 'write a metric or a number.',
      );
    }
    next++;
    if (values) {
      return (step) => values[step] ?? NaN;
    }
    if (number) {
      return () => Number(number[1]) * UNITS[number[2]];
    }
    if (word === '(') {
      const inner = above(0);
      expect(')');
      return inner;
    }
    const inner = operand();
    return word === '-' ? (step) => -inner(step) : (step) => Math.abs(inner(step));
  }
  /**
   * @param {number} least only operators that bind more tightly are taken
   * @returns {Formula}
   */
  function above(least) {
    let formula = operand();
    for (let operator; (operator = OPERATORS.get(peek())) && operator[0] > least;) {
      next++;
      const [left, right, apply] = [formula, above(operator[0]), operator[1]];
      formula = (step) => apply(left(step), right(step));
    }
    return formula;
  }
  if (tokens.length > MAX_TOKENS) {
    throw new Error(`An expression may have ${MAX_TOKENS} words and signs.`);
  }
  const formula = above(0);
  expect('');
  return formula;
}
