/** The worst links with both their ends, and those that flap or are gone. */
import { element, figure } from "weft/dom.js";
import { count, date } from "weft/format.js";
import { table } from "weft/table.js";

/** @import { Column } from "weft/table.js" */

/** @typedef {{ node: string, port: number | null, peer: string | null, peerPort: number | null }} Place */
/** @typedef {{ place: Place, byType: Record<string, number>, episodes: number, lastMs: number, stuck: boolean }} Link */
/** @typedef {{ place: Place, downs: number, mostInADay: number, lastMs: number }} Flap */

export const opensWithFindings = true;

/** @type {(node: string | null, port: number | null) => string | null} */
const end = (node, port) => (node === null || port === null ? node : `${node}[${port}]`);

/** @type {Column<{ place: Place }>[]} */
const ENDS = [
  { title: "Node[port]", value: ({ place }) => end(place.node, place.port), code: true },
  { title: "Peer[port]", value: ({ place }) => end(place.peer, place.peerPort), code: true },
];

/** @type {Column<{ lastMs: number }>} */
const LAST = { title: "Last (UTC)", value: (row) => row.lastMs, format: date };

/** @type {Column<Flap>[]} */
const FLAPS = [
  ...ENDS,
  { title: "Most in a day", value: (flap) => flap.mostInADay, format: count, bar: true },
  { title: "Downs", value: (flap) => flap.downs, format: count },
  LAST,
];

/**
 * @param {HTMLElement} section
 * @param {{ types: string[], all: number, worst: Link[], flaps: Flap[], lost: Place[] }} data
 */
export function render(section, { types, all, worst, flaps, lost }) {
  if (worst.length > 0) {
    const explanation =
      "Over the whole input, both ends together. A stuck error counter comes first, then link" +
      " faults, discards and congestion." +
      (all > worst.length ? ` weft events --by link lists all ${count(all)}.` : "");
    figure(section, "By link", explanation).append(table(columns(types), worst));
  }
  if (flaps.length > 0) {
    const explanation = "Down three times or more within 24 hours.";
    figure(section, "Flapping links", explanation).append(table(FLAPS, flaps, 5));
  }
  if (lost.length > 0) {
    const explanation = "In an earlier description of the fabric, and not in the latest.";
    const rows = lost.map((place) => ({ place }));
    figure(section, "Lost links", explanation).append(table(ENDS, rows, 5));
  }
}

/**
 * @param {string[]} types
 * @returns {Column<Link>[]}
 */
function columns(types) {
  return [
    ...ENDS,
    {
      title: "Counter",
      value: (link) => (link.stuck ? "stuck" : null),
      content: (link) => element("strong", { className: "alert" }, link.stuck ? "stuck" : ""),
    },
    ...types.map((type) => ({
      title: type,
      value: (/** @type {Link} */ link) => link.byType[type] ?? null,
      format: count,
      bar: true,
    })),
    { title: "Episodes", value: (link) => link.episodes, format: count },
    LAST,
  ];
}
