/** The time range that all charts over time show, in whole bins, and the control that sets it. */
import { element } from "weft/dom.js";

/** @typedef {{ count: number, widthSeconds: number, startMs: number | null }} Bins with a start, times are dates */
/** @typedef {{ fromNs: number, toNs: number }} Span from the run's start; the end is left out */

const DAY_S = 86400;
/** A run that is shorter than this, as most simulated ones are, is timed in milliseconds. */
const SHORT_RUN_S = 0.1;
const SECONDS = { symbol: "s", name: "seconds", perSecond: 1 };
const MILLISECONDS = { symbol: "ms", name: "milliseconds", perSecond: 1000 };

export class TimeRange {
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @type {Span | null} */
  #exact = null;

  /** @param {Bins} bins */
  constructor(bins) {
    this.bins = bins;
    /** The first bin shown. */
    this.first = 0;
    /** The bin after the last one shown. */
    this.end = bins.count;
    /** In which times are shown and typed. */
    this.unit = bins.count * bins.widthSeconds < SHORT_RUN_S ? MILLISECONDS : SECONDS;
  }

  get isWhole() {
    return this.first === 0 && this.end === this.bins.count && this.#exact === null;
  }

  /**
   * A time in the page's unit, without the noise of binary fractions.
   *
   * @param {number} seconds
   */
  inUnit(seconds) {
    return Number((seconds * this.unit.perSecond).toPrecision(10));
  }

  /**
   * The same, with the decimals that tell times apart more finely than the bins do.
   *
   * @param {number} seconds
   */
  fixed(seconds) {
    const decimals = 1 - Math.floor(Math.log10(this.inUnit(this.bins.widthSeconds)));
    return this.inUnit(seconds).toFixed(Math.max(0, decimals));
  }

  /** What sums cover: the chosen phase, or else the shown bins. */
  get span() {
    const [fromNs, toNs] = [this.first, this.end].map((bin) => Math.round(this.startOf(bin) * 1e9));
    return this.#exact ?? { fromNs, toNs };
  }

  /**
   * When a bin starts, in seconds and without the noise of binary fractions.
   *
   * @param {number} bin
   */
  startOf(bin) {
    return Number((bin * this.bins.widthSeconds).toPrecision(10));
  }

  /**
   * The shown bin that holds a moment, or the nearest one.
   *
   * @param {number} seconds
   */
  binAt(seconds) {
    const bin = Math.floor(seconds / this.bins.widthSeconds);
    return Math.max(this.first, Math.min(this.end - 1, bin));
  }

  /**
   * When a bin starts, in UTC and no finer than the bins: "2025-06-17" or "2025-06-17 14:00".
   *
   * @param {number} bin
   */
  dateOf(bin) {
    const { startMs, widthSeconds } = this.bins;
    const text = new Date(Number(startMs) + 1000 * this.startOf(bin)).toISOString();
    const length = widthSeconds % DAY_S === 0 ? 10 : widthSeconds < 60 ? 19 : 16;
    return text.slice(0, length).replace("T", " ");
  }

  /**
   * Such as "1.5 to 2 s". Whole days are named from the first to the last.
   *
   * @param {number} first
   * @param {number} end
   */
  describe(first = this.first, end = first + 1) {
    if (this.bins.startMs !== null) {
      const days = this.bins.widthSeconds / DAY_S;
      const to = this.dateOf(Number.isInteger(days) ? end - 1 / days : end);
      return `${[...new Set([this.dateOf(first), to])].join(" to ")} UTC`;
    }
    const [from, to] = [first, end].map((bin) => this.inUnit(this.startOf(bin)));
    return `${from} to ${to} ${this.unit.symbol}`;
  }

  /**
   * Moves to the nearest edges of bins, keeping at least one bin.
   *
   * @param {number} fromSeconds
   * @param {number} toSeconds
   */
  select(fromSeconds, toSeconds) {
    const { count, widthSeconds } = this.bins;
    const [low, high] = [fromSeconds, toSeconds].sort((a, b) => a - b);
    this.first = Math.max(0, Math.min(count - 1, Math.round(low / widthSeconds)));
    this.end = Math.max(this.first + 1, Math.min(count, Math.round(high / widthSeconds)));
    this.#exact = null;
    this.#listeners.forEach((listener) => listener());
  }

  /**
   * Chooses a span exactly, and shows the bins that it touches.
   *
   * @param {Span} span
   */
  selectExactly(span) {
    const { count, widthSeconds } = this.bins;
    const widthNs = Math.round(widthSeconds * 1e9);
    this.first = Math.min(count - 1, Math.floor(span.fromNs / widthNs));
    this.end = Math.min(count, Math.ceil(span.toNs / widthNs));
    this.#exact = span;
    this.#listeners.forEach((listener) => listener());
  }

  reset() {
    this.select(0, Infinity);
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  get isFollowed() {
    return this.#listeners.length > 0;
  }
}

/**
 * Shows the range, and lets it be typed.
 *
 * @param {TimeRange} range
 */
export function rangeControl(range) {
  const { startMs } = range.bins;
  const dated = startMs !== null;
  const [from, to] = ["From", "To"].map((end) =>
    element(
      "input",
      dated
        ? { type: "text", className: "date", ariaLabel: `${end}, in UTC` }
        : { type: "number", step: "any", min: "0", ariaLabel: `${end}, in ${range.unit.name}` },
    ),
  );
  const read = (/** @type {string} */ text) => {
    // The standard allows a zone only after a time of day.
    const [day, time = "00:00"] = text.trim().split(/[ T]+/);
    return dated
      ? (Date.parse(`${day}T${time}Z`) - startMs) / 1000
      : Number(text) / range.unit.perSecond;
  };
  const write = (/** @type {number} */ bin) =>
    dated ? range.dateOf(bin) : String(range.inUnit(range.startOf(bin)));
  const apply = () => {
    const ends = [from.value ? read(from.value) : 0, to.value ? read(to.value) : Infinity];
    return ends.some(Number.isNaN) ? update() : range.select(ends[0], ends[1]);
  };
  from.addEventListener("change", apply);
  to.addEventListener("change", apply);
  const reset = element("button", { onclick: () => range.reset() }, dated ? "All" : "Whole run");
  const shown = element("div");
  const update = () => {
    from.value = write(range.first);
    to.value = write(range.end);
    reset.disabled = range.isWhole;
    shown.style.marginLeft = `${(100 * range.first) / range.bins.count}%`;
    shown.style.width = `${(100 * (range.end - range.first)) / range.bins.count}%`;
  };
  update();
  range.onChange(update);
  const track = element("div", { className: "track" }, shown);
  const unit = dated ? "UTC" : range.unit.symbol;
  return element("div", { className: "range" }, "Time", track, from, "to", to, unit, reset);
}
