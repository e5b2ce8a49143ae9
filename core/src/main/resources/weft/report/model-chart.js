/** Draws series of a scaling study: measured points, models, and their 90% intervals. */
import { legendOf, tail } from "weft/chart.js";
import { element } from "weft/dom.js";
import { bytes, count, number, seconds } from "weft/format.js";
import { scale } from "weft/scale.js";
import { colour } from "weft/theme.js";

/** @import { SeriesOption } from "echarts" */
/** @import { Drawing } from "weft/chart.js" */
/** @import { Format } from "weft/format.js" */
/** @import { Scale } from "weft/scale.js" */

/**
 * @typedef {object} Curve
 * @property {number[]} value with `low` and `high`, the model on the axis's grid
 * @property {number[]} low
 * @property {number[]} high
 * @property {number[]} at where `mean`, `least` and `most` were measured
 * @property {number[]} mean
 * @property {number[]} least
 * @property {number[]} most
 * @property {boolean} thinned
 */
/** @typedef {{ label: string, wall: number | null }} Cut */
/** @typedef {{ name: string, grid: number[], cuts: Cut[] }} Axis */
/** @typedef {{ label: string, colour: string, doubted: boolean, curve: Curve }} Plotted */
/** @typedef {{ metric: string, axis: Axis, cut: Cut, logX: boolean, logY: boolean }} View */

/** An interval widens the axis by at most this factor, and is cut off past that. */
const INTERVAL_IN_VIEW = { logarithmic: 10, linear: 1.5 };
/** A logarithmic axis goes no further below the measured values, where a model falls to zero. */
const DEPTH_IN_VIEW = 1000;
const MAX_LEGEND = 48;

/** @param {string} metric */
export function formatOf(metric) {
  const usual = metric === "time" ? seconds : metric === "size" ? bytes : number;
  return (/** @type {number} */ value) =>
    Math.abs(value) >= 1e15 || (value !== 0 && Math.abs(value) < 1e-12)
      ? value.toExponential(2)
      : usual(value);
}

/** @type {Format} */
const coordinate = (value) =>
  Number.isInteger(value) && Math.abs(value) < 1e7 ? count(value) : formatOf("")(value);

/**
 * @param {Format} format
 * @param {number} low
 * @param {number} high
 */
export function between(format, low, high) {
  return format(low) === format(high) ? null : `${format(low)} to ${format(high)}`;
}

/**
 * @param {Plotted[]} lines
 * @param {View} view
 * @returns {Drawing}
 */
export function drawModels(lines, view) {
  const { axis, cut, metric } = view;
  const name = cut.label ? `${axis.name}, at ${cut.label}` : axis.name;
  const x = scale(axis.grid, view.logX && axis.grid[0] > 0 ? 2 : null, coordinate, name);
  const y = verticalScale(lines, view);
  const zeros = lines.some(({ curve }) => curve.mean.some((v) => Number.isNaN(y.place(v))));
  const remarks = [
    zeros ? "Zeros are off the axis." : "",
    lines.some(({ curve }) => curve.thinned) ? "Only some points are drawn." : "",
  ];
  return {
    option: {
      xAxis: { ...x.axis, nameGap: 26, axisLine: { show: false, onZero: false } },
      yAxis: y.axis,
      series: [
        marks(lines, view, x),
        ...lines.map((line) => band(line, axis.grid, x, y, lines.length > 1 ? 0.1 : 0.2)),
        ...lines.flatMap((line) => strokes(line, axis.grid, x, y)),
      ],
    },
    legend: [
      ...legendOf(
        lines.map((line) => ({
          ...line,
          label: tail(line.label, lines.length > 1 ? MAX_LEGEND : Infinity),
        })),
      ),
      ...remarks.filter(Boolean).map((text) => element("span", { className: "note" }, text)),
    ],
    describe: (at) => describe(lines, axis, nearest(axis, lines, x, at), formatOf(metric)),
  };
}

/**
 * @param {Plotted[]} lines
 * @param {View} view
 */
function verticalScale(lines, { metric, logY }) {
  const measured = lines.flatMap(({ curve }) => [...curve.least, ...curve.most]);
  const logarithmic = logY && measured.every((v) => v >= 0) && !measured.every((v) => v === 0);
  const floor = logarithmic
    ? Math.min(...measured.filter((v) => v > 0)) / DEPTH_IN_VIEW
    : -Infinity;
  const modelled = lines.flatMap(({ curve }) => curve.value).filter((v) => v >= floor);
  const top = Math.max(...measured, ...modelled);
  const room = top * INTERVAL_IN_VIEW[logarithmic ? "logarithmic" : "linear"];
  const high = Math.min(room, Math.max(...lines.flatMap(({ curve }) => curve.high)));
  const base = !logarithmic ? null : metric === "size" ? 4 : 10;
  const name = metric === "time" || metric === "size" ? undefined : tail(metric, MAX_LEGEND);
  return scale([...measured, ...modelled, high], base, formatOf(metric), name);
}

