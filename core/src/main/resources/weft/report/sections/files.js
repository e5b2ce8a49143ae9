/** File I/O: the rates over time, the heaviest files, request sizes, and benchmarks. */
import { figure } from "weft/dom.js";
import { bytes, bytesPerSecond, count, nanoseconds } from "weft/format.js";
import { table } from "weft/table.js";
import { seriesColour } from "weft/theme.js";
import { heatHeight, heatOverTime, linesOverTime, timeChart } from "weft/time-chart.js";

/** @import { TimeRange } from "weft/range.js" */
/** @import { Column } from "weft/table.js" */
/** @import { Values } from "weft/time-chart.js" */

/**
 * @typedef {{ file: string, timeNs: number | null }
 *   & Record<"bytesRead" | "bytesWritten" | "calls" | "dataCalls" | "processes", number>} FileIo
 */
/**
 * @typedef {object} Io
 * @property {number} fileCount
 * @property {FileIo[]} files
 * @property {Rates} rates
 * @property {Sizes[]} sizes
 * @property {Bandwidth[]} bandwidths
 */

/**
 * @typedef {object} Rates
 * @property {{ label: string, bytesPerSecond: Values }[]} lines
 * @property {{ tick: string, label: string, values: Values }[]} ranks
 * @property {number} groupSize
 * @property {boolean} hasTotals
 */

/**
 * @typedef {{ minBytes: number } & Record<
 *   "maxBytes" | "posixReads" | "posixWrites" | "mpiioReads" | "mpiioWrites", number | null>} Sizes
 */

/**
 * @typedef {{ test: string }
 *   & Record<"ranks" | "repetitions" | "mean" | "least" | "greatest", number>} Bandwidth
 */

/** @type {Column<Sizes>[]} */
const SIZES = [
  { title: "Size", value: (row) => row.minBytes, format: (_, row) => sizeClass(row) },
  { title: "POSIX reads", value: (row) => row.posixReads || null, format: count, bar: true },
  { title: "POSIX writes", value: (row) => row.posixWrites || null, format: count, bar: true },
  { title: "MPI-IO reads", value: (row) => row.mpiioReads || null, format: count, bar: true },
  { title: "MPI-IO writes", value: (row) => row.mpiioWrites || null, format: count, bar: true },
];

/** @type {Column<Bandwidth>[]} */
const BANDWIDTHS = [
  { title: "Test", value: (row) => row.test, code: true },
  { title: "Ranks", value: (row) => row.ranks, format: count },
  { title: "Mean", value: (row) => row.mean, format: bytesPerSecond, bar: true },
  { title: "Least", value: (row) => row.least, format: bytesPerSecond },
  { title: "Greatest", value: (row) => row.greatest, format: bytesPerSecond },
  { title: "Repetitions", value: (row) => row.repetitions, format: count },
];

/** @type {Column<FileIo>[]} */
const COLUMNS = [
  { title: "File", value: (row) => row.file, code: true },
  { title: "Time", value: (row) => row.timeNs, format: nanoseconds, bar: true },
  { title: "Read", value: (row) => row.bytesRead, format: bytes },
  { title: "Written", value: (row) => row.bytesWritten, format: bytes },
  { title: "Calls", value: (row) => row.calls, format: count },
  {
    title: "Per read or write",
    value: (row) =>
      row.dataCalls ? Math.round((row.bytesRead + row.bytesWritten) / row.dataCalls) : null,
    format: bytes,
  },
  { title: "Processes", value: (row) => row.processes || null, format: count },
];

/**
 * @param {HTMLElement} section
 * @param {Io} data
 * @param {TimeRange} range
 */
export function render(section, { fileCount, files, rates, sizes, bandwidths }, range) {
  if (rates.lines.length > 0) {
    overTime(section, rates, range);
  }
  if (rates.ranks.length > 1) {
    byRank(section, rates, range);
  }
  if (files.length > 0) {
    byFile(section, files, fileCount);
  }
  if (sizes.length > 0) {
    const explanation = "What MPI-IO passed on to the file system is among the POSIX requests.";
    figure(section, "Request sizes", explanation).append(table(SIZES, sizes));
  }
  if (bandwidths.length > 0) {
    const explanation = "Of all ranks together, as the benchmark reported it; the highest first.";
    figure(section, "Bandwidth", explanation).append(table(BANDWIDTHS, bandwidths));
  }
}

/**
 * @param {HTMLElement} section
 * @param {Rates} rates
 * @param {TimeRange} range
 */
function overTime(section, rates, range) {
  const explanation =
    "Summed over all processes, as their calls saw it: caches are included." +
    (rates.hasTotals ? " A total is spread evenly from its first call to its last." : "");
  timeChart(figure(section, "Bytes read and written", explanation), range, 190, () => {
    const lines = rates.lines.map(({ label, bytesPerSecond: values }) => {
      return { label, values, colour: seriesColour(label === "read" ? 0 : 1) };
    });
    return linesOverTime(range, lines, { format: bytesPerSecond });
  });
}

/**
 * @param {HTMLElement} section
 * @param {Rates} rates
 * @param {TimeRange} range
 */
function byRank(section, { ranks, groupSize }, range) {
  const explanation =
    "Read and written, from Darshan's heat map." +
    (groupSize > 1 ? ` Each row is the sum of ${groupSize} ranks.` : "");
  const max = Math.max(...ranks.map(({ values }) => Math.max(...values.map(Number))));
  const measure = { format: bytesPerSecond, name: "Read and written", max };
  timeChart(figure(section, "Bytes by rank", explanation), range, heatHeight(ranks.length), () =>
    heatOverTime(range, ranks, "rank", measure),
  );
}

/**
 * @param {HTMLElement} section
 * @param {FileIo[]} files
 * @param {number} fileCount
 */
function byFile(section, files, fileCount) {
  const listed =
    files.length < fileCount
      ? ` Of ${count(fileCount)} files, these ${files.length} took the most time or moved the` +
        " most bytes; weft tally --by file lists all."
      : "";
  const explanation = `Over the whole run. The calls inside an MPI-IO call do not count again.${listed}`;
  figure(section, "By file", explanation).append(table(COLUMNS, files));
}

/** @param {Sizes} sizes */
function sizeClass({ minBytes, maxBytes }) {
  const from = bytes(Math.max(0, minBytes - 1));
  return maxBytes === null ? `over ${from}` : `${from} to ${bytes(maxBytes)}`;
}
