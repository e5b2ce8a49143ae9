/** Which types of events precede which, beside chance. */
import { element, figure } from "weft/dom.js";
import { count, duration, share, times } from "weft/format.js";
import { table } from "weft/table.js";

/** @import { Column } from "weft/table.js" */

/**
 * @typedef {{ first: string, then: string, sameNode: boolean, episodes: number, followed: number,
 *   expected: number }} Counts
 */
/** @typedef {Counts & { beyondChance: boolean }} Pair */

export const opensWithFindings = true;

/** @type {Column<Pair>[]} */
const COLUMNS = [
  { title: "First", value: (row) => row.first, content: (row) => element("code", {}, row.first) },
  { title: "Then", value: (row) => row.then, content: (row) => element("code", {}, row.then) },
  { title: "Where", value: (row) => (row.sameNode ? "same node" : "anywhere") },
  { title: "Episodes", value: (row) => row.episodes, format: count },
  { title: "Followed", value: (row) => row.followed / row.episodes, format: share, bar: true },
  { title: "By chance", value: (row) => row.expected / row.episodes, format: share },
  { title: "Ratio", value: (row) => row.followed / row.expected, format: times },
  { title: "Beyond chance", value: (row) => (row.beyondChance ? "yes" : "no") },
];

/**
 * @param {HTMLElement} section
 * @param {{ windowSeconds: number, pairs: { counts: Counts, beyondChance: boolean }[] }} data
 */
export function render(section, { windowSeconds, pairs }) {
  const explanation =
    `How many episodes of one type another follows within ${duration(windowSeconds)}. Chance is` +
    " how often it follows any moment so soon. Order is no proof of cause.";
  const rows = pairs.map(({ counts, beyondChance }) => ({ ...counts, beyondChance }));
  figure(section, "Pairs of types", explanation).append(table(COLUMNS, rows, 8));
}
