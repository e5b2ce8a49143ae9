/** The traffic matrix, with its totals and heaviest pairs, over the page's time range. */
import { MARGINS, chart, labelAxis } from "weft/chart.js";
import { choice, controls, element, figure, note } from "weft/dom.js";
import { bytes, count } from "weft/format.js";
import { heatLegend, heatSeries } from "weft/heat.js";
import { table } from "weft/table.js";

/** @import { Drawing } from "weft/chart.js" */
/** @import { TimeRange } from "weft/range.js" */
/** @import { Column } from "weft/table.js" */

/** @typedef {{ labels: string[], partiesPerRow: number, cells: Record<string, number[]> }} Grid */
/** @typedef {{ noun: string, whole: Grid, sliced: Grid, binsPerSlice: number }} View */
/** @typedef {{ src: string, dst: string, messages: number, bytes: number }} Pair */
/** @typedef {"bytes" | "messages"} Measure */
/** @typedef {{ grid: Grid, pairs: Map<number, Pair>, when: string }} Matrix pairs are by cell */

const NUMBERS_PER_CELL = 5;
const MAX_PAIRS = 10;
const MAX_WIDTH_PX = 560;

/** Values further apart than this factor get a logarithmic scale. */
const LINEAR_REACH = 100;

/** @type {Record<string, string>} */
const KIND_NAMES = { p2p: "point-to-point", rma: "one-sided" };

/** @type {Column<Pair>[]} */
const COLUMNS = [
  { title: "From", value: (pair) => pair.src },
  { title: "To", value: (pair) => pair.dst },
  { title: "Bytes", value: (pair) => pair.bytes, format: bytes },
  { title: "Messages", value: (pair) => pair.messages, format: count },
];

/**
 * @param {HTMLElement} section
 * @param {{ views: View[], hasTotals: boolean }} data
 * @param {TimeRange} range
 */
export function render(section, { views, hasTotals }, range) {
  const allKinds = Object.keys(views[0].whole.cells);
  const state = {
    view: views[0],
    kinds: allKinds,
    measure: /** @type {Measure} */ ("bytes"),
    linear: false,
  };
  const summary = element("p", { className: "summary" });
  const remarks = note("");
  const columns = element("div", { className: "columns" });
  section.append(
    settings(views, allKinds, (change) => {
      Object.assign(state, change);
      redraw();
    }),
    element("div", {}, summary, remarks),
    columns,
  );
  const place = figure(columns, "Who sent to whom");
  const pairs = figure(columns, "Heaviest pairs").appendChild(element("div"));
  const { box, redraw } = chart(
    place,
    (width) => width - MARGINS.left - MARGINS.right + MARGINS.top + MARGINS.bottom,
    () => {
      const matrix = select(state.view, state.kinds, range);
      const all = [...matrix.pairs.values()].sort((a, b) => b[state.measure] - a[state.measure]);
      summary.textContent = summarise(all, matrix.when);
      remarks.textContent = remark(matrix.grid, state, hasTotals && !range.isWhole);
      pairs.replaceChildren(table(COLUMNS, all.slice(0, MAX_PAIRS)));
      return draw(matrix, state.view.noun, state);
    },
  );
  box.style.maxWidth = `${Math.min(MAX_WIDTH_PX, 200 + 60 * views[0].whole.labels.length)}px`;
  range.onChange(redraw);
  redraw();
}

/**
 * @param {View[]} views
 * @param {string[]} kinds
 * @param {(change: { view?: View, kinds?: string[], measure?: Measure, linear?: boolean }) => void} apply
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
      views.map((view) => [`${view.noun}s`, view]),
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
 * Sums the slices that the range touches.
 *
 * @param {View} view
 * @param {string[]} kinds
 * @param {TimeRange} range
 * @returns {Matrix}
 */
function select({ whole, sliced, binsPerSlice }, kinds, range) {
  const grid = range.isWhole ? whole : sliced;
  const first = Math.floor(range.first / binsPerSlice);
  const end = Math.ceil(range.end / binsPerSlice);
  const endBin = Math.min(range.bins.count, end * binsPerSlice);
  // What was sent at the run's last instant can lie in a slice of its own.
  const reachesEnd = endBin === range.bins.count;
  /** @type {Map<number, Pair>} */
  const pairs = new Map();
  for (const cells of kinds.map((kind) => grid.cells[kind])) {
    for (let at = 0; at < cells.length; at += NUMBERS_PER_CELL) {
      const [slice, row, column, messages, size] = cells.slice(at, at + NUMBERS_PER_CELL);
      if (slice >= first && (slice < end || reachesEnd)) {
        const key = row * grid.labels.length + column;
        const [src, dst] = [grid.labels[row], grid.labels[column]];
        const pair = pairs.get(key) ?? { src, dst, messages: 0, bytes: 0 };
        pair.messages += messages;
        pair.bytes += size;
        pairs.set(key, pair);
      }
    }
  }
  const when = range.isWhole
    ? "over the whole run"
    : `from ${range.describe(first * binsPerSlice, endBin)}`;
  return { grid, pairs, when };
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
    : `${bytes(size)} in ${count(messages)} message${messages === 1 ? "" : "s"} ${when}.`;
}

/**
 * @param {Grid} grid
 * @param {{ view: View, kinds: string[] }} state
 * @param {boolean} cutsTotals
 */
function remark({ partiesPerRow }, { view, kinds }, cutsTotals) {
  return [
    partiesPerRow > 1 && `Each row and column sums ${partiesPerRow} ${view.noun}s.`,
    kinds.includes("collective") &&
      "A collective counts as what it asks for, such as root to each, not as MPI carried it out.",
    cutsTotals && "Traffic that was kept only as totals counts at the start of each total.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Matrix} matrix
 * @param {string} noun
 * @param {{ measure: Measure, linear: boolean }} state
 * @returns {Drawing}
 */
function draw({ grid: { labels }, pairs }, noun, { measure, linear }) {
  const values = [...pairs.values()].map((pair) => pair[measure]).filter((value) => value > 0);
  const greatest = Math.max(0, ...values);
  const least = Math.min(greatest, ...values);
  const logarithmic = !linear && greatest > LINEAR_REACH * least;
  const scale = (/** @type {number} */ value) =>
    logarithmic ? Math.log(value / least) / Math.log(greatest / least) : value / (greatest || 1);
  const pairAt = (/** @type {number} */ column, /** @type {number} */ row) =>
    pairs.get(row * labels.length + column);
  const series = heatSeries(labels.length, labels.length, (column, row) => {
    const pair = pairAt(column, row);
    return pair ? scale(pair[measure]) : null;
  });
  const format = measure === "bytes" ? bytes : count;
  const unit = measure === "bytes" ? "" : "messages";
  // A group of ranks goes by its first.
  const ticks = labels.map((label) => label.replace(/^(\d+)-\d+$|\.\..*/, "$1"));
  return {
    option: {
      xAxis: labelAxis(ticks, `To ${noun}`, "x"),
      yAxis: labelAxis(ticks, `From ${noun}`, "y"),
      series: [series],
    },
    legend: logarithmic
      ? heatLegend(least, greatest, format, `${unit} (logarithmic)`)
      : heatLegend(0, greatest, format, unit),
    describe: (column, row) => {
      const pair = pairAt(column, row);
      const rows = [
        { label: "Bytes", value: bytes(pair?.bytes ?? 0) },
        { label: "Messages", value: count(pair?.messages ?? 0) },
      ];
      return { title: `From ${noun} ${labels[row]} to ${labels[column]}`, rows };
    },
  };
}
