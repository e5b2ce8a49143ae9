/** The jobs, traffic and I/O of each application. */
import { figure } from "weft/dom.js";
import { bytes, count } from "weft/format.js";
import { table } from "weft/table.js";

/** @import { Column } from "weft/table.js" */

/** @typedef {"jobs" | "nodeHours" | "executions" | "sent" | "wire" | "read" | "written" | "lustreRead" | "lustreWritten"} Figure */
/** @typedef {{ app: string | null, all: number } & Record<Figure, number | null>} App */

/** @typedef {[title: string, name: Figure, format: (value: number) => string]} Heading */

/** @type {Heading[]} */
const ACCOUNTED = [
  ["Jobs", "jobs", count],
  ["Node hours", "nodeHours", count],
  ["Lustre read", "lustreRead", bytes],
  ["Lustre written", "lustreWritten", bytes],
];

/** @type {Heading[]} */
const MEASURED = [
  ["Runs", "executions", count],
  ["Messages", "sent", bytes],
  ["On the wire", "wire", bytes],
  ["Read", "read", bytes],
  ["Written", "written", bytes],
];

/** @type {(row: App) => number} */
const moved = (row) => (row.sent ?? 0) + (row.read ?? 0) + (row.written ?? 0);

/**
 * @param {HTMLElement} section
 * @param {{ rows: App[] }} data
 */
export function render(section, { rows }) {
  const all = rows[0]?.all ?? 0;
  const more =
    all > rows.length ? ` These lead among ${count(all)}; the table app_usage has all.` : "";
  const accounted = "From the accounting and Lustre's job statistics, over the whole archive.";
  const measured = "Of the runs that have a recording, trace, capture or Darshan log.";
  const byBytes = [...rows].sort((a, b) => moved(b) - moved(a));
  add(section, "Jobs", accounted + more, ACCOUNTED, rows);
  add(section, "Traffic and I/O", measured + more, MEASURED, byBytes);
}

/**
 * Adds a table of the applications that have any of these figures.
 *
 * @param {HTMLElement} section
 * @param {string} title
 * @param {string} explanation
 * @param {Heading[]} headings
 * @param {App[]} rows
 */
function add(section, title, explanation, headings, rows) {
  const known = rows.filter((row) => headings.some(([, name]) => row[name] !== null));
  /** @type {Column<App>[]} */
  const columns = [
    { title: "Application", value: (row) => row.app ?? "(unknown)", code: true },
    ...headings.map(([title, name, format]) => ({
      title,
      value: (/** @type {App} */ row) => row[name],
      format,
      bar: true,
    })),
  ];
  if (known.length > 0) {
    figure(section, title, explanation).append(table(columns, known));
  }
}
