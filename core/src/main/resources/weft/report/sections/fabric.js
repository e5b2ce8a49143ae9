/** The fabric, with its faults, the load on its links and its congestion tree. */
import { chart, legendOf } from "weft/chart.js";
import { caption, choice, controls, element, figure, note } from "weft/dom.js";
import { FabricMap } from "weft/fabric-map.js";
import { congestionTree } from "weft/fabric-tree.js";
import { bytes, count, counted, share } from "weft/format.js";
import { heatLegend } from "weft/heat.js";
import { touchedSlices } from "weft/slices.js";
import { table } from "weft/table.js";
import { colour, heatColours, seriesColour } from "weft/theme.js";

/** @import { Wiring } from "weft/fabric-map.js" */
/** @import { Slice } from "weft/fabric-tree.js" */
/** @import { Format } from "weft/format.js" */
/** @import { TimeRange } from "weft/range.js" */

/** @typedef {{ kind: string, node: number, peer: number, place: string }} Fault */
/** @typedef {Omit<Slice, "busy" | "waiting" | "hops"> & Record<"busy" | "waiting" | "hops", string>} Packed */
/** @typedef {{ name: string, values: number[], format: Format }} Measure */
/** @typedef {(from: number, to: number) => boolean} Filter takes the levels of a link's ends */

const MAX_ROWS = 100;
const MAX_TIP_ROWS = 6;
const FAULTS = ["missing", "narrow", "slow"];

/** @type {[string, Filter][]} */
const FILTERS = [
  ["all", () => true],
  ["between switches", (from, to) => from > 0 && to > 0],
  ["going up", (from, to) => to > from],
  ["going down", (from, to) => to < from],
];

/**
 * @param {HTMLElement} section
 * @param {Wiring & { faults: Fault[], routes: number[] | null, bytes: number[] | null,
 *   congestion: { slices: Packed[] } | null }} data
 * @param {TimeRange} range
 */
export function render(section, data, range) {
  if (data.dots.length === 0) {
    section.append(note("Only a fabric of 1 to 50,000 cables is drawn."));
    return;
  }
  const map = new FabricMap(data);
  const slices = data.congestion?.slices.map(unpack) ?? [];
  const touched = () =>
    touchedSlices(
      slices.map((slice) => slice.startNs),
      range,
    );
  const shown = () => {
    const { includes } = touched();
    return slices.filter((_, i) => includes(i));
  };
  if (data.faults.length) {
    faultFigure(section, map, data.faults);
  }
  /** @type {Measure[]} */
  const fixed = [
    ...(data.bytes ? [{ name: "Bytes", values: data.bytes, format: bytes }] : []),
    ...(data.routes ? [{ name: "Routes", values: data.routes, format: count }] : []),
  ];
  if (slices.length === 0) {
    const none = [{ name: "Links", values: data.nodes.map(() => 1), format: count }];
    const text = "Routes are the ordered pairs of adapter ports that use a link.";
    const explain = () => (fixed.length ? text : "");
    loadFigure(section, map, () => (fixed.length ? fixed : none), explain, !data.bytes)();
    return;
  }
  const measures = () => [
    { name: "Utilisation", values: mean(shown(), "busy"), format: share },
    { name: "Waiting for credit", values: mean(shown(), "waiting"), format: share },
  ];
  const updates = [loadFigure(section, map, measures, () => `Simulated, ${touched().when}.`)];
  if (slices.some((slice) => slice.weight > 0)) {
    updates.push(congestionTree(section, map, shown));
  }
  updates.forEach((update) => (update(), range.onChange(update)));
}

/** @type {(slice: Packed) => Slice} */
function unpack(slice) {
  const [busy, waiting, hops] = [slice.busy, slice.waiting, slice.hops].map((text) =>
    Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)),
  );
  return { ...slice, busy, waiting, hops };
}

/**
 * @param {Slice[]} slices
 * @param {"busy" | "waiting"} key
 */
function mean(slices, key) {
  const sum = (/** @type {(slice: Slice) => number} */ of) =>
    slices.reduce((total, slice) => total + of(slice) * (slice.endNs - slice.startNs), 0);
  const whole = sum(() => 100);
  return Array.from(slices[0][key], (_, channel) => sum((slice) => slice[key][channel]) / whole);
}

/**
 * @param {HTMLElement} section
 * @param {FabricMap} map
 * @param {() => Measure[]} read
 * @param {() => string} explain
 * @param {boolean} inner starts with the links between switches, as those of hosts are all alike
 */
