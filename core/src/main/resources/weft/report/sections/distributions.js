/** Messages by size and gap, and packets by opcode, lane and service level. */
import { chart, labelAxis, legendOf, valueAxis } from "weft/chart.js";
import { element, figure, note } from "weft/dom.js";
import { bytes, count, counted, nanoseconds, percent, share } from "weft/format.js";
import { touchedSlices } from "weft/slices.js";
import { table } from "weft/table.js";
import { seriesColour } from "weft/theme.js";

/** @import { Drawing } from "weft/chart.js" */
/** @import { Format } from "weft/format.js" */
/** @import { TimeRange } from "weft/range.js" */

/**
 * @template Value
 * @typedef {{ value: Value, count: number, bytes: number }} Bucket
 */
/**
 * @template Value
 * @typedef {{ whole: Bucket<Value>[], cells: number[], slicesNs: number[] }} Histogram
 */
/**
 * @typedef {object} Distributions
 * @property {Histogram<number>} sizes
 * @property {Bucket<number>[]} commonSizes
 * @property {Histogram<number>} gapsNs
 * @property {{ meanSized: number, untimed: number }} doubts
 * @property {Histogram<string>} opcodes
 * @property {Histogram<number>} lanes
 * @property {Histogram<number>} serviceLevels
 */
/** @typedef {{ name: string, format: Format, next: (least: number) => number }} Classes */

const NUMBERS_PER_CELL = 4;
const FIRST_ROWS = 6;

/** @type {Classes} */
const SIZES = { name: "Size, at least", format: bytes, next: (least) => Math.max(1, 2 * least) };

/** @type {Classes} */
const GAPS = {
  name: "Gap, at least",
  format: nanoseconds,
  next: (least) => least * (String(least).startsWith("2") ? 2.5 : 2),
};

/**
 * @param {HTMLElement} section
 * @param {Distributions} data
 * @param {TimeRange} range
 */
export function render(section, { sizes, commonSizes, gapsNs, doubts, ...packets }, range) {
  const charts = section.appendChild(element("div", { className: "columns aligned" }));
  const columns = section.appendChild(element("div", { className: "columns" }));
  if (sizes.whole.length > 0) {
    const means = ` ${count(doubts.meanSized)} were kept as totals, and have their mean size.`;
    addBars(figure(charts, "Message sizes"), sizes, SIZES, range, (buckets, when) => {
      return `${counted(total(buckets, "count"), "message")} ${when}.${doubts.meanSized ? means : ""}`;
    });
  }
  if (gapsNs.whole.some((gap) => gap.value > 0)) {
    const gaps = figure(charts, "Gaps between a sender's messages");
    addBars(gaps, gapsNs, GAPS, range, (buckets, when) => gapNote(buckets, when, doubts.untimed));
  }
  if (commonSizes.length > 0) {
    const rows = commonSizes.map((size) => ({ ...size, value: `${count(size.value)} B` }));
    figure(columns, "Commonest sizes", "Over the whole run.").append(
      bucketTable("Size", "Messages", rows, total(sizes.whole, "count")),
    );
  }
  addPackets(columns, "Opcode", packets.opcodes, range);
  addPackets(columns, "Lane", packets.lanes, range);
  addPackets(columns, "Service level", packets.serviceLevels, range);
}

/**
 * @template Value
 * @param {Histogram<Value>} histogram
 * @param {TimeRange} range
 */
function within({ whole, cells, slicesNs }, range) {
  const { includes, when } = touchedSlices(slicesNs, range);
  if (range.isWhole) {
    return { buckets: whole, when };
  }
  const buckets = whole.map(({ value }) => ({ value, count: 0, bytes: 0 }));
  for (let at = 0; at < cells.length; at += NUMBERS_PER_CELL) {
    const [slice, index, more, size] = cells.slice(at, at + NUMBERS_PER_CELL);
    if (includes(slice)) {
      buckets[index].count += more;
      buckets[index].bytes += size;
    }
  }
  return { buckets, when };
}

/**
 * @param {Bucket<unknown>[]} buckets
 * @param {"count" | "bytes"} amount
 */
function total(buckets, amount) {
  return buckets.reduce((sum, bucket) => sum + bucket[amount], 0);
}

/**
 * @param {Bucket<number>[]} buckets
 * @param {string} when
 * @param {number} untimed
 */