/**
 * Shades what lies beyond the measurements, and marks the storage wall.
 *
 * @param {Plotted[]} lines
 * @param {View} view
 * @param {Scale} x
 * @returns {SeriesOption}
 */
function marks(lines, { axis, cut, metric }, x) {
  const last = Math.max(axis.grid[0], ...lines.flatMap(({ curve }) => curve.at));
  const beyond = axis.grid.some((at) => at > last);
  const wall = metric === "time" && cut.wall !== null ? x.place(cut.wall) : Infinity;
  return {
    type: "line",
    silent: true,
    markArea: {
      itemStyle: { color: colour("other"), opacity: 0.1 },
      label: { position: "insideBottomRight", color: colour("muted"), opacity: 1 },
      data: beyond ? [[{ name: "predicted", xAxis: x.place(last) }, { xAxis: x.axis.max }]] : [],
    },
    markLine: {
      symbol: "none",
      precision: 6,
      lineStyle: { color: colour("alert"), type: "solid" },
      label: { position: "insideEndTop", color: colour("alert"), formatter: "storage wall" },
      data: wall <= x.axis.max ? [{ xAxis: wall }] : [],
    },
  };
}

/**
 * @param {Plotted} line
 * @param {number[]} grid
 * @param {Scale} x
 * @param {Scale} y
 * @param {number} opacity
 * @returns {SeriesOption}
 */
function band({ curve, colour: fill }, grid, x, y, opacity) {
  const edge = (/** @type {number[]} */ values) =>
    grid.flatMap((at, i) => (values[i] === null ? [] : [[x.place(at), y.clamped(values[i])]]));
  const outline = [...edge(curve.high), ...edge(curve.low).reverse()];
  return {
    type: "custom",
    silent: true,
    clip: true,
    data: [[x.axis.min, y.axis.min]],
    renderItem: (_, api) => ({
      type: "polygon",
      shape: { points: outline.map((point) => api.coord(point)) },
      style: { fill, opacity },
    }),
  };
}

/**
 * The model, dashed if it is in doubt; the range of the repetitions; and their means.
 *
 * @param {Plotted} line
 * @param {number[]} grid
 * @param {Scale} x
 * @param {Scale} y
 * @returns {SeriesOption[]}
 */
function strokes({ curve, colour: color, doubted }, grid, x, y) {
  const plain = { type: /** @type {const} */ ("line"), silent: true, showSymbol: false };
  return [
    {
      ...plain,
      lineStyle: { color, width: 2, type: doubted ? "dashed" : "solid" },
      data: grid.map((at, i) => [
        x.place(at),
        curve.value[i] === null ? NaN : y.clamped(curve.value[i]),
      ]),
    },
    {
      ...plain,
      lineStyle: { color, width: 1 },
      data: curve.at.flatMap((at, i) =>
        [y.clamped(curve.least[i]), y.clamped(curve.most[i]), NaN].map((v) => [x.place(at), v]),
      ),
    },
    {
      type: "scatter",
      silent: true,
      clip: false,
      z: 4,
      symbolSize: 8,
      itemStyle: { color, opacity: 1, borderColor: colour("card") },
      data: curve.at.map((at, i) => [x.place(at), y.place(curve.mean[i])]),
    },
  ];
}

/**
 * Among the measurements the pointer snaps to them, and beyond them to the grid.
 *
 * @param {Axis} axis
 * @param {Plotted[]} lines
 * @param {Scale} x
 * @param {number} place
 */
function nearest(axis, lines, x, place) {
  const measured = lines.flatMap(({ curve }) => curve.at);
  const last = Math.max(...measured);
  const distance = (/** @type {number} */ at) => Math.abs(x.place(at) - place);
  return [...measured, ...axis.grid.filter((at) => at > last)].reduce((best, at) =>
    distance(at) < distance(best) ? at : best,
  );
}

/**
 * @param {Plotted[]} lines
 * @param {Axis} axis
 * @param {number} at
 * @param {Format} format
 */
function describe(lines, axis, at, format) {
  const rows = lines.flatMap(({ label, colour, curve }) => {
    const [point, step] = [curve.at.indexOf(at), axis.grid.indexOf(at)];
    const measured = point < 0 ? null : format(curve.mean[point]);
    const model = step < 0 || curve.value[step] === null ? null : format(curve.value[step]);
    const found =
      lines.length > 1
        ? [{ label, colour, value: measured ?? (model && `${model} (model)`) }]
        : [
            { label: "Measured", value: measured },
            {
              label: "Repetitions",
              value: measured && between(format, curve.least[point], curve.most[point]),
            },
            { label: "Model", value: model },
            {
              label: "90% interval",
              value: model && between(format, curve.low[step], curve.high[step]),
            },
          ];
    return found.flatMap(({ value, ...row }) => (value ? [{ ...row, value }] : []));
  });
  return { title: `${axis.name}=${coordinate(at)}`, rows };
}
