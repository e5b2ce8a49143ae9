/** The call paths of a scaling study by cost, from which the charts' lines are chosen. */
import { caption, controls, element, figure, note } from "weft/dom.js";
import { count } from "weft/format.js";
import { between, formatOf } from "weft/model-chart.js";
import { table } from "weft/table.js";

/** @import { Line, Scaling, State } from "weft/sections/scaling.js" */

/**
 * @param {HTMLElement} section
 * @param {Scaling} data
 * @param {State} state
 * @param {() => void} redraw
 */
export function ranking(section, data, state, redraw) {
  const place = figure(section, "Ranking", " ");
  const filter = element("input", { type: "search", placeholder: "Filter call paths" });
  filter.ariaLabel = filter.placeholder;
  filter.hidden = data.metrics.every(({ lines }) => lines.length <= 10);
  const holder = element("div");
  place.append(controls(filter), holder);
  const refill = () => {
    const { lines, count: all } = state.metric;
    const cut =
      lines.length < all
        ? ` Of ${count(all)}, the page holds the ${count(lines.length)} that cost most or grow ` +
          "fastest; weft model --all lists them all."
        : "";
    caption(place, `Ranked at ${data.target}`, `Click a call path to plot it.${cut}`);
    const wanted = filter.value.trim().toLowerCase();
    const found = lines.filter((line) => line.callpath.toLowerCase().includes(wanted));
    holder.replaceChildren(
      found.length ? table(columns(data, state, redraw), found) : note("No call path matches."),
    );
  };
  filter.addEventListener("input", refill);
  return refill;
}

/**
 * @param {Scaling} data
 * @param {State} state
 * @param {() => void} redraw
 * @returns {import("weft/table.js").Column<Line>[]}
 */
function columns(data, state, redraw) {
  const format = formatOf(state.metric.name);
  const remarks = (/** @type {Line} */ line) =>
    [line.growsFaster && "grows faster", line.doubt && "no formula fits well", line.openGrowth]
      .filter(Boolean)
      .join("; ");
  return [
    {
      title: "Compare",
      value: (line) => (state.metric.lines.length > 1 ? +!state.compared.includes(line) : null),
      content: (line) => compareBox(line, state, redraw),
    },
    {
      title: "Call path",
      code: true,
      value: (line) => line.callpath,
      content: (line) => plotButton(line, state, redraw),
    },
    { title: data.target, value: (line) => line.cost.value, format, bar: true },
    {
      title: "90% interval",
      value: ({ cost }) => (between(format, cost.low, cost.high) ? cost.high : null),
      format: (high, { cost }) => between(format, cost.low, high) ?? "",
    },
    { title: "Model", value: (line) => line.formula, code: true },
    {
      title: "Remarks",
      value: (line) => remarks(line) || null,
      content: (line) =>
        element("span", { className: line.growsFaster ? "alert" : "" }, remarks(line)),
    },
  ];
}

/**
 * @param {Line} line
 * @param {State} state
 * @param {() => void} redraw
 */
function compareBox(line, { compared }, redraw) {
  const ariaLabel = `Compare ${line.callpath}`;
  const box = element("input", { type: "checkbox", checked: compared.includes(line), ariaLabel });
  box.addEventListener("change", () => {
    const slot = compared.indexOf(box.checked ? null : line);
    if (slot < 0) {
      box.checked = false;
    } else {
      compared[slot] = box.checked ? line : null;
      redraw();
    }
  });
  return box;
}

/**
 * @param {Line} line
 * @param {State} state
 * @param {() => void} redraw
 */
function plotButton(line, state, redraw) {
  const ariaCurrent = String(line === state.shown);
  const button = element("button", { ariaCurrent }, line.callpath || "(unnamed)");
  button.addEventListener("click", () => {
    state.shown = line;
    const section = button.closest("section");
    section?.querySelector('[aria-current="true"]')?.removeAttribute("aria-current");
    button.ariaCurrent = "true";
    redraw();
    section?.querySelector("figure")?.scrollIntoView({ block: "nearest" });
  });
  return button;
}
