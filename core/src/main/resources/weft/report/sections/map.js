/** Episodes by cabinet or switch, as tiles. */
import { choice, controls, element, figure } from "weft/dom.js";
import { count } from "weft/format.js";
import { heatLegend } from "weft/heat.js";
import { heatColours, onThemeChange } from "weft/theme.js";
import { hideTip, showTip } from "weft/tooltip.js";

/** @typedef {{ name: string, byType: Record<string, number> }} Tile */
/** @typedef {{ unit: string, all: number, tiles: Tile[] }} Plan */

export const opensWithFindings = true;

const LINK_FAULTS = ["link-down", "link-error", "link-recovery", "lane-degrade"];
const MAX_COLUMNS = 40;
const LETTER_PX = 6.5;
const MAX_LETTERS = 22;

/** @type {Record<string, string>} */
const EXPLANATIONS = {
  cabinet: "Cabinets stand by the row and column in their names.",
  switch: "An adapter's episodes count at its switch.",
  node: "Fabric files would put each host at its switch.",
};

/**
 * @param {HTMLElement} section
 * @param {{ plans: Plan[] }} data
 */
export function render(section, { plans }) {
  for (const { unit, all, tiles } of plans) {
    const left =
      all > tiles.length ? ` The worst ${count(tiles.length)} of ${count(all)} are shown.` : "";
    const explanation = `Over the whole input. ${EXPLANATIONS[unit]}${left}`;
    const place = figure(section, `Episodes by ${unit}`, explanation);
    const options = choices(tiles);
    let types = options[0][1];
    const drawn = element("div");
    const redraw = () => drawn.replaceChildren(...draw(tiles, types, unit === "cabinet"));
    place.append(
      controls(choice("Type", options, (chosen) => ((types = chosen), redraw()))),
      drawn,
    );
    onThemeChange(redraw);
    redraw();
  }
}

/**
 * @param {Tile[]} tiles
 * @returns {[string, string[]][]}
 */
function choices(tiles) {
  const types = [...new Set(tiles.flatMap((tile) => Object.keys(tile.byType)))].sort();
  /** @type {[string, string[]][]} */
  const sums = [
    ["link faults", types.filter((type) => LINK_FAULTS.includes(type))],
    ["all", types],
  ];
  return [
    ...sums.filter(([, summed]) => summed.length > 0 && types.length > 1),
    ...types.map((type) => /** @type {[string, string[]]} */ ([type, [type]])),
  ];
}

/**
 * @param {Tile[]} given
 * @param {string[]} types
 * @param {boolean} cabinets
 */
function draw(given, types, cabinets) {
  const tiles = [...given].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const values = tiles.map((tile) =>
    types.reduce((sum, type) => sum + (tile.byType[type] ?? 0), 0),
  );
  const most = Math.max(...values);
  const nodes = tiles.map((tile, i) => tileNode(tile, values[i], most));
  const grid = element("div", { className: "tiles", onmouseleave: hideTip }, ...nodes);
  const letters = Math.min(MAX_LETTERS, Math.max(5, ...tiles.map((tile) => tile.name.length)));
  const width = `${LETTER_PX * letters + 4}px`;
  const spots = cabinets ? floorPlan(tiles) : null;
  if (spots) {
    nodes.forEach((node, i) => (node.style.gridArea = `${spots[i].row} / ${spots[i].column}`));
    grid.style.gridAutoColumns = `minmax(${width}, 110px)`;
  } else {
    grid.style.gridTemplateColumns = `repeat(auto-fill, minmax(${width}, 1fr))`;
  }
  return [...heatLegend(0, most, count, "episodes"), grid];
}

/**
 * Cray's c12-3 is column 12 of row 3, and HPE's x4207 is taken as cabinet 7 of row 42. Rows and
 * columns that have no cabinet are left out. Null if that would be too wide.
 *
 * @param {Tile[]} tiles
 */
function floorPlan(tiles) {
  const spots = tiles.map(({ name }) => {
    const [first, second] = (name.match(/\d+/g) ?? []).map(Number);
    return second === undefined ? [Math.floor(first / 100), first % 100] : [second, first];
  });
  const [rows, columns] = [0, 1].map((axis) =>
    [...new Set(spots.map((spot) => spot[axis]))].sort((a, b) => a - b),
  );
  const placed = spots.map(([row, column]) => ({
    row: rows.indexOf(row) + 1,
    column: columns.indexOf(column) + 1,
  }));
  const distinct = new Set(spots.map(String)).size === spots.length;
  return distinct && columns.length <= MAX_COLUMNS ? placed : null;
}

/**
 * @param {Tile} tile
 * @param {number} value
 * @param {number} most
 */
function tileNode({ name, byType }, value, most) {
  const node = element("div", {}, element("span", {}, name), element("strong", {}, count(value)));
  if (value > 0) {
    const fill = String(echarts.color.lerp(value / most, heatColours()));
    node.style.background = fill;
    node.style.color = echarts.color.lum(fill, 1) > 0.5 ? "#000" : "#fff";
  }
  const rows = Object.entries(byType).map(([label, each]) => ({ label, value: count(each) }));
  node.addEventListener("mousemove", (event) => showTip({ title: name, rows }, event));
  return node;
}