function loadFigure(section, map, read, explain, inner = false) {
  const filters = inner && map.levels > 1 ? [FILTERS[1], FILTERS[0], ...FILTERS.slice(2)] : FILTERS;
  let [measures, chosen, filter] = [read(), 0, filters[0][1]];
  const passes = (/** @type {number} */ channel) => {
    const [from, to] = map.levelsOf(channel);
    return filter(from, to);
  };
  const place = figure(section, "Links");
  const listing = element("div");
  const update = () => {
    measures = read();
    const { name, values } = measures[chosen];
    const shared = map.wiring.dots.some((dot) => dot.nodes.length > 1);
    const dots = shared ? "Nodes of a crowded row share dots, by leaf or pod." : "";
    const text = `${explain()} ${dots} A line shows the highest of its one-way links. Point at it for their names.`;
    caption(place, `${name} by link`, text);
    redraw();
    const top = [...values.keys()].filter(passes).sort((a, b) => values[b] - values[a]);
    const columns = measures.map((measure) => ({
      title: measure.name,
      value: (/** @type {number} */ channel) => measure.values[channel],
      format: measure.format,
      bar: measure === measures[chosen],
    }));
    const link = { title: "Link", value: map.name.bind(map), code: true };
    listing.replaceChildren(table([link, ...columns], top.slice(0, MAX_ROWS), 5));
  };
  place.append(
    controls(
      choice(
        "Show",
        measures.map(({ name }, i) => [name, i]),
        (i) => ((chosen = i), update()),
      ),
      choice("Links", filters, (value) => ((filter = value), update())),
    ),
  );
  const { redraw } = chart(place, map.height, () => drawLoad(map, measures[chosen], passes));
  place.append(listing);
  return update;
}

/**
 * @param {FabricMap} map
 * @param {Measure} measure
 * @param {(channel: number) => boolean} passes
 */
function drawLoad(map, { name, values, format }, passes) {
  const greatest = values.reduce((most, v, c) => (passes(c) ? Math.max(most, v) : most), 0);
  const [stops, idle] = [heatColours(), colour("line")];
  const widest = map.bundles.length > 600 ? 1.6 : 2.6;
  const strokes = map.bundles
    .map(({ ends, channels }) => {
      const own = channels.filter(passes).sort((a, b) => values[b] - values[a]);
      const level = own.length && greatest ? values[own[0]] / greatest : 0;
      const tip = () => ({
        title: `${name}, ${counted(own.length, "link")}`,
        rows: own
          .slice(0, MAX_TIP_ROWS)
          .map((channel) => ({ label: map.name(channel), value: format(values[channel]) })),
      });
      const shade = level > 0 ? echarts.color.lerp(level, stops) : idle;
      const width = 0.9 + (widest - 0.9) * level ** 2;
      return { level, ends, colour: shade, width, tip: own.length ? tip : undefined };
    })
    .sort((a, b) => a.level - b.level);
  return map.draw(strokes, heatLegend(0, greatest, format));
}

/**
 * @param {HTMLElement} section
 * @param {FabricMap} map
 * @param {Fault[]} faults
 */
function faultFigure(section, map, faults) {
  const place = figure(section, "Faulty links", "Judged against the other links of their sort.");
  const colourOf = (/** @type {string} */ kind) => seriesColour([5, 0, 1][FAULTS.indexOf(kind)]);
  chart(place, map.height, () => {
    const idle = colour("line");
    const sound = map.bundles.map(({ ends }) => ({ ends, colour: idle, width: 0.7 }));
    const faulty = faults.map(({ kind, node, peer, place: where }) => ({
      ends: map.ends(node, peer),
      colour: colourOf(kind),
      width: 2.5,
      dashed: kind === "missing",
      tip: () => ({ title: where, rows: [{ label: "Fault", value: kind }] }),
    }));
    const kinds = FAULTS.filter((kind) => faults.some((fault) => fault.kind === kind));
    const legend = legendOf(kinds.map((label) => ({ label, colour: colourOf(label) })));
    return map.draw([...sound, ...faulty.reverse()], legend);
  }).redraw();
  const columns = [
    { title: "Fault", value: (/** @type {Fault} */ fault) => fault.kind },
    { title: "Where", value: (/** @type {Fault} */ fault) => fault.place, code: true },
  ];
  place.append(table(columns, faults, 5));
}
