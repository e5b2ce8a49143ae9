/** The health of captured RDMA traffic: totals, events over time, and the worst flows. */
import { labelAxis } from "weft/chart.js";
import { element, figure } from "weft/dom.js";
import { bytes, count, nanoseconds } from "weft/format.js";
import { table } from "weft/table.js";
import { colour, seriesColour } from "weft/theme.js";
import { heatHeight, timeChart } from "weft/time-chart.js";

/** @import { CustomSeriesOption } from "echarts" */
/** @import { Drawing } from "weft/chart.js" */
/** @import { TimeRange } from "weft/range.js" */
/** @import { Column } from "weft/table.js" */

/** @typedef {"retransmits" | "naks" | "rnrNaks" | "ecnMarked" | "cnps" | "pauses" | "missing"} Trouble */
/** @typedef {Partial<Record<Trouble, number>>} Troubles */
/** @typedef {Record<Trouble | "flows" | "packets" | "wireBytes" | "payloadBytes", number>} Totals */
/**
 * @typedef {Troubles & Record<"src" | "dst", string | null> & Record<"packets" | "wireBytes", number>
 *   & Record<"qp" | "srcRank" | "dstRank", number | null>} Flow
 */
/**
 * @typedef {object} Transport
 * @property {Totals} totals
 * @property {number} sliceNs
 * @property {(Troubles & { slice: number })[]} overTime
 * @property {Flow[]} worstFlows
 */
/** @typedef {{ label: string, index: number, marks: { slice: number, packets: number }[] }} Row */

/** A tooltip sums the marks within this fraction of the chart's width. */
const REACH = 0.004;
const MIN_MARK_PX = 2;

/** @type {[Trouble, string][]} */
const TROUBLES = [
  ["retransmits", "Resends"],
  ["naks", "NAKs"],
  ["rnrNaks", "RNR NAKs"],
  ["ecnMarked", "ECN marks"],
  ["cnps", "CNPs"],
  ["pauses", "Pauses"],
  ["missing", "Not captured"],
];

/**
 * @param {HTMLElement} section
 * @param {Transport} data
 * @param {TimeRange} range
 */
export function render(section, { totals, sliceNs, overTime, worstFlows }, range) {
  section.append(tiles(totals));
  if (overTime.length > 0) {
    const rows = rowsOf(overTime);
    const place = figure(
      section,
      "Over time",
      `Packets in bins of ${nanoseconds(sliceNs)}. Each row has its own scale.`,
    );
    timeChart(place, range, heatHeight(rows.length), () => drawMarks(rows, sliceNs / 1e9, range));
  }
  const seen = TROUBLES.filter(([trouble]) => worstFlows.some((flow) => flow[trouble]));
  const explanation = [
    "Over the whole run.",
    seen.some(([trouble]) => ["naks", "rnrNaks", "cnps"].includes(trouble)) &&
      "NAKs and CNPs count on the flow that carries them, opposite to the data.",
    totals.flows > worstFlows.length && `weft flows lists all ${count(totals.flows)}.`,
  ];
  const title = seen.length > 0 ? "Worst flows" : "Heaviest flows";
  figure(section, title, explanation.filter(Boolean).join(" ")).append(
    table(columns(seen), worstFlows, 6),
  );
}

/** @param {Totals} totals */
function tiles(totals) {
  /** @type {(name: string, value: string, className?: string) => HTMLElement} */
  const tile = (name, value, className = "") =>
    element("div", {}, element("dt", {}, name), element("dd", { className }, value));
  return element(
    "dl",
    {},
    tile("Packets", count(totals.packets)),
    tile("On the wire", bytes(totals.wireBytes)),
    tile("Payload", bytes(totals.payloadBytes)),
    ...TROUBLES.map(([key, name]) => tile(name, count(totals[key]), totals[key] ? "alert" : "")),
  );
}

/**
 * A row for each trouble that occurred.
 *
 * @param {(Troubles & { slice: number })[]} overTime
 * @returns {Row[]}
 */
