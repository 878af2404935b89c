// Sorts a profile's methods into the groups that "colour by package" tells apart.

/** @import { Stacks } from 'sonde/data/stacks.js' */
/** @import { Weights } from 'sonde/data/weights.js' */

/** Code that covers less than this share of the graph is not what the profile is about. */
const LEAST_SHARE = 0.03;
/** A package with more than this share is told apart by its subpackages. */
const MOST_SHARE = 0.4;

/**
 * Packages with their methods: the application's, however small, and then the others, each by how much of the flame
 * graph they cover. The JDK's are among them only where there is little other Java, as in a profile of the compiler, and
 * native code only where there is little Java.
 * @param {Stacks} stacks
 * @param {Weights} weights
 */
export function packageGroups({ methods, method: methodOfNode }, { inclusive }) {
  const area = new Float64Array(methods.length);
  for (let node = 1; node < methodOfNode.length; node++) {
    area[methodOfNode[node]] += inclusive[node];
  }
  const sizeOf = (/** @type {number[]} */ members) => members.reduce((sum, method) => sum + area[method], 0);
  const all = [...methods.keys()].filter((method) => area[method] > 0);
  const java = all.filter((method) => methods[method].origin !== 'native');
  const own = java.filter((method) => methods[method].origin !== 'jdk');
  const coloured = [java, own].reduce(
    (wide, narrow) => (sizeOf(narrow) < LEAST_SHARE * sizeOf(wide) ? wide : narrow),
    all,
  );

  /**
   * @param {number[]} members
   * @param {number} most the largest size that is not split
   * @param {(method: number) => string} nameOf
   * @param {string} [within]
   * @returns {{ name: string, members: number[], size: number }[]}
   */
  function split(members, most, nameOf, within) {
    /** @type {Map<string, number[]>} */
    const groups = new Map();
    members.forEach((method) => groups.get(nameOf(method))?.push(method) ?? groups.set(nameOf(method), [method]));
    return [...groups].flatMap(([name, part]) => {
      const size = sizeOf(part);
      const deeper = (/** @type {number} */ method) => {
        const { name: qualified, label } = methods[method];
        const end = qualified.indexOf('.', name.length + 1);
        return end > 0 && end < qualified.length - label.length ? qualified.slice(0, end) : name;
      };
      return size > most && name !== within ? split(part, most, deeper, name) : [{ name, members: part, size }];
    });
  }
  return [true, false].flatMap((yours) => {
    const members = (yours ? all : coloured).filter((method) => (methods[method].origin === 'application') === yours);
    return split(members, MOST_SHARE * sizeOf(yours ? members : coloured), (method) => methods[method].group)
      .sort((a, b) => b.size - a.size)
      .map((group) => ({ ...group, yours }));
  });
}
