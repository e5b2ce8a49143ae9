/** Ratios with their intervals, one below the other, beside a line at 1. */
import { chart, labelAxis, legendOf, MARGINS, tail, valueAxis } from "weft/chart.js";
import { colour, seriesColour } from "weft/theme.js";

/** @import { LineSeriesOption } from "echarts" */
/** @import { Drawing } from "weft/chart.js" */

/** @typedef {{ value: number, low: number, high: number }} Ratio */
/** @typedef {{ name: string, ratio: Ratio | null, marked: boolean }} Entry */

const ROW_PX = 24;
const LABELS_PX = 116;
const LABEL_LETTERS = 16;

/** @param {number} value */
export const ratioText = (value) => value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);

/** @param {Ratio | null} ratio */
export const intervalText = (ratio) =>
  ratio ? `${ratioText(ratio.value)} (${ratioText(ratio.low)} to ${ratioText(ratio.high)})` : "–";

/**
 * @param {HTMLElement} place a figure
 * @param {string} name of the axis
 * @param {() => Entry[]} entries
 */
export function intervalChart(place, name, entries) {
  const height = () => MARGINS.top + MARGINS.bottom + ROW_PX * entries().length;
  return chart(place, height, () => draw(entries(), name));
}

/**
 * @param {Entry[]} entries
 * @param {string} name
 * @returns {Drawing}
 */
function draw(entries, name) {
  const colourOf = (/** @type {Entry} */ entry) =>
    entry.marked ? seriesColour(5) : colour("other");
  /** @type {LineSeriesOption[]} */
  const series = entries.flatMap((entry, row) => {
    const ends = entry.ratio ? [entry.ratio.low, entry.ratio.value, entry.ratio.high] : [];
    const data = ends.map((x, i) => ({ value: [x, row], symbol: i === 1 ? "circle" : "none" }));
    const color = colourOf(entry);
    return { type: "line", silent: true, showAllSymbol: true, symbolSize: 9, color, data };
  });
  const lineStyle = { color: colour("text"), type: /** @type {const} */ ("dashed") };
  series.push({
    type: "line",
    data: [[1, 0]],
    symbol: "none",
    markLine: {
      silent: true,
      symbol: "none",
      label: { show: false },
      lineStyle,
      data: [{ xAxis: 1 }],
    },
  });
  const labels = labelAxis(
    entries.map((entry) => entry.name),
    "",
    "y",
  );
  const formatter = (/** @type {string} */ label) => tail(label, LABEL_LETTERS);
  return {
    option: {
      grid: { ...MARGINS, left: LABELS_PX },
      xAxis: { ...valueAxis((value) => `${value}×`, name), nameGap: 26, scale: true },
      yAxis: { ...labels, axisLabel: { ...labels.axisLabel, formatter } },
      series,
    },
    legend: legendOf([
      { label: "Stands out", colour: seriesColour(5) },
      { label: "Does not", colour: colour("other") },
    ]),
    describe: (_, row) => {
      const entry = entries[Math.round(row)];
      return entry
        ? { title: entry.name, rows: [{ label: name, value: intervalText(entry.ratio) }] }
        : null;
    },
  };
}