function rowsOf(overTime) {
  return TROUBLES.map(([trouble, label], index) => {
    const marks = overTime.map((each) => ({ slice: each.slice, packets: each[trouble] ?? 0 }));
    return { label, index, marks: marks.filter((mark) => mark.packets > 0) };
  }).filter((row) => row.marks.length > 0);
}

/**
 * A row of bars for each: these events often come together, and lines would hide each other.
 *
 * @param {Row[]} rows
 * @param {number} sliceSeconds
 * @param {TimeRange} range
 * @returns {Drawing}
 */
function drawMarks(rows, sliceSeconds, range) {
  const [from, to] = [range.first, range.end].map((bin) => range.startOf(bin));
  /** @type {CustomSeriesOption} */
  const series = {
    type: "custom",
    silent: true,
    data: [[from, 0]],
    renderItem: ({ coordSys }) => {
      const plot = /** @type {DOMRect} */ (/** @type {unknown} */ (coordSys));
      const x = (/** @type {number} */ slice) =>
        plot.x + plot.width * Math.max(0, Math.min(1, (slice * sliceSeconds - from) / (to - from)));
      const rowPx = plot.height / rows.length;
      const children = rows.flatMap(({ index, marks }, row) => {
        const most = Math.max(...marks.map((mark) => mark.packets));
        const style = { fill: seriesColour(index) };
        return marks
          .filter(({ slice }) => x(slice + 1) > x(slice))
          .map(({ slice, packets }) => {
            const height = Math.max(MIN_MARK_PX, (0.85 * rowPx * packets) / most);
            const width = Math.max(MIN_MARK_PX, x(slice + 1) - x(slice) - 1);
            const shape = { x: x(slice), y: plot.y + (row + 1) * rowPx - height, width, height };
            return { type: /** @type {const} */ ("rect"), shape, style };
          });
      });
      return { type: "group", children };
    },
  };
  const labels = rows.map((row) => row.label);
  const splitLine = { show: true, lineStyle: { color: colour("line") } };
  const reach = Math.floor((REACH * (to - from)) / sliceSeconds);
  return {
    option: { yAxis: { ...labelAxis(labels, "", "y"), splitLine }, series: [series] },
    legend: [],
    describe: (seconds) =>
      tip(rows, Math.floor(seconds / sliceSeconds), reach, sliceSeconds, range),
  };
}

/**
 * @param {Row[]} rows
 * @param {number} slice
 * @param {number} reach how many slices on each side are summed with it
 * @param {number} sliceSeconds
 * @param {TimeRange} range
 */
function tip(rows, slice, reach, sliceSeconds, range) {
  const [from, to] = [Math.max(0, slice - reach), slice + reach + 1].map((edge) =>
    Number(range.inUnit(edge * sliceSeconds).toPrecision(4)),
  );
  const sums = rows.map(({ label, marks }) => {
    const near = marks.filter((mark) => Math.abs(mark.slice - slice) <= reach);
    return { label, value: count(near.reduce((sum, mark) => sum + mark.packets, 0)) };
  });
  return { title: `${from} to ${to} ${range.unit.symbol}`, rows: sums };
}

/**
 * @param {[Trouble, string][]} troubles
 * @returns {Column<Flow>[]}
 */
function columns(troubles) {
  /** @type {(address: string | null, rank: number | null) => string | null} */
  const end = (address, rank) => (rank === null ? address : `rank ${rank} at ${address}`);
  return [
    { title: "From", value: (flow) => end(flow.src, flow.srcRank) },
    { title: "To", value: (flow) => end(flow.dst, flow.dstRank) },
    { title: "Queue pair", value: (flow) => flow.qp, format: String },
    { title: "Packets", value: (flow) => flow.packets, format: count },
    { title: "On the wire", value: (flow) => flow.wireBytes, format: bytes },
    ...troubles.map(([trouble, title]) => {
      const value = (/** @type {Flow} */ flow) => flow[trouble] ?? 0;
      return { title, value, format: count, bar: true };
    }),
  ];
}
