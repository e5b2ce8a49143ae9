/** Why a run was slower than its baseline: the extra time, divided in several ways. */
import { element, figure, note } from "weft/dom.js";
import { nanoseconds, number } from "weft/format.js";
import { table } from "weft/table.js";

/** @import { Column } from "weft/table.js" */

/** @typedef {{ name: string, beforeNs: number, afterNs: number }} Change */
/** @typedef {{ api: string | null, site: string | null, time: Change, callsBefore: number, callsAfter: number }} Call */
/** @typedef {{ host: string } & Record<"computeNs" | "transferNs" | "ioNs" | "waitNs", number>} Host */
/** @typedef {Record<"name" | "device" | "before" | "after", string> & { extraNs: number | null }} Counter */
/**
 * @typedef {object} Baseline
 * @property {string} summary
 * @property {string[]} caveats
 * @property {boolean} slower
 * @property {Change[]} causes
 * @property {Change[]} activities
 * @property {Call[]} calls
 * @property {Host[]} hosts
 * @property {Counter[]} counters
 */

const FIRST_ROWS = 5;

const signed = (/** @type {number} */ ns) => (ns > 0 ? "+" : "") + nanoseconds(ns);

/** @type {Column<Call>[]} */
const CALLS = [
  { title: "Call", value: (row) => row.time.name, code: true },
  ...times((/** @type {Call} */ row) => row.time),
  { title: "Calls before", value: (row) => (row.api ? row.callsBefore : null), format: number },
  { title: "Calls now", value: (row) => (row.api ? row.callsAfter : null), format: number },
  { title: "Grew most at", value: (row) => row.site, code: true },
];

/** @type {Column<Host>[]} */
const HOSTS = [
  { title: "Host", value: (row) => row.host },
  { title: "Compute", value: (row) => row.computeNs, format: signed },
  { title: "Transfer", value: (row) => row.transferNs, format: signed },
  { title: "I/O", value: (row) => row.ioNs, format: signed },
  { title: "Waiting", value: (row) => row.waitNs, format: signed },
];

/** @type {Column<Counter>[]} */
const COUNTERS = [
  { title: "Signal", value: (row) => row.name, code: true },
  { title: "Device", value: (row) => row.device },
  { title: "Baseline", value: (row) => row.before },
  { title: "This run", value: (row) => row.after },
  { title: "Extra", value: (row) => row.extraNs, format: signed },
];

/**
 * @param {HTMLElement} section
 * @param {Baseline} baseline
 * @param {string} whose ends a title, where there are several jobs
 */
export function baselineTables(section, baseline, whose) {
  figure(section, `Against the baseline${whose}`).append(
    element("p", {}, baseline.summary),
    ...baseline.caveats.map(note),
  );
  if (!baseline.slower) {
    return;
  }
  const pair = () => section.appendChild(element("div", { className: "columns" }));
  const [sums, mean] = [pair(), "Of the mean rank."];
  add(sums, "Extra time by cause", mean, changes("Cause").slice(0, 2), baseline.causes);
  add(sums, "Extra time by activity", mean, changes("Activity"), baseline.activities);
  add(section, "Extra time by call", mean, CALLS, baseline.calls);
  const places = pair();
  add(
    places,
    "Extra time by host",
    "Its mean rank, against the same ranks then.",
    HOSTS,
    baseline.hosts,
  );
  add(
    places,
    "Counters that rose",
    "Each on the device where it rose most.",
    COUNTERS,
    baseline.counters,
  );
}

/**
 * @template Row
 * @param {HTMLElement} parent
 * @param {string} title
 * @param {string} explanation
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
function add(parent, title, explanation, columns, rows) {
  if (rows.length > 0) {
    figure(parent, title, explanation).append(table(columns, rows, FIRST_ROWS));
  }
}

/**
 * @param {string} title
 * @returns {Column<Change>[]}
 */
function changes(title) {
  return [{ title, value: (row) => row.name }, ...times((/** @type {Change} */ row) => row)];
}

/**
 * @template Row
 * @param {(row: Row) => Change} of
 * @returns {Column<Row>[]}
 */
function times(of) {
  return [
    {
      title: "Extra",
      value: (row) => of(row).afterNs - of(row).beforeNs,
      format: signed,
      bar: true,
    },
    { title: "Baseline", value: (row) => of(row).beforeNs, format: nanoseconds },
    { title: "This run", value: (row) => of(row).afterNs, format: nanoseconds },
  ];
}