function gapNote(buckets, when, untimed) {
  const none = buckets.find((gap) => gap.value === 0)?.count ?? 0;
  return [
    `${counted(total(buckets, "count") - none, "gap")} ${when}.`,
    none > 0 && `${count(none)} more are zero, as within a collective.`,
    untimed > 0 && `${count(untimed)} in the run have no time of their own.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {HTMLElement} place
 * @param {Histogram<number>} histogram
 * @param {Classes} classes
 * @param {TimeRange} range
 * @param {(buckets: Bucket<number>[], when: string) => string} explain
 */
function addBars(place, histogram, classes, range, explain) {
  const explanation = note("");
  place.firstElementChild?.append(explanation);
  const { redraw } = chart(place, 210, () => {
    const { buckets, when } = within(histogram, range);
    explanation.textContent = explain(buckets, when);
    return classes === SIZES
      ? bars(buckets, classes, ["count", "bytes"])
      : bars(
          buckets.filter((gap) => gap.value > 0),
          classes,
          ["count"],
        );
  });
  range.onChange(redraw);
  redraw();
}

/**
 * Empty classes keep their place, so that the axis is logarithmic.
 *
 * @param {Bucket<number>[]} buckets in rising order
 * @param {Classes} classes
 * @param {("count" | "bytes")[]} amounts
 * @returns {Drawing}
 */
function bars(buckets, { name, format, next }, amounts) {
  /** @type {Bucket<number>[]} */
  const all = [];
  for (let value = buckets[0].value; value <= (buckets.at(-1)?.value ?? 0); value = next(value)) {
    all.push(buckets.find((bucket) => bucket.value === value) ?? { value, count: 0, bytes: 0 });
  }
  const series = amounts.map((amount, index) => ({
    label: amount === "count" ? "of the messages" : "of the bytes",
    colour: seriesColour(index),
    shares: all.map((bucket) => bucket[amount] / (total(all, amount) || 1)),
  }));
  const nearlyAll = series.some(({ shares }) => Math.max(...shares) > 0.75);
  const ticks = all.map((bucket) => format(bucket.value));
  return {
    option: {
      xAxis: labelAxis(ticks, name, "x"),
      yAxis: {
        ...valueAxis(percent),
        splitNumber: 4,
        ...(nearlyAll && { max: 1, interval: 0.25 }),
      },
      series: series.map(({ colour, shares }) => {
        return {
          type: "bar",
          silent: true,
          color: colour,
          data: shares,
          barGap: 0,
          barMaxWidth: 40,
        };
      }),
    },
    legend: legendOf(series.map(({ label, colour }) => ({ label: `share ${label}`, colour }))),
    describe: (index) => {
      const bucket = all[index];
      if (!bucket) {
        return null;
      }
      const upper = bucket.value > 1 ? ` to under ${format(next(bucket.value))}` : "";
      const rows = [
        { label: "Messages", value: count(bucket.count) },
        { label: "Bytes", value: bytes(bucket.bytes) },
      ];
      return { title: ticks[index] + upper, rows };
    },
  };
}

/**
 * One lane or service level needs no table.
 *
 * @param {HTMLElement} parent
 * @param {string} title
 * @param {Histogram<string | number>} histogram
 * @param {TimeRange} range
 */
function addPackets(parent, title, histogram, range) {
  if (histogram.whole.length === 0 || (title !== "Opcode" && histogram.whole.length === 1)) {
    return;
  }
  const place = figure(parent, `Packets by ${title.toLowerCase()}`).appendChild(element("div"));
  const redraw = () => {
    const { buckets, when } = within(histogram, range);
    const packets = total(buckets, "count");
    const rows = buckets.filter((bucket) => bucket.count > 0).sort((a, b) => b.count - a.count);
    place.replaceChildren(
      note(`${counted(packets, "packet")} ${when}, with their bytes on the wire.`),
      bucketTable(title, "Packets", rows, packets),
    );
  };
  range.onChange(redraw);
  redraw();
}

/**
 * @param {string} title
 * @param {string} things what is counted
 * @param {Bucket<string | number>[]} buckets
 * @param {number} all
 */
function bucketTable(title, things, buckets, all) {
  return table(
    [
      { title, value: (bucket) => bucket.value },
      { title: "Share", value: (bucket) => bucket.count / all, format: share, bar: true },
      { title: things, value: (bucket) => bucket.count, format: count },
      { title: "Bytes", value: (bucket) => bucket.bytes, format: bytes },
    ],
    buckets,
    FIRST_ROWS,
  );
}
