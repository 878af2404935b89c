// Tells whether a source file is the one that was compiled. A recording has no checksum of it, but has the calls of its lines.

/** The compiler writes these calls for loops, boxing, concatenation, lambdas and resources, so no line spells them. */
const IMPLICIT =
  /^(<.*|.*\$.*|iterator|hasNext|next|valueOf|\w+Value|append|toString|makeConcat\w*|linkTo\w+|invoke\w*|close|addSuppressed|requireNonNull|ordinal|hashCode|equals|loadClass|check\w*NotNull\w*)$/;

/** @param {string} text */
export const linesOf = (text) => text.split(/\r\n|\r|\n/);

/**
 * False if a method's lines lie beyond the file's end, or if most of those that call something do not name it.
 * @param {string[]} lines
 * @param {[line: number, callee: string][]} calls a callee's name is qualified, and empty for a line without a call
 */
export function fits(lines, calls) {
  /** @type {Map<number, boolean>} */
  const named = new Map();
  for (const [line, callee] of calls.filter(([line]) => line > 0)) {
    const name = callee.slice(callee.lastIndexOf('.') + 1);
    if (line > lines.length) {
      named.set(line, false);
    } else if (name && !IMPLICIT.test(name)) {
      // Kotlin and Groovy spell a getter as its property.
      const word = name.replace(/^(get|set|is)(?=[A-Z])/, '').toLowerCase();
      named.set(line, named.get(line) || lines[line - 1].toLowerCase().includes(word));
    }
  }
  return 2 * [...named.values()].filter(Boolean).length >= named.size;
}

/**
 * The calls that the samples show in some methods, for {@link fits}.
 * @param {import('sonde/data/stacks.js').Stacks} stacks
 * @param {(method: number) => boolean} wanted
 */
export function callsIn({ methods, method, parent, line }, wanted) {
  /** @type {Map<string, [number, string]>} */
  const calls = new Map();
  for (let node = 1; node < method.length; node++) {
    if (parent[node] > 0 && wanted(method[parent[node]]) && methods[method[node]].origin !== 'native') {
      calls.set(`${line[parent[node]]} ${method[node]}`, [line[parent[node]], methods[method[node]].name]);
    }
    if (wanted(method[node])) {
      calls.set(`${line[node]}`, [line[node], '']);
    }
  }
  return [...calls.values()];
}
