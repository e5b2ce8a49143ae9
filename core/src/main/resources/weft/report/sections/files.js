/** File I/O: the rates over time, and the heaviest files. */
import { figure } from "weft/dom.js";
import { bytes, bytesPerSecond, count, nanoseconds } from "weft/format.js";
import { table } from "weft/table.js";
import { seriesColour } from "weft/theme.js";
import { linesOverTime, timeChart } from "weft/time-chart.js";

/** @import { TimeRange } from "weft/range.js" */
/** @import { Column } from "weft/table.js" */
/** @import { Values } from "weft/time-chart.js" */

/**
 * @typedef {{ file: string, timeNs: number | null }
 *   & Record<"bytesRead" | "bytesWritten" | "calls" | "processes", number>} FileIo
 */
/**
 * @typedef {object} Io
 * @property {number} fileCount
 * @property {FileIo[]} files
 * @property {{ label: string, bytesPerSecond: Values }[]} rates
 */

/** @type {Column<FileIo>[]} */
const COLUMNS = [
  { title: "File", value: (row) => row.file, code: true },
  { title: "Time", value: (row) => row.timeNs, format: nanoseconds, bar: true },
  { title: "Read", value: (row) => row.bytesRead, format: bytes },
  { title: "Written", value: (row) => row.bytesWritten, format: bytes },
  { title: "Calls", value: (row) => row.calls, format: count },
  {
    title: "Per call",
    value: (row) => (row.calls ? Math.round((row.bytesRead + row.bytesWritten) / row.calls) : null),
    format: bytes,
  },
  { title: "Processes", value: (row) => row.processes || null, format: count },
];

/**
 * @param {HTMLElement} section
 * @param {Io} data
 * @param {TimeRange} range
 */
export function render(section, { fileCount, files, rates }, range) {
  if (rates.length > 0) {
    const explanation = "Summed over all processes, as their calls saw it: caches are included.";
    timeChart(figure(section, "Bytes read and written", explanation), range, 190, () => {
      const lines = rates.map(({ label, bytesPerSecond: values }) => {
        return { label, values, colour: seriesColour(label === "read" ? 0 : 1) };
      });
      return linesOverTime(range, lines, { format: bytesPerSecond });
    });
  }
  const listed =
    files.length < fileCount
      ? ` Of ${count(fileCount)} files, these ${files.length} took the most time or moved the` +
        " most bytes; weft tally --by file lists all."
      : "";
  const explanation = `Over the whole run. The calls inside an MPI-IO call do not count again.${listed}`;
  figure(section, "By file", explanation).append(table(COLUMNS, files));
}
