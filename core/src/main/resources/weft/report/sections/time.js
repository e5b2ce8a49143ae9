/** Where the time went over the whole run: by rank, by call and by call site. */
import { figure } from "weft/dom.js";
import { bytes, count, nanoseconds, share } from "weft/format.js";
import { rankBars } from "weft/rank-bars.js";
import { table } from "weft/table.js";
import { colour, seriesColour } from "weft/theme.js";

/** @import { Bar } from "weft/rank-bars.js" */
/** @import { Column } from "weft/table.js" */

/**
 * @typedef {{ api: string, name: string, site: string | null, calls: number }
 *   & Record<"timeNs" | "share" | "meanNs" | "maxNs" | "bytes", number | null>} TallyRow
 */
/**
 * @typedef {object} Time
 * @property {string} noun
 * @property {string} plural
 * @property {number} groupSize
 * @property {boolean} evened some time is known only as a sum over ranks
 * @property {Bar[]} bars
 * @property {TallyRow[]} calls
 * @property {TallyRow[]} sites
 * @property {TallyRow[]} regions
 */

/** @type {Column<TallyRow>[]} */
const AMOUNTS = [
  { title: "Share", value: (row) => row.share, format: share, bar: true },
  { title: "Time", value: (row) => row.timeNs, format: nanoseconds },
  { title: "Calls", value: (row) => row.calls || null, format: count },
  { title: "Mean", value: (row) => row.meanNs, format: nanoseconds },
  { title: "Longest", value: (row) => row.maxNs, format: nanoseconds },
  { title: "Bytes", value: (row) => row.bytes, format: bytes },
];

/**
 * @param {HTMLElement} section
 * @param {Time} data
 */
export function render(section, data) {
  if (data.bars.length > 0) {
    const grouped =
      data.groupSize > 1 ? ` Each bar is the mean of ${data.groupSize} ${data.plural}.` : "";
    const evened = data.evened
      ? " Time that is known only as a sum over ranks is shared equally among them."
      : "";
    const place = figure(section, `By ${data.noun}`, `Over the whole run.${grouped}${evened}`);
    rankBars(place, data, parts);
  }
  const inclusive = "Summed over all processes. A call's time includes the calls inside it.";
  addTable(section, "Costliest calls", inclusive, "Call", data.calls);
  addTable(section, "Costliest call sites", "Where the program made them.", "Call", data.sites);
  addTable(section, "Regions", "As the program named them.", "Region", data.regions);
}

/**
 * @param {HTMLElement} section
 * @param {string} title
 * @param {string} explanation
 * @param {string} nameTitle
 * @param {TallyRow[]} rows
 */
function addTable(section, title, explanation, nameTitle, rows) {
  const ambiguous = rows.some((a) => rows.some((b) => a.name === b.name && a.api !== b.api));
  /** @type {Column<TallyRow>[]} */
  const names = [
    { title: "Layer", value: (row) => (ambiguous ? row.api : null) },
    { title: nameTitle, value: (row) => row.name, code: true },
    { title: "Site", value: (row) => row.site, code: true },
  ];
  if (rows.length > 0) {
    figure(section, title, explanation).append(table([...names, ...AMOUNTS], rows));
  }
}

function parts() {
  return [
    { key: "mpiNs", label: "MPI", colour: seriesColour(0) },
    { key: "mpiioNs", label: "MPI-IO", colour: seriesColour(1) },
    { key: "fileIoNs", label: "file I/O", colour: seriesColour(2) },
    { key: "systemNs", label: "other system calls", colour: seriesColour(3) },
    { key: "restNs", label: "outside recorded calls", colour: colour("rest") },
  ];
}
