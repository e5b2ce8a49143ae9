/** The jobs, traffic and I/O of each application. */
import { figure } from "weft/dom.js";
import { bytes, count } from "weft/format.js";
import { table } from "weft/table.js";

/** @import { Column } from "weft/table.js" */

/** @typedef {"jobs" | "nodeHours" | "executions" | "sent" | "wire" | "read" | "written" | "lustreRead" | "lustreWritten"} Figure */
/** @typedef {{ app: string | null, all: number } & Record<Figure, number | null>} App */

/** @type {[string, Figure, (value: number) => string][]} */
const FIGURES = [
  ["Jobs", "jobs", count],
  ["Node hours", "nodeHours", count],
  ["Measured runs", "executions", count],
  ["Messages", "sent", bytes],
  ["On the wire", "wire", bytes],
  ["Read", "read", bytes],
  ["Written", "written", bytes],
  ["Lustre read", "lustreRead", bytes],
  ["Lustre written", "lustreWritten", bytes],
];

/** @type {Column<App>[]} */
const COLUMNS = [
  { title: "Application", value: (row) => row.app ?? "(unknown)", code: true },
  ...FIGURES.map(([title, name, format]) => ({
    title,
    value: (/** @type {App} */ row) => row[name],
    format,
    bar: true,
  })),
];

/**
 * @param {HTMLElement} section
 * @param {{ rows: App[] }} data
 */
export function render(section, { rows }) {
  const all = rows[0]?.all ?? 0;
  const explanation =
    "Over the whole archive. Messages, reads and writes are those of the runs that were measured." +
    (all > rows.length ? ` These lead among ${count(all)}; the table app_usage has all.` : "");
  figure(section, "By application", explanation).append(table(COLUMNS, rows));
}
