/** Where the time went over the whole run: by rank, by call and by call site. */
import { chart, labelAxis, legendOf, valueAxis } from "weft/chart.js";
import { figure } from "weft/dom.js";
import { bytes, count, nanoseconds, share } from "weft/format.js";
import { table } from "weft/table.js";
import { colour, seriesColour } from "weft/theme.js";

/** @import { SeriesOption } from "echarts" */
/** @import { Drawing } from "weft/chart.js" */
/** @import { Column } from "weft/table.js" */
/** @import { Tip } from "weft/tooltip.js" */

/** @typedef {Record<"mpiNs" | "mpiioNs" | "fileIoNs" | "systemNs" | "restNs", number>} Split */
/** @typedef {{ tick: string, label: string, mean: Split, least: string, leastMpiNs: number }} Bar */
/** @typedef {{ key: keyof Split, label: string, colour: string }} Part */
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

/** Up to this many bars lie, one under the other. More stand side by side. */
const MAX_LYING = 12;

/** More bars than this are drawn as one area, since their edges would make stripes. */
const MAX_APART = 128;

const LINE = /** @type {const} */ ({ type: "line", symbol: "none" });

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
    const height = data.bars.length > MAX_LYING ? 260 : 56 + 26 * data.bars.length;
    chart(place, height, () => drawBars(data)).redraw();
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

/**
 * @param {Time} data
 * @returns {Drawing}
 */
function drawBars({ bars, noun, groupSize }) {
  /** @type {Part[]} */
  const allParts = [
    { key: "mpiNs", label: "MPI", colour: seriesColour(0) },
    { key: "mpiioNs", label: "MPI-IO", colour: seriesColour(1) },
    { key: "fileIoNs", label: "file I/O", colour: seriesColour(2) },
    { key: "systemNs", label: "other system calls", colour: seriesColour(3) },
    { key: "restNs", label: "outside recorded calls", colour: colour("rest") },
  ];
  const parts = allParts.filter(({ key }) => bars.some((bar) => bar.mean[key] > 0));
  /** @type {SeriesOption[]} */
  const series = parts.map((part) => ({
    ...(bars.length > MAX_APART
      ? { ...LINE, areaStyle: { opacity: 1 }, lineStyle: { width: 0 } }
      : { type: "bar", barCategoryGap: "25%" }),
    stack: "time",
    silent: true,
    color: part.colour,
    data: bars.map((bar) => bar.mean[part.key]),
  }));
  const legend = legendOf(parts);
  const showsLeast = groupSize > 1 && parts[0]?.key === "mpiNs";
  if (showsLeast) {
    const data = bars.map((bar) => bar.leastMpiNs);
    const color = colour("text");
    series.push({ ...LINE, silent: true, color, data });
    legend.push(...legendOf([{ label: `least MPI time of a ${noun} in the bar`, colour: color }]));
  }
  const ticks = bars.map((bar) => bar.tick);
  const lying = bars.length <= MAX_LYING;
  const time = valueAxis(nanoseconds, "Time");
  const axes = lying
    ? { xAxis: { ...time, nameGap: 26 }, yAxis: labelAxis(ticks, noun, "y") }
    : { xAxis: labelAxis(ticks, noun, "x"), yAxis: time };
  return {
    option: { ...axes, series },
    legend,
    describe: (x, y) => describeBar(bars[lying ? y : x], parts, showsLeast),
  };
}

/**
 * @param {Bar | undefined} bar
 * @param {Part[]} parts
 * @param {boolean} showsLeast
 * @returns {Tip | null}
 */
function describeBar(bar, parts, showsLeast) {
  if (!bar) {
    return null;
  }
  const total = parts.reduce((sum, part) => sum + bar.mean[part.key], 0) || 1;
  const rows = parts.map(({ key, label, colour }) => ({
    label,
    colour,
    value: `${nanoseconds(bar.mean[key])}, ${share(bar.mean[key] / total)}`,
  }));
  const least = { label: `least MPI: ${bar.least}`, value: nanoseconds(bar.leastMpiNs) };
  return { title: bar.label, rows: showsLeast ? [...rows, least] : rows };
}
