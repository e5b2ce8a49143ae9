/** What each remedy gains for MPI and costs in I/O, and how to apply it. */
import { chart, legendOf } from "weft/chart.js";
import { element, figure } from "weft/dom.js";
import { count, percent, times } from "weft/format.js";
import { scale } from "weft/scale.js";
import { table } from "weft/table.js";
import { colour, seriesColour } from "weft/theme.js";

/** @import { Drawing } from "weft/chart.js" */

/**
 * @typedef {{ position: number, remedy: string, mpiSpeedup: number, leastSpeedup: number | null,
 *   mostSpeedup: number | null, ioLoss: number, allowed: boolean, apply: string }} Row
 */

/** The pointer is at a remedy within this share of the axes. */
const REACH = 0.04;

/**
 * @param {HTMLElement} section
 * @param {{ rows: { row: Row, apply: string[] }[], first: number }} data
 */
export function render(section, data) {
  const rows = data.rows.map(({ row, apply }) => ({
    ...row,
    apply: apply.join("").replaceAll("; ", "\n"),
  }));
  const first = rows.find((row) => row.position === data.first);
  if (first) {
    const title = element("h3", {}, `First choice: ${first.remedy}`);
    section.append(element("div", { className: "remedy" }, title, copyable(first.apply)));
  }
  const place = figure(
    section,
    "MPI speedup against I/O loss",
    "Simulated. Higher and further left is better; a negative loss is a gain. Numbers are those of the table, and a bar spans the seeds. Among gains that are equal within noise, the remedy that is least work comes first.",
  );
  chart(place, 340, () => draw(rows, first)).redraw();
  section.append(
    table(
      [
        { title: "#", value: (row) => row.position, format: count },
        { title: "Remedy", value: (row) => row.remedy + (row.allowed ? "" : " (past the limit)") },
        { title: "MPI speedup", value: (row) => row.mpiSpeedup, format: times, bar: true },
        { title: "I/O loss", value: (row) => row.ioLoss, format: loss },
        { title: "What to do", value: (row) => row.apply, content: (row) => copyable(row.apply) },
      ],
      rows,
    ),
  );
}

/** @param {number} fraction */
function loss(fraction) {
  return percent(Math.round(1000 * fraction) / 1000);
}

/**
 * The text is also selected, for a browser that keeps its clipboard closed.
 *
 * @param {string} text
 */
function copyable(text) {
  const code = element("code", {}, text);
  const button = element("button", { hidden: !text || text.startsWith("not advised") }, "Copy");
  button.addEventListener("click", () => {
    getSelection()?.selectAllChildren(code);
    navigator.clipboard?.writeText(text).then(
      () => (button.textContent = "Copied"),
      () => (button.textContent = "Selected"),
    );
  });
  return element("div", { className: "apply" }, code, button);
}

/**
 * @param {Row[]} rows
 * @param {Row | undefined} first
 * @returns {Drawing}
 */
function draw(rows, first) {
  const x = scale([-0.01, 0.05, ...rows.map((row) => 1.05 * row.ioLoss)], null, loss, "I/O loss");
  const speedups = rows.map((row) => 1.08 * (row.mostSpeedup ?? row.mpiSpeedup));
  const y = scale([1.08, ...speedups], null, times, "MPI speedup");
  const sorts = [
    { label: "First choice", colour: seriesColour(2) },
    { label: "Within the limit on I/O loss", colour: seriesColour(0) },
    { label: "Past it", colour: colour("other") },
  ];
  const sortOf = (/** @type {Row} */ row) => sorts[row === first ? 0 : row.allowed ? 1 : 2];
  const dot = (/** @type {Row} */ row) => ({
    value: [row.ioLoss, row.mpiSpeedup],
    symbolSize: row === first ? 20 : 11,
    itemStyle: { color: sortOf(row).colour, opacity: 1, borderColor: colour("card") },
    // A function, as ECharts would read a string as a template.
    label: {
      formatter: () => (row === first ? `${row.position} ${row.remedy}` : `${row.position}`),
    },
  });
  const origin = { value: [0, 1], symbol: "diamond", itemStyle: { color: colour("text") } };
  const bars = rows.map((row) => ({
    type: /** @type {const} */ ("line"),
    symbol: "none",
    color: sortOf(row).colour,
    data: [row.leastSpeedup, row.mostSpeedup].map((end) => [row.ioLoss, end ?? row.mpiSpeedup]),
  }));
  return {
    option: {
      xAxis: { ...x.axis, nameGap: 26 },
      yAxis: y.axis,
      series: [
        ...bars,
        { type: "scatter", silent: true, symbolSize: 12, data: [origin] },
        {
          type: "scatter",
          silent: true,
          label: { show: true, position: "right", color: colour("text") },
          labelLayout: { hideOverlap: true },
          data: rows.map(dot),
        },
      ],
    },
    legend: legendOf([
      ...sorts.filter((sort) => rows.some((row) => sortOf(row) === sort)),
      { label: "As it stands", colour: colour("text") },
    ]),
    describe: (atX, atY) => {
      const near = rows.filter(
        (row) =>
          Math.abs(row.ioLoss - atX) < (REACH / 2) * (x.axis.max - x.axis.min) &&
          Math.abs(row.mpiSpeedup - atY) < REACH * y.axis.max,
      );
      const lines = near.map((row) => ({
        label: `${row.position} ${row.remedy}`,
        value: `${times(row.mpiSpeedup)} for ${loss(row.ioLoss)}`,
        colour: sortOf(row).colour,
      }));
      return near.length ? { title: "MPI speedup for I/O loss", rows: lines } : null;
    },
  };
}
