/** Charts over time. All show the page's range, and dragging across any of them sets it. */
import { chart, labelAxis, legendOf, valueAxis } from "weft/chart.js";
import { heatLegend, heatSeries } from "weft/heat.js";
import { colour } from "weft/theme.js";

/** @import { LineSeriesOption } from "echarts" */
/** @import { Drawing } from "weft/chart.js" */
/** @import { Format } from "weft/format.js" */
/** @import { TimeRange } from "weft/range.js" */

/** @typedef {(number | null)[]} Values one for each bin of the run, null where nothing is known */
/** @typedef {{ label: string, colour: string, values: Values }} Line */
/** @typedef {{ format: Format, tickFormat?: Format, name?: string, max?: number }} Measure */

/**
 * @param {HTMLElement} parent a figure
 * @param {TimeRange} range
 * @param {number} height in pixels
 * @param {() => Drawing} draw gives all but the time axis
 * @returns {() => void} draws the chart again
 */
export function timeChart(parent, range, height, draw) {
  const { view, box, redraw } = chart(parent, height, () => {
    const drawing = draw();
    const brushStyle = { color: `${colour("accent")}33`, borderColor: colour("accent") };
    const brush = { xAxisIndex: 0, brushStyle, outOfBrush: { colorAlpha: 1 } };
    const toolbox = { show: false };
    return { ...drawing, option: { ...drawing.option, xAxis: timeAxis(range), brush, toolbox } };
  });
  box.classList.add("over-time");
  box.addEventListener("drawn", () =>
    view.dispatchAction({
      type: "takeGlobalCursor",
      key: "brush",
      brushOption: { brushType: "lineX" },
    }),
  );
  box.addEventListener("dblclick", () => range.reset());
  view.on("brushEnd", (event) => {
    const [area] = /** @type {{ areas: { coordRange: [number, number] }[] }} */ (event).areas;
    if (area) {
      // ECharts refuses a new option while it is handling an event.
      queueMicrotask(() => range.select(...area.coordRange));
    }
  });
  range.onChange(redraw);
  redraw();
  return redraw;
}

/** @param {TimeRange} range */
function timeAxis(range) {
  const axis = valueAxis((seconds) => String(Number(seconds.toPrecision(10))), "Time (s)");
  return {
    ...axis,
    min: range.startOf(range.first),
    max: range.startOf(range.end),
    nameGap: 26,
    axisLabel: { ...axis.axisLabel, showMinLabel: range.first === 0, showMaxLabel: false },
    axisTick: { show: true, lineStyle: { color: colour("other") } },
    splitLine: { show: false },
  };
}

/**
 * Lines, or areas on top of each other. A value holds for its whole bin, so they are stepped.
 *
 * @param {TimeRange} range
 * @param {Line[]} lines
 * @param {Measure} measure
 * @param {{ stacked?: boolean, threshold?: number | null }} style
 * @returns {Drawing}
 */
export function linesOverTime(range, lines, measure, { stacked = false, threshold = null } = {}) {
  /** @type {LineSeriesOption[]} */
  const series = lines.map((line, index) => ({
    type: "line",
    step: "end",
    silent: true,
    symbol: "none",
    color: line.colour,
    data: steps(range, line.values),
    ...(stacked
      ? { stack: "all", areaStyle: { opacity: 1 }, lineStyle: { width: 0 } }
      : { lineStyle: { width: 1.5 }, z: 2 + lines.length - index }),
  }));
  const legend = legendOf(lines);
  if (threshold !== null) {
    series.push(thresholdLine(range, threshold));
    legend.push(...legendOf([{ label: "threshold (dashed)", colour: colour("muted") }]));
  }
  const yAxis = valueAxis(measure.tickFormat ?? measure.format, measure.name);
  return {
    option: { yAxis: { ...yAxis, max: measure.max, splitNumber: 4 }, series },
    legend,
    describe: (seconds) => {
      const bin = range.binAt(seconds);
      const rows = lines.flatMap(({ label, colour, values }) => {
        const value = values[bin];
        return value === null ? [] : [{ label, colour, value: measure.format(value) }];
      });
      return rows.length ? { title: range.describe(bin), rows } : null;
    },
  };
}

/**
 * A point at the start of each shown bin, and one at the end of each stretch of known values.
 *
 * @param {TimeRange} range
 * @param {Values} values
 */
function steps(range, values) {
  const points = [];
  for (let bin = range.first; bin < range.end; bin++) {
    points.push([range.startOf(bin), values[bin] ?? NaN]);
    if (bin + 1 === range.end || (values[bin] !== null && values[bin + 1] === null)) {
      points.push([range.startOf(bin + 1), values[bin] ?? NaN]);
    }
  }
  return points;
}

/**
 * @param {TimeRange} range
 * @param {number} threshold
 * @returns {LineSeriesOption}
 */
function thresholdLine(range, threshold) {
  return {
    type: "line",
    silent: true,
    symbol: "none",
    lineStyle: { type: "dashed", width: 1, color: colour("muted") },
    data: [range.first, range.end].map((bin) => [range.startOf(bin), threshold]),
  };
}

/**
 * A heat map with one row for each series.
 *
 * @param {TimeRange} range
 * @param {{ tick: string, label: string, values: Values }[]} rows
 * @param {string} rowName what a row is
 * @param {Measure & { name: string, max: number }} measure
 * @returns {Drawing}
 */
export function heatOverTime(range, rows, rowName, { format, tickFormat, name, max }) {
  const level = (/** @type {number} */ column, /** @type {number} */ row) => {
    const value = rows[row].values[range.first + column];
    return value === null ? null : value / (max || 1);
  };
  const ticks = rows.map((row) => row.tick);
  return {
    option: {
      yAxis: labelAxis(ticks, rowName, "y"),
      series: [heatSeries(range.end - range.first, rows.length, level)],
    },
    legend: heatLegend(0, max, tickFormat ?? format),
    describe: (seconds, row) => {
      const bin = range.binAt(seconds);
      const value = rows[row]?.values[bin] ?? null;
      if (value === null) {
        return null;
      }
      const title = `${rows[row].label}, ${range.describe(bin)}`;
      return { title, rows: [{ label: name, value: format(value) }] };
    },
  };
}

/**
 * The height in pixels of a heat map over time.
 *
 * @param {number} rows
 */
export function heatHeight(rows) {
  return 54 + Math.min(384, 24 * rows);
}
