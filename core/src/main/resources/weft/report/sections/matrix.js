/** Traffic over time, and who sent it to whom in the page's time range. */
import { MARGINS, chart, labelAxis, legendOf } from "weft/chart.js";
import { choice, controls, element, figure, note } from "weft/dom.js";
import { bytes, bytesPerSecond, count, counted, number } from "weft/format.js";
import { drawGraph } from "weft/graph.js";
import { UNKNOWN, hatching, heatLegend, heatSeries } from "weft/heat.js";
import { table } from "weft/table.js";
import { colour, seriesColour } from "weft/theme.js";
import { linesOverTime, timeChart } from "weft/time-chart.js";
import { firstOf, matrixOf, scaleOf } from "weft/traffic.js";

/** @import { Drawing } from "weft/chart.js" */
/** @import { TimeRange } from "weft/range.js" */
/** @import { Values } from "weft/time-chart.js" */
/** @import { Grid, Matrix, Measure, Pair, View } from "weft/traffic.js" */

/** @typedef {{ kind: string, messagesPerSecond: Values, bytesPerSecond: Values }} Amounts */
/**
 * @typedef {{ views: View[], overTime: Amounts[], mixedJobs: number }
 *   & Record<"hasTotals" | "logicalCollectives", boolean>} Data
 */
/** @typedef {{ view: View, kinds: string[], measure: Measure, linear: boolean }} State */

const MAX_PAIRS = 10;
const FIRST_PAIRS = 5;
const MAX_WIDTH_PX = 560;
const LETTER_PX = 7;

/** Each has the same colour in every report. */
const KINDS = ["p2p", "collective", "storage", "rma", "other"];

/** @type {Record<string, string>} */
const KIND_NAMES = { p2p: "point-to-point", rma: "one-sided" };

/**
 * @param {HTMLElement} section
 * @param {Data} data
 * @param {TimeRange} range
 */
export function render(section, data, range) {
  const { views, overTime } = data;
  const kinds = Object.keys(views[0].whole.cells);
  /** @type {State} */
  const state = { view: views[0], kinds, measure: "bytes", linear: false };
  section.append(
    settings(views, kinds, (change) => {
      Object.assign(state, change);
      redrawRates();
      redraw();
    }),
  );
  const isTimed = overTime.some((kind) => kind.messagesPerSecond.some(Boolean));
  const redrawRates = isTimed
    ? timeChart(
        figure(
          section,
          "Sent over time",
          "A message counts when its send begins, so peaks can pass the network's rate.",
        ),
        range,
        150,
        () => rates(overTime, state, range),
      )
    : () => {};
  const summary = element("p", { className: "summary" });
  const remarks = note("");
  const columns = element("div", { className: "columns" });
  section.append(element("div", {}, summary, remarks), columns);
  let matrix = matrixOf(state.view, kinds, range);
  const side = (/** @type {number} */ width) =>
    width - MARGINS.left - MARGINS.right + MARGINS.top + MARGINS.bottom;
  const charts = [
    chart(figure(columns, "Who sent to whom"), side, () => drawMatrix(matrix, state)),
    chart(
      figure(columns, "Communication graph"),
      (width) => width,
      () => drawGraph(matrix, state.view.noun, state),
    ),
  ];
  const width = Math.min(MAX_WIDTH_PX, 300 + 20 * views[0].whole.labels.length);
  const namesPx =
    2 * LETTER_PX * (Math.max(...views[0].whole.labels.map((label) => firstOf(label).length)) - 1);
  charts[0].box.style.maxWidth = `${width}px`;
  charts[1].box.style.maxWidth = `${Math.min(MAX_WIDTH_PX, side(width) + namesPx)}px`;
  const heaviest = figure(columns, "Heaviest pairs").appendChild(element("div"));

  function redraw() {
    matrix = matrixOf(state.view, state.kinds, range);
    const pairs = [...matrix.pairs.values()].sort((a, b) => b[state.measure] - a[state.measure]);
    summary.textContent = summarise(pairs, matrix.when);
    remarks.textContent = remark(matrix.grid, state, data, range);
    heaviest.replaceChildren(pairTable(pairs.slice(0, MAX_PAIRS), matrix.grid));
    charts.forEach((each) => each.redraw());
  }
  range.onChange(redraw);
  redraw();
}

/**
 * @param {View[]} views
 * @param {string[]} kinds
 * @param {(change: Partial<State>) => void} apply
 */
function settings(views, kinds, apply) {
  /** @type {[string, string[]][]} */
  const single = kinds.map((kind) => [KIND_NAMES[kind] ?? kind, [kind]]);
  /** @type {[string, Measure][]} */
  const measures = [
    ["bytes", "bytes"],
    ["messages", "messages"],
  ];
  return controls(
    choice("Show", measures, (measure) => apply({ measure })),
    choice("Kind", kinds.length > 1 ? [["all", kinds], ...single] : single, (chosen) =>
      apply({ kinds: chosen }),
    ),
    choice(
      "Between",
      views.map((view) => [`${view.noun}s${view.job === null ? "" : ` of job ${view.job}`}`, view]),
      (view) => apply({ view }),
    ),
    choice(
      "Scale",
      [
        ["automatic", false],
        ["linear", true],
      ],
      (linear) => apply({ linear }),
    ),
  );
}

