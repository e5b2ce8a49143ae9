/**
 * Linear and logarithmic axes. Values are mapped before ECharts sees them, since its own
 * logarithmic axis cannot draw a band or leave out a zero.
 */
import { valueAxis } from "weft/chart.js";

/** @import { Format } from "weft/format.js" */

const MAX_TICKS = 10;

/**
 * @typedef {object} Scale
 * @property {(value: number) => number} place NaN for what a logarithmic axis cannot show
 * @property {(value: number) => number} clamped as `place`, but never far outside the axis
 * @property {(place: number) => number} valueAt
 * @property {ReturnType<typeof valueAxis> & { min: number, max: number, interval: number }} axis
 */

/**
 * @param {number[]} values that must be in view
 * @param {number | null} base of the logarithm; null for a linear axis
 * @param {Format} format
 * @param {string} [name]
 * @returns {Scale}
 */
export function scale(values, base, format, name) {
  /** @type {Scale["place"]} */
  const place = (value) => (!base ? value : value > 0 ? Math.log2(value) / Math.log2(base) : NaN);
  /** @type {Scale["valueAt"]} */
  const valueAt = (at) => (base ? Number((base ** at).toPrecision(15)) : at);
  const places = values.map(place).filter(Number.isFinite);
  const low = Math.min(...places, ...(base && places.length ? [] : [0]));
  const high = Math.max(...places, low);
  const interval = base ? Math.ceil((high - low) / MAX_TICKS) || 1 : roundStep(high - low);
  // The slack keeps rounding errors from adding a tick.
  const [first, last] = [Math.floor(low / interval + 1e-9), Math.ceil(high / interval - 1e-9)];
  const flat = first >= last;
  const min = interval * (flat && base ? first - 1 : first);
  const max = interval * (flat ? first + 1 : last);
  const span = max - min;
  return {
    place,
    valueAt,
    clamped: (value) => {
      const at = place(value);
      return Number.isNaN(at) ? min - span : Math.max(min - span, Math.min(max + span, at));
    },
    axis: { ...valueAxis((at) => format(valueAt(at)), name), min, max, interval },
  };
}

/** @param {number} span */
function roundStep(span) {
  const rough = span / 6 || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((step) => step * power >= rough) ?? 10);
}
