/** The time between episodes: as measured, as fitted, and as it would be at random. */
import { chart, legendOf, valueAxis } from "weft/chart.js";
import { choice, controls, figure } from "weft/dom.js";
import { count, duration, number, percent, share } from "weft/format.js";
import { scale } from "weft/scale.js";
import { table } from "weft/table.js";
import { colour, seriesColour } from "weft/theme.js";

/** @import { LineSeriesOption } from "echarts" */
/** @import { Drawing } from "weft/chart.js" */
/** @import { Column } from "weft/table.js" */

/** @typedef {Record<"shape" | "scaleSeconds" | "shapeLow" | "shapeHigh" | "distance", number>} Fit */
/**
 * @typedef {{ type: string, gaps: number, meanSeconds: number, medianSeconds: number, fit: Fit,
 *   curve: { seconds: number, share: number }[] }} Gaps
 */

export const opensWithFindings = true;

const SAMPLES = 120;

/** @type {Column<Gaps>[]} */
const COLUMNS = [
  { title: "Type", value: (row) => row.type, code: true },
  { title: "Gaps", value: (row) => row.gaps, format: count },
  { title: "Mean", value: (row) => row.meanSeconds, format: duration },
  { title: "Median", value: (row) => row.medianSeconds, format: duration },
  { title: "Shape", value: (row) => row.fit.shape, format: number },
  {
    title: "95% interval",
    value: (row) => row.fit.shapeLow,
    format: (low, row) => `${number(low)} to ${number(row.fit.shapeHigh)}`,
  },
  { title: "Scale", value: (row) => row.fit.scaleSeconds, format: duration },
  { title: "Fit is off by", value: (row) => row.fit.distance, format: share },
];

/**
 * @param {HTMLElement} section
 * @param {{ types: Gaps[] }} data
 */
export function render(section, { types }) {
  const place = figure(
    section,
    "Share of gaps up to a length",
    "Between the starts of episodes anywhere, over the whole input. A curve that is flatter than" +
      " the random one, with a shape below 1, shows bunches.",
  );
  let shown = types[0];
  /** @type {[string, Gaps][]} */
  const options = types.map((gaps) => [gaps.type, gaps]);
  place.append(controls(choice("Type", options, (chosen) => ((shown = chosen), redraw()))));
  const { redraw } = chart(place, 280, () => draw(shown));
  redraw();
  section.append(table(COLUMNS, types, types.length));
}

/**
 * @param {Gaps} gaps
 * @returns {Drawing}
 */
function draw({ curve, fit, meanSeconds }) {
  // Minutes make the ticks round: 6 s, 60 s, 10 min.
  const x = scale(
    curve.map((point) => point.seconds / 60),
    10,
    (minutes) => duration(60 * minutes),
    "Gap",
  );
  /** @type {{ label: string, colour: string, at: (seconds: number) => number }[]} */
  const lines = [
    {
      label: "measured",
      colour: seriesColour(0),
      at: (seconds) => curve.filter((point) => point.seconds <= seconds).at(-1)?.share ?? 0,
    },
    {
      label: `Weibull, shape ${number(fit.shape)}`,
      colour: seriesColour(1),
      at: (seconds) => 1 - Math.exp(-((seconds / fit.scaleSeconds) ** fit.shape)),
    },
    {
      label: "at random, with the same mean",
      colour: colour("other"),
      at: (seconds) => 1 - Math.exp(-seconds / meanSeconds),
    },
  ];
  const { min, max } = x.axis;
  const places = Array.from({ length: SAMPLES + 1 }, (_, i) => min + ((max - min) * i) / SAMPLES);
  const measured = curve.map((point) => [x.place(point.seconds / 60), point.share]);
  /** @type {LineSeriesOption[]} */
  const series = lines.map((line, i) => ({
    type: "line",
    silent: true,
    symbol: "none",
    color: line.colour,
    step: i === 0 ? "end" : undefined,
    lineStyle: { width: 2, type: i === 2 ? "dashed" : "solid" },
    data:
      i === 0
        ? [[min, 0], ...measured, [max, 1]]
        : places.map((place) => [place, line.at(60 * x.valueAt(place))]),
  }));
  return {
    option: { xAxis: { ...x.axis, nameGap: 26 }, yAxis: { ...valueAxis(percent), max: 1 }, series },
    legend: legendOf(lines),
    describe: (place) => {
      const seconds = 60 * x.valueAt(place);
      const rows = lines.map((line) => ({ ...line, value: share(line.at(seconds)) }));
      return { title: `Gaps up to ${duration(seconds)}`, rows };
    },
  };
}
