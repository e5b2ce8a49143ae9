/** Sums over data that is kept in slices of time, which are coarser than the page's bins. */

/** @import { TimeRange } from "weft/range.js" */

/**
 * The slices that the range touches, and the time that they cover, in words.
 *
 * @param {number[]} startsNs where each slice starts
 * @param {TimeRange} range
 */
export function touchedSlices(startsNs, range) {
  if (range.isWhole) {
    return { includes: () => true, when: "over the whole run" };
  }
  const { fromNs, toNs } = range.span;
  const runEnd = range.startOf(range.bins.count);
  const first = startsNs.filter((start) => start <= fromNs).length - 1;
  // What was sent at the run's last instant can lie in a slice of its own.
  const reachesEnd = toNs >= Math.round(runEnd * 1e9);
  const end = startsNs.filter((start) => start < toNs || reachesEnd).length;
  const [from, to] = [first, end].map((slice) =>
    Number(range.fixed(Math.min(runEnd, (startsNs[slice] ?? Infinity) / 1e9))),
  );
  return {
    includes: (/** @type {number} */ slice) => slice >= first && slice < end,
    when: `from ${from} to ${to} ${range.unit.symbol}`,
  };
}
