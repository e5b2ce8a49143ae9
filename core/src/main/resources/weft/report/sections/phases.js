/** The phases of the traffic. Choosing one, in the table or on the strip, sets the time range. */
import { labelAxis, legendOf } from "weft/chart.js";
import { element, figure, note, swatch } from "weft/dom.js";
import { bytes, count, nanoseconds } from "weft/format.js";
import { table } from "weft/table.js";
import { colour, onThemeChange, seriesColour } from "weft/theme.js";
import { timeChart } from "weft/time-chart.js";

/** @import { CustomSeriesOption } from "echarts" */
/** @import { Drawing } from "weft/chart.js" */
/** @import { Span, TimeRange } from "weft/range.js" */
/** @import { Column } from "weft/table.js" */

/**
 * @typedef {object} Phase
 * @property {number} number
 * @property {string | null} job
 * @property {string} label
 * @property {string} detail
 * @property {boolean} sync
 * @property {number} repeats
 * @property {number} messages
 * @property {number} bytes
 * @property {number[]} spansNs runs of start and end
 */
/** @typedef {Span & { phase: Phase, lane: number }} Block */

const MAX_LANES = 8;
const LANE_PX = 34;
const MIN_BLOCK_PX = 2;
const LETTER_PX = 7;

/** The pointer is at a block within this fraction of the strip's width. */
const REACH = 0.005;

/**
 * @param {HTMLElement} section
 * @param {{ count: number, phases: Phase[] }} data
 * @param {TimeRange} range
 */
export function render(section, { count: all, phases }, range) {
  const labels = [...new Set(phases.filter((phase) => !phase.sync).map((phase) => phase.label))];
  const colourOf = (/** @type {Phase} */ phase) =>
    phase.sync ? colour("other") : seriesColour(labels.indexOf(phase.label));
  const choose = (/** @type {Span} */ span) => {
    const again = range.span.fromNs === span.fromNs && range.span.toNs === span.toNs;
    return again ? range.reset() : range.selectExactly(span);
  };
  const listed =
    all > phases.length ? ` These ${phases.length} of ${count(all)} are heaviest.` : "";
  const list = element("div");
  section.append(note(`Stretches over which the traffic matrix keeps its shape.${listed}`), list);
  const fill = () => list.replaceChildren(table(columns(colourOf, choose, range), phases));
  fill();
  onThemeChange(fill);

  const jobs = [...new Set(phases.map((phase) => phase.job ?? ""))].slice(0, MAX_LANES);
  const blocks = phases.flatMap((phase) => blocksOf(phase, jobs.indexOf(phase.job ?? "")));
  // Short blocks are widened, and must not hide the phases that carry the data.
  blocks.sort((a, b) => a.phase.bytes - b.phase.bytes);
  timeChart(
    figure(section, "Phase strip", "Click a phase to choose its time, and again to go back."),
    range,
    54 + LANE_PX * jobs.length,
    () => drawStrip(blocks, jobs, colourOf, range),
    (seconds, height) => {
      const block = blockAt(blocks, seconds, Math.floor(height * jobs.length), range);
      if (block) {
        choose(block);
      }
    },
  );
}

/**
 * @param {(phase: Phase) => string} colourOf
 * @param {(span: Span) => void} choose
 * @param {TimeRange} range
 * @returns {Column<Phase>[]}
 */
function columns(colourOf, choose, range) {
  const button = (/** @type {Phase} */ phase) => {
    const onclick = () => choose({ fromNs: phase.spansNs[0], toNs: phase.spansNs.at(-1) ?? 0 });
    return element("button", { onclick }, swatch(colourOf(phase)), phase.label);
  };
  const moment = (/** @type {number} */ ns) => `${range.fixed(ns / 1e9)} ${range.unit.symbol}`;
  return [
    { title: "Phase", value: (phase) => phase.number },
    { title: "Of", value: (phase) => phase.job },
    { title: "Pattern", value: (phase) => phase.label, content: button },
    { title: "Detail", value: (phase) => phase.detail || null },
    { title: "From", value: (phase) => phase.spansNs[0], format: moment },
    { title: "To", value: (phase) => phase.spansNs.at(-1) ?? null, format: moment },
    {
      title: "Repeats",
      value: (phase) => (phase.repeats > 1 ? phase.repeats : null),
      format: count,
    },
    { title: "Messages", value: (phase) => phase.messages, format: count },
    { title: "Bytes", value: (phase) => phase.bytes, format: bytes, bar: true },
  ];
}

