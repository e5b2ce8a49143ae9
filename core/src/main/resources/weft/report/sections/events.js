/** Each type of event over time, and its totals in the time range. */
import { choice, controls, element, figure, note } from "weft/dom.js";
import { count, date, duration, number } from "weft/format.js";
import { table } from "weft/table.js";
import { colour, seriesColour } from "weft/theme.js";
import { timeChart } from "weft/time-chart.js";

/** @import { CustomSeriesOption } from "echarts" */
/** @import { Drawing } from "weft/chart.js" */
/** @import { TimeRange } from "weft/range.js" */
/** @import { Column } from "weft/table.js" */

/** @typedef {{ type: string, episodes: number[], counts: number[], firstMs: number, lastMs: number }} Type */
/** @typedef {"episodes" | "counts"} Measure */

export const opensWithFindings = true;

const ROW_PX = 60;
const LABEL_PX = 24;
const MIN_MARK_PX = 2;

/** @type {[string, Measure][]} */
const MEASURES = [
  ["Episodes", "episodes"],
  ["Count", "counts"],
];

/**
 * @param {HTMLElement} section
 * @param {{ mergeSeconds: number, types: Type[] }} data
 * @param {TimeRange} range
 */
export function render(section, { mergeSeconds, types }, range) {
  const terms =
    `An episode is a burst of one type on one node, which ${duration(mergeSeconds)} of silence` +
    " ends. The count is of lines, and of the increases of counters.";
  if (range.bins.count === 1) {
    figure(section, "By type", terms).append(table(columns(range), types, types.length));
    return;
  }
  const explanation = `In bins of ${duration(range.bins.widthSeconds)}. Each row has its own scale.`;
  const place = figure(section, "Over time", explanation);
  let measure = MEASURES[0][1];
  place.append(controls(choice("Show", MEASURES, (chosen) => ((measure = chosen), redraw()))));
  const redraw = timeChart(place, range, 54 + ROW_PX * types.length, () =>
    draw(types, measure, range),
  );
  const totals = figure(section, "By type", terms).appendChild(element("div"));
  const fill = () =>
    totals.replaceChildren(
      table(columns(range), types, types.length),
      range.isWhole ? "" : note(`Summed over ${range.describe(range.first, range.end)}.`),
    );
  range.onChange(fill);
  fill();
}

/**
 * @param {TimeRange} range
 * @returns {Column<Type>[]}
 */
function columns(range) {
  const sum = (/** @type {number[]} */ values) =>
    values.slice(range.first, range.end).reduce((a, b) => a + b, 0);
  const dated = range.isWhole && range.bins.startMs !== null;
  return [
    { title: "Type", value: (row) => row.type, code: true },
    { title: "Episodes", value: (row) => sum(row.episodes), format: count, bar: true },
    { title: "Count", value: (row) => sum(row.counts), format: count },
    { title: "First (UTC)", value: (row) => (dated ? row.firstMs : null), format: date },
    { title: "Last (UTC)", value: (row) => (dated ? row.lastMs : null), format: date },
  ];
}

/**
 * A row of bars for each type, since their amounts differ by powers of ten.
 *
 * @param {Type[]} types
 * @param {Measure} measure
 * @param {TimeRange} range
 * @returns {Drawing}
 */
function draw(types, measure, range) {
  /** @type {CustomSeriesOption} */
  const series = {
    type: "custom",
    silent: true,
    data: [[range.startOf(range.first), 0]],
    renderItem: ({ coordSys }) => {
      const plot = /** @type {DOMRect} */ (/** @type {unknown} */ (coordSys));
      const children = types.flatMap((type, row) =>
        shapes(type.type, type[measure].slice(range.first, range.end), plot, row),
      );
      return { type: "group", children };
    },
  };
  return {
    option: { yAxis: { type: "value", show: false, min: 0, max: 1 }, series: [series] },
    legend: [],
    describe: (seconds) => {
      const bin = range.binAt(seconds);
      const rows = types.map((row) => ({ label: row.type, value: count(row[measure][bin]) }));
      return { title: range.describe(bin), rows };
    },
  };
}

/**
 * @param {string} name
 * @param {number[]} values
 * @param {DOMRect} plot
 * @param {number} row
 */
function shapes(name, values, plot, row) {
  const [top, base] = [row, row + 1].map((edge) => plot.y + edge * ROW_PX);
  const most = Math.max(...values);
  const binPx = plot.width / values.length;
  /** @type {(x: number, width: number, height: number, fill: string) => { type: "rect" }} */
  const bar = (x, width, height, fill) => {
    const shape = { x, y: base - height, width, height };
    return Object.assign({ type: /** @type {const} */ ("rect") }, { shape, style: { fill } });
  };
  /** @type {(text: string, x: number, y: number, style: object) => { type: "text" }} */
  const label = (text, x, y, style) =>
    Object.assign(
      { type: /** @type {const} */ ("text") },
      { x, y, style: { text, verticalAlign: "middle", ...style } },
    );
  const fill = seriesColour(0);
  const bars = values.flatMap((value, bin) => {
    const height = Math.max(MIN_MARK_PX, ((ROW_PX - LABEL_PX) * value) / most);
    const width = Math.max(MIN_MARK_PX, binPx - 1);
    return value > 0 ? [bar(plot.x + bin * binPx, width, height, fill)] : [];
  });
  const scale = { fill: colour("muted"), align: "right" };
  return [
    bar(plot.x, plot.width, 1, colour("line")),
    ...bars,
    label(name, plot.x, top + 14, { fill: colour("text"), fontWeight: "bold" }),
    label(most > 0 ? number(most) : "", plot.x - 8, top + LABEL_PX, scale),
  ];
}