/**
 * @param {Amounts[]} overTime
 * @param {State} state
 * @param {TimeRange} range
 */
function rates(overTime, { kinds, measure }, range) {
  const lines = overTime
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ kind, [/** @type {const} */ (`${measure}PerSecond`)]: values }) => {
      return { label: KIND_NAMES[kind] ?? kind, colour: seriesColour(KINDS.indexOf(kind)), values };
    });
  const format =
    measure === "bytes" ? bytesPerSecond : (/** @type {number} */ rate) => `${number(rate)}/s`;
  return linesOverTime(range, lines, { format });
}

/**
 * @param {Pair[]} pairs
 * @param {Grid} grid
 */
function pairTable(pairs, { labels }) {
  return table(
    [
      { title: "From", value: (pair) => labels[pair.row] },
      { title: "To", value: (pair) => labels[pair.column] },
      { title: "Bytes", value: (pair) => pair.bytes, format: bytes, bar: true },
      { title: "Messages", value: (pair) => pair.messages, format: count },
    ],
    pairs,
    FIRST_PAIRS,
  );
}

/**
 * @param {Pair[]} pairs
 * @param {string} when
 */
function summarise(pairs, when) {
  const messages = pairs.reduce((sum, pair) => sum + pair.messages, 0);
  const size = pairs.reduce((sum, pair) => sum + pair.bytes, 0);
  return messages === 0
    ? `No messages ${when}.`
    : `${bytes(size)} in ${counted(messages, "message")} ${when}.`;
}

/**
 * @param {Grid} grid
 * @param {State} state
 * @param {Data} data
 * @param {TimeRange} range
 */
function remark({ partiesPerRow, adapters }, { view, kinds }, data, range) {
  return [
    partiesPerRow > 1 && `Each row and column sums ${partiesPerRow} ${view.noun}s.`,
    data.mixedJobs > 0 &&
      view.job === null &&
      view.noun !== "host" &&
      `Ranks with one number are added up over ${count(data.mixedJobs)} jobs.`,
    adapters.some((adapter) => adapter >= 0) &&
      "A capture cannot see traffic that stays behind one adapter.",
    data.logicalCollectives &&
      kinds.includes("collective") &&
      "A collective counts as what it asks for, such as root to each, not as MPI carried it out.",
    data.hasTotals &&
      !range.isWhole &&
      "Traffic that was kept only as totals counts at the start of each total.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Matrix} matrix
 * @param {State} state
 * @returns {Drawing}
 */
function drawMatrix({ grid: { labels, adapters, remote }, pairs }, state) {
  const { least, greatest, logarithmic, level } = scaleOf([...pairs.values()], state);
  const pairAt = (/** @type {number} */ column, /** @type {number} */ row) =>
    pairs.get(row * labels.length + column);
  const shareAdapter = (/** @type {number} */ column, /** @type {number} */ row) =>
    adapters[row] >= 0 && adapters[row] === adapters[column];
  const isUnobservable = (/** @type {number} */ column, /** @type {number} */ row) =>
    (shareAdapter(column, row) || (remote[row] && remote[column])) && !pairAt(column, row);
  const series = heatSeries(labels.length, labels.length, (column, row) => {
    const pair = pairAt(column, row);
    return pair ? level(pair) : isUnobservable(column, row) ? UNKNOWN : null;
  });
  const whyUnseen = (/** @type {number} */ column, /** @type {number} */ row) =>
    shareAdapter(column, row) ? "same adapter" : "neither host was captured";
  const { noun } = state.view;
  const unit = `${state.measure === "bytes" ? "" : "messages"}${logarithmic ? " (logarithmic)" : ""}`;
  const ticks = labels.map(firstOf);
  const hides = labels.some((_, row) => isUnobservable(row, row));
  return {
    option: {
      grid: { ...MARGINS, show: true, borderColor: colour("line") },
      xAxis: labelAxis(ticks, `To ${noun}`, "x"),
      yAxis: labelAxis(ticks, `From ${noun}`, "y"),
      series: [series],
    },
    legend: [
      ...heatLegend(least, greatest, state.measure === "bytes" ? bytes : count, unit),
      ...legendOf(hides ? [{ label: "unobservable", colour: hatching() }] : []),
    ],
    describe: (column, row) => {
      const pair = pairAt(column, row);
      const rows = isUnobservable(column, row)
        ? [{ label: "Unobservable", value: whyUnseen(column, row) }]
        : [
            { label: "Bytes", value: bytes(pair?.bytes ?? 0) },
            { label: "Messages", value: count(pair?.messages ?? 0) },
          ];
      return { title: `From ${noun} ${labels[row]} to ${labels[column]}`, rows };
    },
  };
}