/**
 * @param {Phase} phase
 * @param {number} lane -1 if its job has none
 * @returns {Block[]}
 */
function blocksOf(phase, lane) {
  const { spansNs } = phase;
  return Array.from({ length: lane < 0 ? 0 : spansNs.length / 2 }, (_, index) => {
    return { phase, lane, fromNs: spansNs[2 * index], toNs: spansNs[2 * index + 1] };
  });
}

/**
 * The nearest block, since a short one is hard to hit.
 *
 * @param {Block[]} blocks
 * @param {number} seconds
 * @param {number} lane
 * @param {TimeRange} range
 */
function blockAt(blocks, seconds, lane, range) {
  const distance = (/** @type {Block} */ { fromNs, toNs }) =>
    Math.max(0, fromNs / 1e9 - seconds, seconds - toNs / 1e9);
  const reach = REACH * range.startOf(range.end - range.first);
  return blocks
    .filter((block) => block.lane === lane && distance(block) <= reach)
    .sort((a, b) => distance(a) - distance(b))
    .at(0);
}

/**
 * @param {Block[]} blocks
 * @param {string[]} jobs
 * @param {(phase: Phase) => string} colourOf
 * @param {TimeRange} range
 * @returns {Drawing}
 */
function drawStrip(blocks, jobs, colourOf, range) {
  const [from, to] = [range.first, range.end].map((bin) => range.startOf(bin) * 1e9);
  const shown = blocks.filter((block) => block.toNs > from && block.fromNs <= to);
  const colours = new Map(
    [...new Set(shown.map((block) => block.phase))]
      .sort((a, b) => a.number - b.number)
      .map((phase) => [phase, colourOf(phase)]),
  );
  const entries = new Map([...colours].map(([{ label }, colour]) => [label, { label, colour }]));
  /** @type {CustomSeriesOption} */
  const series = {
    type: "custom",
    silent: true,
    data: [[from / 1e9, 0]],
    renderItem: ({ coordSys }) => {
      const plot = /** @type {DOMRect} */ (/** @type {unknown} */ (coordSys));
      const x = (/** @type {number} */ ns) =>
        plot.x + plot.width * Math.max(0, Math.min(1, (ns - from) / (to - from)));
      const children = shown.flatMap(({ phase, lane, fromNs, toNs }) => {
        const width = Math.max(MIN_BLOCK_PX, x(toNs) - x(fromNs));
        const shape = { x: x(fromNs), y: plot.y + lane * LANE_PX, width, height: LANE_PX - 3 };
        return shapes(shape, colours.get(phase), phase.label);
      });
      return { type: "group", children };
    },
  };
  return {
    option: {
      yAxis: labelAxis(
        jobs.map((job) => job.replace(/^job /, "")),
        "",
        "y",
      ),
      series: [series],
    },
    legend: legendOf([...entries.values()]),
    describe: (seconds, lane) => {
      const block = blockAt(shown, seconds, lane, range);
      return block ? tip(block) : null;
    },
  };
}

/**
 * A block, with its label if that fits.
 *
 * @param {Record<"x" | "y" | "width" | "height", number>} shape
 * @param {string | undefined} fill
 * @param {string} text
 */
function shapes(shape, fill = "#fff", text) {
  const block = { type: /** @type {const} */ ("rect"), shape, style: { fill } };
  const ink = echarts.color.lum(fill, 0) > 0.42 ? "#000" : "#fff";
  const style = { text, x: shape.x + 6, y: shape.y + shape.height / 2 - 6, fill: ink };
  const label = { type: /** @type {const} */ ("text"), style };
  return shape.width > LETTER_PX * text.length + 8 ? [block, label] : [block];
}

/** @param {Block} block */
function tip({ phase, fromNs, toNs }) {
  const inAll = phase.repeats > 1 ? `, all ${count(phase.repeats)} times` : "";
  return {
    title: `Phase ${phase.number}: ${phase.label}`,
    rows: [
      { label: "Lasted", value: nanoseconds(toNs - fromNs) },
      { label: `Messages${inAll}`, value: count(phase.messages) },
      { label: `Bytes${inAll}`, value: bytes(phase.bytes) },
    ],
  };
}
