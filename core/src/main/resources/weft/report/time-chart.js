/** Charts over time. All show the page's range, and dragging across any of them sets it. */
import { addBrush } from "weft/brush.js";
import { chart, labelAxis, legendOf, valueAxis } from "weft/chart.js";
import { heatLegend, heatSeries } from "weft/heat.js";
import { colour } from "weft/theme.js";

/** @import { LineSeriesOption, XAXisComponentOption } from "echarts" */
/** @import { Drawing } from "weft/chart.js" */
/** @import { Format } from "weft/format.js" */
/** @import { TimeRange } from "weft/range.js" */

/** @typedef {(number | null)[]} Values one for each bin of the run, null where nothing is known */
/** @typedef {{ label: string, colour: string, values: Values }} Line */
/** @typedef {{ format: Format, tickFormat?: Format, name?: string, max?: number }} Measure */

/**
 * @param {HTMLElement} parent a figure
 * @param {TimeRange} range
 * @param {number | (() => number)} height in pixels
 * @param {() => Drawing} draw gives all but the time axis
 * @param {(seconds: number, y: number) => void} [onClick] y is a fraction of the plot's height
 * @returns {() => void} draws the chart again
 */
export function timeChart(parent, range, height, draw, onClick) {
  const { box, redraw } = chart(parent, height, () => {
    const drawing = draw();
    const xAxis = range.bins.startMs === null ? timeAxis(range) : dateAxes(range);
    return { ...drawing, option: { ...drawing.option, xAxis, useUTC: true } };
  });
  const secondsAt = (/** @type {number} */ fraction) =>
    range.startOf(range.first + fraction * (range.end - range.first));
  addBrush(
    box,
    (from, to) => range.select(secondsAt(from), secondsAt(to)),
    (x, y) => onClick?.(secondsAt(x), y),
  );
  box.classList.add("over-time");
  box.addEventListener("dblclick", () => range.reset());
  range.onChange(redraw);
  redraw();
  return redraw;
}

/** @param {TimeRange} range */
function timeAxis(range) {
  const axis = valueAxis((seconds) => String(range.inUnit(seconds)), `Time (${range.unit.symbol})`);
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
 * Series stay in seconds, on an axis that is hidden. A second one has the calendar's ticks.
 *
 * @param {TimeRange} range
 * @returns {XAXisComponentOption[]}
 */
function dateAxes(range) {
  const axis = timeAxis(range);
  const [min, max] = [axis.min, axis.max].map((at) => Number(range.bins.startMs) + 1000 * at);
  const formatter = { year: "{yyyy}", month: "{MMM}", day: "{d} {MMM}", hour: "{HH}:{mm}" };
  return [
    { ...axis, show: false },
    {
      ...axis,
      type: "time",
      position: "bottom",
      name: range.describe(range.first, range.end),
      min,
      max,
      axisLabel: { color: colour("muted"), hideOverlap: true, formatter },
    },
  ];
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
  const drawn = stacked ? piledUp(lines) : lines;
  /** @type {LineSeriesOption[]} */
  const series = drawn.map((line, index) => ({
    type: "line",
    silent: true,
    symbol: "none",
    color: line.colour,
    data: steps(range, line.values),
    z: 2 + lines.length - index,
    lineStyle: { width: stacked ? 0 : 1.75 },
    areaStyle: stacked ? { opacity: 1 } : undefined,
  }));
  const legend = legendOf(lines);
  if (threshold !== null) {
    series.push(thresholdLine(range, threshold));
    const dashes = `linear-gradient(90deg, ${colour("muted")} 60%, transparent 0) 0 / 6px 2px repeat-x`;
    legend.push(
      ...legendOf([{ label: `threshold, ${measure.format(threshold)}`, colour: dashes }]),
    );
  }
  const { format, tickFormat = format, name } = measure;
  const max = axisMax(range, drawn, measure.max);
  const yAxis = valueAxis(tickFormat, name);
  return {
    option: { yAxis: { ...yAxis, max, interval: max && max / 4, splitNumber: 4 }, series },
    legend,
    describe: (seconds) => {
      const bin = range.binAt(seconds);
      const rows = lines.flatMap(({ label, colour, values }) => {
        const value = values[bin];
        return value === null ? [] : [{ label, colour, value: format(value) }];
      });
      return rows.length ? { title: range.describe(bin), rows } : null;
    },
  };
}

/**
 * Lines that come near their natural limit, such as 100%, end the axis there. Threads can pass it
 * in earnest; rounding and sampling pass it by a hair.
 *
 * @param {TimeRange} range
 * @param {Line[]} lines
 * @param {number} [limit]
 */
function axisMax(range, lines, limit) {
  const peaks = lines.map(({ values }) =>
    Math.max(...values.slice(range.first, range.end).map(Number)),
  );
  const highest = Math.max(...peaks);
  return limit && highest > 0.75 * limit && highest < 1.03 * limit ? limit : undefined;
}

/**
 * Adds to each line those before it. Between two value axes, ECharts would stack the times.
 *
 * @param {Line[]} lines
 * @returns {Line[]}
 */
function piledUp(lines) {
  /** @type {Values} */
  let below = [];
  return lines.map((line) => {
    below = line.values.map((value, bin) => (value === null ? null : value + (below[bin] ?? 0)));
    return { ...line, values: below };
  });
}

/**
 * A point at each end of each stretch of equal values.
 *
 * @param {TimeRange} range
 * @param {Values} values
 */
function steps(range, values) {
  const points = [];
  let start = range.first;
  for (let bin = start + 1; bin <= range.end; bin++) {
    if (bin === range.end || values[bin] !== values[start]) {
      const value = values[start] ?? NaN;
      points.push([range.startOf(start), value], [range.startOf(bin), value]);
      start = bin;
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
