/** Heat maps. Cells are painted into one image, as tens of thousands of shapes would be slow. */
import { element, swatch } from "weft/dom.js";
import { colour, heatColours } from "weft/theme.js";

/** @import { CustomSeriesOption } from "echarts" */
/** @import { Format } from "weft/format.js" */

const SHADES = 64;
const HATCH_PX = 6;

/** The level of a cell of which nothing can be known. It is hatched. */
export const UNKNOWN = -1;

/**
 * A series that fills the plot with equal cells, the first row on top.
 *
 * @param {number} columns
 * @param {number} rows
 * @param {(column: number, row: number) => number | null} level from 0 to 1; null leaves a blank
 * @returns {CustomSeriesOption}
 */
export function heatSeries(columns, rows, level) {
  return {
    type: "custom",
    silent: true,
    data: [[0, 0]],
    renderItem: ({ coordSys }) => {
      const { x, y, width, height } = /** @type {DOMRect} */ (/** @type {unknown} */ (coordSys));
      const image = paint(columns, rows, level, width, height);
      return { type: "image", style: { image, x, y, width, height } };
    },
  };
}

/**
 * @param {number} columns
 * @param {number} rows
 * @param {(column: number, row: number) => number | null} level
 * @param {number} width
 * @param {number} height
 */
function paint(columns, rows, level, width, height) {
  const canvas = element("canvas", {
    width: Math.max(1, width * devicePixelRatio),
    height: Math.max(1, height * devicePixelRatio),
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const stops = heatColours();
  const shades = Array.from({ length: SHADES }, (_, shade) =>
    echarts.color.lerp(shade / (SHADES - 1), stops),
  );
  const hatch = hatchPattern(pen);
  const left = (/** @type {number} */ column) => Math.floor((column * canvas.width) / columns);
  const top = (/** @type {number} */ row) => Math.floor((row * canvas.height) / rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const value = level(column, row);
      if (value !== null) {
        const shade = shades[Math.round(Math.max(0, Math.min(1, value)) * (SHADES - 1))];
        pen.fillStyle = value === UNKNOWN ? hatch : shade;
        const cellWidth = Math.max(1, left(column + 1) - left(column));
        pen.fillRect(left(column), top(row), cellWidth, Math.max(1, top(row + 1) - top(row)));
      }
    }
  }
  return canvas;
}

/** @param {CanvasRenderingContext2D} pen */
function hatchPattern(pen) {
  const size = Math.round(HATCH_PX * devicePixelRatio);
  const tile = element("canvas", { width: size, height: size });
  const tilePen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
  tilePen.fillStyle = colour("rest");
  tilePen.fillRect(0, 0, size, size);
  tilePen.fillStyle = colour("other");
  for (let x = 0; x < size; x++) {
    tilePen.fillRect(x, size - 1 - x, 1, 1);
  }
  return /** @type {CanvasPattern} */ (pen.createPattern(tile, "repeat"));
}

/** The look of {@link UNKNOWN} cells, for a legend. */
export function hatching() {
  return `repeating-linear-gradient(135deg, ${colour("other")} 0 1px, ${colour("rest")} 1px 4px)`;
}

/**
 * The legend of a heat map.
 *
 * @param {number} least
 * @param {number} greatest
 * @param {Format} format
 * @param {string} [remark]
 */
export function heatLegend(least, greatest, format, remark = "") {
  const gradient = swatch(`linear-gradient(to right, ${heatColours().join(", ")})`);
  const upper = `${format(greatest)} ${remark}`;
  return [element("span", { className: "legend scale" }, format(least), gradient, upper)];
}
