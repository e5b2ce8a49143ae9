/** Writes quantities as the command line does: three significant digits and a fitting unit. */

/** @typedef {(value: number) => string} Format */

/**
 * @param {number} value
 * @param {number} step
 * @param {string[]} units
 */
function scaled(value, step, units) {
  let unit = 0;
  while (Math.abs(value) >= step - 0.5 && unit < units.length - 1) {
    value /= step;
    unit++;
  }
  return (Math.abs(value) >= 100 ? count(value) : Number(value.toPrecision(3))) + units[unit];
}

/** @type {Format} */
export const seconds = (value) =>
  value === 0 ? "0 s" : scaled(value * 1e9, 1000, [" ns", " µs", " ms", " s"]);

/** @type {Format} As seconds, and on into minutes, hours and days. */
export const duration = (value) => {
  if (value < 120) {
    return seconds(value);
  }
  return value < 48 * 3600
    ? scaled(value / 60, 60, [" min", " h"])
    : scaled(value / 86400, 1, [" days"]);
};

/** @type {Format} Of milliseconds since the epoch, in UTC and to the minute. */
export const date = (value) => new Date(value).toISOString().slice(0, 16).replace("T", " ");

/** @type {Format} */
export const bytes = (value) => scaled(value, 1024, [" B", " KiB", " MiB", " GiB", " TiB", " PiB"]);

/** @type {Format} */
export const bytesPerSecond = (value) =>
  scaled(value, 1000, [" B/s", " kB/s", " MB/s", " GB/s", " TB/s"]);

/** @type {Format} */
export const number = (value) => scaled(value, 1000, ["", "k", "M", "G", "T", "P"]);

/** @type {Format} */
export const count = (value) => Math.round(value).toLocaleString("en-US");

/** @type {(value: number, noun: string) => string} */
export const counted = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @type {Format} */
export const share = (fraction) =>
  fraction > 0 && fraction < 0.0005 ? "<0.1%" : `${(100 * fraction).toFixed(1)}%`;

/** @type {Format} A share with no idle decimals, for an axis. */
export const percent = (fraction) => `${Number((100 * fraction).toPrecision(3))}%`;

/** @type {Format} */
export const nanoseconds = (value) => seconds(value / 1e9);

/** @type {Format} A ratio. JSON gives one that is not finite as text. */
export const times = (value) => (Number.isFinite(value) ? `${number(value)}×` : "–");
