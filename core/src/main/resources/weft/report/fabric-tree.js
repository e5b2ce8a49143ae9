/** Shows the congestion tree of the slice of time in which it is largest. */
import { chart, legendOf } from "weft/chart.js";
import { caption, element, figure } from "weft/dom.js";
import { count, counted, nanoseconds, percent } from "weft/format.js";
import { table } from "weft/table.js";
import { colour, seriesColour } from "weft/theme.js";

/** @import { FabricMap } from "weft/fabric-map.js" */

/**
 * By channel: shares in percent, and `hops`, which is 0 outside the tree and 1 for a root.
 *
 * @typedef {{ startNs: number, endNs: number, weight: number, busy: Uint8Array,
 *   waiting: Uint8Array, hops: Uint8Array }} Slice
 */

const TITLE = "Congestion tree";
const MAX_ROOTS = 500;
const MAX_TIP_ROWS = 6;

/** The last stands for all that are further. */
const SORTS = ["Root", "Waits 1 hop from a root", "2 hops", "3 or more"];

/**
 * @param {HTMLElement} section
 * @param {FabricMap} map
 * @param {() => Slice[]} shown
 * @returns {() => void} redraws it
 */
export function congestionTree(section, map, shown) {
  const worst = () => shown().reduce((a, b) => (b.weight > a.weight ? b : a));
  const place = figure(section, TITLE);
  const { redraw } = chart(place, map.height, () => draw(map, worst()));
  const listing = place.appendChild(element("div"));
  return () => {
    const slice = worst();
    const roots = [...slice.hops.keys()].filter((channel) => slice.hops[channel] === 1);
    const when = `from ${nanoseconds(slice.startNs)} to ${nanoseconds(slice.endNs)}`;
    const text = roots.length
      ? `At its largest in the time range, ${when}: ${counted(roots.length, "root")}. A root is saturated and does not itself wait, or leads to a host that is too slow. The links behind it wait for credit, and so does all traffic in their lane.`
      : "There is none in this time range.";
    caption(place, TITLE, text);
    redraw();
    roots.sort((a, b) => map.levelsOf(a)[1] - map.levelsOf(b)[1] || slice.busy[b] - slice.busy[a]);
    listing.replaceChildren(roots.length ? rootTable(map, slice, roots.slice(0, MAX_ROOTS)) : "");
  };
}

/**
 * @param {FabricMap} map
 * @param {Slice} slice
 * @param {number[]} roots
 */
function rootTable(map, slice, roots) {
  return table(
    [
      { title: "Root", value: (channel) => map.name(channel), code: true },
      { title: "Utilisation", value: (channel) => slice.busy[channel] / 100, format: percent },
      { title: "Waiting", value: (channel) => slice.waiting[channel] / 100, format: percent },
    ],
    roots,
    5,
  );
}

/**
 * @param {FabricMap} map
 * @param {Slice} slice
 */
function draw(map, { hops, waiting }) {
  const colours = [5, 1, 4, 0].map(seriesColour);
  const sortOf = (/** @type {number} */ channel) => Math.min(SORTS.length, hops[channel]) - 1;
  const strokes = map.bundles
    .map(({ ends, channels }) => {
      const inside = channels.filter((c) => hops[c] > 0).sort((a, b) => hops[a] - hops[b]);
      const sort = inside.length ? sortOf(inside[0]) : SORTS.length;
      const tip = () => ({
        title: `${counted(inside.length, "link")} in the tree`,
        rows: inside.slice(0, MAX_TIP_ROWS).map((channel) => ({
          label: map.name(channel),
          value: hops[channel] === 1 ? "root" : `waits ${waiting[channel]}%`,
          colour: colours[sortOf(channel)],
        })),
      });
      return inside.length
        ? { sort, ends, colour: colours[sort], width: sort ? 1.1 : 3, tip }
        : { sort, ends, colour: colour("line"), width: 0.7 };
    })
    .sort((a, b) => b.sort - a.sort);
  const entries = SORTS.flatMap((name, sort) => {
    const links = hops.filter((_, channel) => sortOf(channel) === sort).length;
    return links ? [{ label: `${name} (${count(links)})`, colour: colours[sort] }] : [];
  });
  return map.draw(strokes, legendOf(entries));
}
