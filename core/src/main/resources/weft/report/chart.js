/** A chart that follows the window's width and the theme, with a legend and a tooltip. */
import { element, swatch } from "weft/dom.js";
import { saveAsSvg } from "weft/svg.js";
import { colour, onThemeChange } from "weft/theme.js";
import { hideTip, showTip } from "weft/tooltip.js";

/** @import { EChartsOption } from "echarts" */
/** @import { Format } from "weft/format.js" */
/** @import { Tip } from "weft/tooltip.js" */

/**
 * @typedef {object} Drawing
 * @property {EChartsOption} option
 * @property {Node[]} legend
 * @property {(x: number, y: number) => Tip | null} describe takes a point in the axes' units
 */

/** The same for every chart, so that charts over time line up. */
export const MARGINS = { left: 76, right: 22, top: 12, bottom: 42 };

/** An axis with more things than this names only some. */
const MAX_LABELS = { x: 32, y: 16 };

/**
 * @param {HTMLElement} parent a figure
 * @param {number | ((width: number) => number)} height in pixels
 * @param {() => Drawing} draw
 */
export function chart(parent, height, draw) {
  const legend = element("div", { className: "legend" });
  const ariaLabel = parent.querySelector("h3")?.textContent;
  const box = element("div", { className: "chart", role: "img", ariaLabel });
  const save = element("button", { className: "save", title: "Save this chart as SVG" }, "SVG ↓");
  parent.append(element("div", { className: "chart-top" }, legend, save), box);
  const view = echarts.init(box);
  const fit = () => {
    box.style.height = `${typeof height === "number" ? height : height(box.clientWidth)}px`;
    if (view.getWidth() !== box.clientWidth || view.getHeight() !== box.clientHeight) {
      view.resize();
    }
  };
  /** @type {Drawing} */
  let drawing;

  const redraw = () => {
    fit();
    drawing = draw();
    legend.replaceChildren(...drawing.legend);
    view.setOption(option(), true);
  };
  const option = () => {
    const textStyle = { fontFamily: getComputedStyle(box).fontFamily };
    return { animation: false, grid: MARGINS, textStyle, ...drawing.option };
  };

  save.addEventListener("click", () => {
    const title = parent.querySelector("h3")?.textContent ?? "chart";
    saveAsSvg(title, legend, option(), box.clientWidth, box.clientHeight);
  });
  box.addEventListener("mousemove", (event) => {
    const point = [event.offsetX, event.offsetY];
    const [x, y] = view.convertFromPixel("grid", point);
    const tip = view.containPixel("grid", point) ? drawing.describe(x, y) : null;
    if (tip) {
      showTip(tip, event);
    } else {
      hideTip();
    }
  });
  box.addEventListener("mouseleave", hideTip);
  addEventListener("resize", fit);
  onThemeChange(redraw);
  return { box, redraw };
}

/** @param {{ label: string, colour: string }[]} entries */
export function legendOf(entries) {
  return entries.map((entry) => element("span", {}, swatch(entry.colour), entry.label));
}

/**
 * @param {Format} format
 * @param {string} [name] for an axis whose labels carry no unit
 */
export function valueAxis(format, name) {
  const muted = colour("muted");
  return {
    type: /** @type {const} */ ("value"),
    name,
    nameLocation: /** @type {const} */ ("middle"),
    nameGap: 56,
    nameTextStyle: { color: muted },
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: muted, hideOverlap: true, formatter: format },
    splitLine: { lineStyle: { color: colour("line") } },
  };
}

/**
 * An axis of named things, such as ranks. The position of each is its index.
 *
 * @param {string[]} labels
 * @param {string} name
 * @param {"x" | "y"} side
 */
export function labelAxis(labels, name, side) {
  const muted = colour("muted");
  const longest = Math.max(...labels.map((label) => label.length));
  return {
    type: /** @type {const} */ ("category"),
    data: labels,
    inverse: side === "y",
    // A vertical name would run into long labels, which say what they are anyway.
    name: side === "y" && longest > 5 ? "" : name,
    nameLocation: /** @type {const} */ ("middle"),
    nameGap: side === "y" ? 56 : 26,
    nameTextStyle: { color: muted },
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: {
      color: muted,
      interval: labels.length > MAX_LABELS[side] ? labelStep(labels.length) - 1 : undefined,
      hideOverlap: true,
      // Padding keeps labels apart only if they have a background.
      padding: side === "x" ? [0, 4] : 0,
      backgroundColor: "transparent",
      formatter: (/** @type {string} */ label) => tail(label, side === "y" ? 10 : 16),
    },
  };
}

/**
 * A power of two, as the numbers of ranks and hosts often are.
 *
 * @param {number} labels
 */
function labelStep(labels) {
  return 2 ** Math.ceil(Math.log2(labels / 8));
}

/**
 * Names of hosts and ranks differ at the end.
 *
 * @param {string} text
 * @param {number} length
 */
export function tail(text, length) {
  return text.length > length ? `…${text.slice(1 - length)}` : text;
}
