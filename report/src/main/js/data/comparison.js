// The widths of the differential flame graph. They only draw it: no figure on the page comes from them.
import { totalsBy, weigh } from 'sonde/data/weights.js';

/**
 * Both sides in shares of the cost before. Each use case keeps its share from before and grows by the changes found in
 * its samples, so that run length, traffic mix and the machine's speed widen no frame. A change in a statement's time, in
 * latency or in allocation is of another measure, and widens nothing either.
 * @param {import('sonde/data/stacks.js').Stacks} stacks
 * @param {{ useCase: string, impact: number, inMethods: boolean }[]} changes
 * @param {number} useCase
 */
export function weighSides(stacks, changes, useCase) {
  const totals = stacks.series.map((series) => totalsBy(series, 'useCase', stacks.useCases.length));
  const sums = totals.map((side) => side.reduce((all, one) => all + one, 0));
  return stacks.series.map((series, side) => {
    const scale = stacks.useCases.map((name, index) => {
      const found = changes.filter((one) => side === 1 && one.useCase === name && one.inMethods);
      const share = totals[0][index] / sums[0] + found.reduce((all, one) => all + one.impact, 0);
      return totals[0][index] > 0 && share > 0 ? share / totals[side][index] : 1 / sums[side];
    });
    return weigh(stacks, series, { useCase, scale });
  });
}
