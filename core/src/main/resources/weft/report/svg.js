/** Saves a chart as an SVG file that stands alone: with its title, its legend and a background. */
import { element } from "weft/dom.js";
import { colour } from "weft/theme.js";

/** @import { EChartsOption } from "echarts" */

const PADDING_PX = 12;
const LINE_PX = 20;
const SWATCH_PX = 10;
/** Generous for 13 px text, since the reader's font is not known. */
const LETTER_PX = 7.5;
/** What XML cannot hold. */
const UNWRITABLE = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, String(value)));
  node.append(...children);
  return node;
}

/**
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
function label(text, x, y) {
  return shape("text", { x, y, fill: colour("text"), "font-size": 13 }, text);
}

/**
 * Lays the legend's entries out in lines. A gradient becomes a row of its colours.
 *
 * @param {HTMLElement} legend
 * @param {number} width
 */
function legendShapes(legend, width) {
  const shapes = [];
  let [x, y] = [PADDING_PX, PADDING_PX + 1.7 * LINE_PX];
  let widest = width;
  const entries = legend.querySelector(".scale")
    ? [...legend.childNodes].flatMap((node) =>
        node instanceof Element && node.matches(".scale") ? [...node.childNodes] : [node],
      )
    : [...legend.childNodes];
  for (const entry of entries) {
    const swatch =
      entry instanceof HTMLElement && (entry.closest(".swatch") ?? entry.querySelector(".swatch"));
    const fills = (swatch && swatch.getAttribute("style")?.match(/rgba?\([^)]*\)/g)) || [];
    const text = entry.textContent ?? "";
    const length = SWATCH_PX * fills.length + LETTER_PX * text.length + PADDING_PX;
    if (x > PADDING_PX && x + length > width) {
      [x, y] = [PADDING_PX, y + LINE_PX];
    }
    const size = { y: y - SWATCH_PX, width: SWATCH_PX, height: SWATCH_PX };
    shapes.push(
      ...fills.map((fill, i) => shape("rect", { x: x + i * SWATCH_PX, ...size, fill })),
      label(text, x + SWATCH_PX * fills.length + 4, y),
    );
    x += length;
    widest = Math.max(widest, x);
  }
  return { shapes, bottom: y + PADDING_PX / 2, widest };
}

/**
 * @param {string} title
 * @param {HTMLElement} legend
 * @param {EChartsOption} option
 * @param {number} width
 * @param {number} height
 */
export function saveAsSvg(title, legend, option, width, height) {
  // Through the DOM, since this ECharts does not escape text when it writes SVG as a string.
  const stage = element("div");
  const view = echarts.init(stage, undefined, { renderer: "svg", width, height });
  view.setOption({ ...option, progressive: 0 });
  const { shapes, bottom, widest } = legendShapes(legend, width);
  const size = {
    width: Math.ceil(Math.max(widest, LETTER_PX * title.length + 2 * PADDING_PX)),
    height: bottom + height,
  };
  const heading = label(title, PADDING_PX, PADDING_PX + 0.6 * LINE_PX);
  heading.setAttribute("font-weight", "bold");
  const plot = stage.querySelector("svg")?.childNodes ?? [];
  const picture = shape(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}`, "font-family": "sans-serif" },
    shape("rect", { ...size, fill: colour("card") }),
    heading,
    ...shapes,
    shape("g", { transform: `translate(0 ${bottom})` }, ...plot),
  );
  const text = new XMLSerializer().serializeToString(picture).replace(UNWRITABLE, " ");
  view.dispose();
  const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  const name = title.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "");
  element("a", { href, download: `${name.slice(0, 80) || "chart"}.svg` }).click();
  URL.revokeObjectURL(href);
}
