/** A traffic matrix for the chosen kinds and time range, as the heat map and the graph draw it. */
import { touchedSlices } from "weft/slices.js";

/** @import { TimeRange } from "weft/range.js" */

/**
 * @typedef {object} Grid
 * @property {string[]} labels
 * @property {number[]} adapters rows with the same one cannot be seen to talk; -1 for none
 * @property {boolean[]} remote rows that are away from the only host that was captured
 * @property {number} partiesPerRow
 * @property {Record<string, number[]>} cells by kind
 */
/** @typedef {{ noun: string, job: string | null, whole: Grid, sliced: Grid, slicesNs: number[] }} View */
/** @typedef {{ row: number, column: number, messages: number, bytes: number }} Pair */
/** @typedef {"bytes" | "messages"} Measure */
/** @typedef {{ grid: Grid, pairs: Map<number, Pair>, when: string }} Matrix pairs are by cell */

const NUMBERS_PER_CELL = 5;

/** Values further apart than this factor get a logarithmic scale. */
const LINEAR_REACH = 100;

/**
 * Sums the slices that the range touches.
 *
 * @param {View} view
 * @param {string[]} kinds
 * @param {TimeRange} range
 * @returns {Matrix}
 */
export function matrixOf({ whole, sliced, slicesNs }, kinds, range) {
  const grid = range.isWhole ? whole : sliced;
  const { includes, when } = touchedSlices(slicesNs, range);
  /** @type {Map<number, Pair>} */
  const pairs = new Map();
  for (const cells of kinds.map((kind) => grid.cells[kind])) {
    for (let at = 0; at < cells.length; at += NUMBERS_PER_CELL) {
      const [slice, row, column, messages, bytes] = cells.slice(at, at + NUMBERS_PER_CELL);
      if (includes(slice)) {
        addPair(pairs, grid.labels.length, { row, column, messages, bytes });
      }
    }
  }
  return { grid, pairs, when };
}

/**
 * @param {Map<number, Pair>} pairs by cell
 * @param {number} columns
 * @param {Pair} more
 */
export function addPair(pairs, columns, { row, column, messages, bytes }) {
  const pair = pairs.get(row * columns + column) ?? { row, column, messages: 0, bytes: 0 };
  pair.messages += messages;
  pair.bytes += bytes;
  pairs.set(row * columns + column, pair);
}

/**
 * Maps the amounts of pairs to levels from 0 to 1.
 *
 * @param {Pair[]} pairs
 * @param {{ measure: Measure, linear: boolean }} settings
 */
export function scaleOf(pairs, { measure, linear }) {
  const values = pairs.map((pair) => pair[measure]).filter((value) => value > 0);
  const greatest = Math.max(0, ...values);
  const least = Math.min(greatest, ...values);
  const logarithmic = !linear && greatest > LINEAR_REACH * least;
  const level = (/** @type {Pair} */ { [measure]: value }) =>
    logarithmic
      ? Math.log(Math.max(1, value / least)) / Math.log(greatest / least)
      : value / (greatest || 1);
  return { least: logarithmic ? least : 0, greatest, logarithmic, level };
}

/**
 * A group of ranks or hosts goes by its first.
 *
 * @param {string} label
 */
export function firstOf(label) {
  return label.replace(/^(\d+)-\d+$|\.\..*/, "$1");
}

/**
 * @param {string} label
 */
export function lastOf(label) {
  return label.replace(/^\d+-(\d+)$|.*\.\./, "$1");
}
