// Sorts a profile's methods into the groups that "colour by package" tells apart.

/** @import { Stacks } from 'sonde/data/stacks.js' */
/** @import { Weights } from 'sonde/data/weights.js' */

/** Code outside the JDK that has less than this share of the Java frames' area is not what the profile is about. */
const LEAST_OWN_SHARE = 0.03;
/** A package with more than this share is told apart by its subpackages. */
const MOST_SHARE = 0.4;

/**
 * Packages with their methods, those that cover most of the flame graph first. The JDK's are among them only where there is little
 * else, as in a profile of the compiler.
 * @param {Stacks} stacks
 * @param {Weights} weights
 */
export function packageGroups({ methods, method: methodOfNode }, { inclusive }) {
  const area = new Float64Array(methods.length);
  for (let node = 1; node < methodOfNode.length; node++) {
    area[methodOfNode[node]] += inclusive[node];
  }
  const sizeOf = (/** @type {number[]} */ members) => members.reduce((all, method) => all + area[method], 0);
  const java = [...methods.keys()].filter((method) => area[method] > 0 && methods[method].origin !== 'native');
  const own = java.filter((method) => methods[method].origin === 'own');
  const coloured = sizeOf(own) < LEAST_OWN_SHARE * sizeOf(java) ? java : own;
  const most = MOST_SHARE * sizeOf(coloured);

  /**
   * @param {number[]} members
   * @param {(method: number) => string} nameOf
   * @param {string} [within]
   * @returns {{ name: string, members: number[], size: number }[]}
   */
  function split(members, nameOf, within) {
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
      return size > most && name !== within ? split(part, deeper, name) : [{ name, members: part, size }];
    });
  }
  return split(coloured, (method) => methods[method].group).sort((a, b) => b.size - a.size);
}
