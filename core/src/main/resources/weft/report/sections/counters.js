/** A chart for each signal that moved, and any raw counter on request. */
import { choice, controls, element, figure, note } from "weft/dom.js";
import { bytes, bytesPerSecond, count, number, percent, seconds } from "weft/format.js";
import { table } from "weft/table.js";
import { colour, seriesColour } from "weft/theme.js";
import { heatHeight, heatOverTime, linesOverTime, timeChart } from "weft/time-chart.js";

/** @import { Drawing } from "weft/chart.js" */
/** @import { Format } from "weft/format.js" */
/** @import { TimeRange } from "weft/range.js" */
/** @import { Column } from "weft/table.js" */
/** @import { Values } from "weft/time-chart.js" */

/** @typedef {{ lengths: number[], values: Values }} Steps */
/** @typedef {{ host: string, name: string, steps: Steps }} Device */
/**
 * @typedef {object} Metric
 * @property {string} name
 * @property {string} meaning
 * @property {string} unit
 * @property {number | null} threshold
 * @property {number | null} total
 * @property {number} peak
 * @property {string} peakOn
 * @property {number} deviceCount
 * @property {Device[]} devices highest mean first
 * @property {Steps | null} mean
 */
/**
 * @typedef {object} Counters
 * @property {Metric[]} signals
 * @property {string[]} passed
 * @property {string[]} idleSignals
 * @property {Metric[]} counters
 * @property {number} omittedCounters
 */
/** @typedef {{ host: string | null, heat: boolean, redraws: (() => void)[] }} View */

const MAX_LINES = 7;

/** Of more than MAX_LINES devices, only so many are drawn beside the mean. */
const HIGHEST_LINES = 3;

const LINES_HEIGHT = 180;

/** @type {Record<string, Format>} Units that a label can carry. Others go on the axis. */
const FORMATS = { bytes, "bytes/s": bytesPerSecond, seconds, fraction: percent };

/** @type {Column<Metric>[]} */
const COLUMNS = [
  { title: "Counter", value: (row) => row.name, code: true },
  { title: "Meaning", value: (row) => row.meaning || null },
  {
    title: "Increase",
    value: (row) => row.total,
    format: (total, row) => withUnit(row.unit.replace(/\/s$/, ""))(total),
  },
  { title: "Peak", value: (row) => row.peak, format: (peak, row) => withUnit(row.unit)(peak) },
  { title: "Peak on", value: (row) => row.peakOn },
];

/**
 * @param {HTMLElement} section
 * @param {Counters & { simulated: boolean }} data
 * @param {TimeRange} range
 */
export function render(section, data, range) {
  /** @type {View} */
  const view = { host: null, heat: false, redraws: [] };
  const grid = element("div", { className: "columns aligned", hidden: !data.signals.length });
  section.append(
    note(
      data.simulated
        ? "The simulated ports of adapters and switches; a switch counts as a host here. A tick is a nanosecond, so 1G ticks/s is waiting all the time."
        : "Counters belong to a host or an adapter: they include all that ran there, not only this job.",
    ),
    settings([...data.signals, ...data.counters], view),
    grid,
  );
  const passed = (/** @type {Metric} */ signal) => data.passed.includes(signal.name);
  const isThroughput = (/** @type {Metric} */ signal) => Number(signal.unit === "bytes/s");
  const others = data.signals
    .filter((signal) => !passed(signal))
    .sort((a, b) => isThroughput(b) - isThroughput(a));
  const unpaired = others.length % 2 === 1 ? others.at(-1) : null;
  for (const signal of [...data.signals.filter(passed), ...others]) {
    const place = figure(grid, signal.meaning);
    place.classList.toggle("wide", passed(signal) || signal === unpaired);
    const alert = element("strong", { className: "alert" }, "Past its threshold. ");
    addChart(place, range, view, () => signal, passed(signal) ? alert : null);
  }
  if (data.idleSignals.length > 0) {
    section.append(note(`Zero throughout: ${data.idleSignals.join(", ")}.`));
  }
  if (data.counters.length > 0) {
    addCounters(section, data, range, view);
  }
}

/**
 * @param {Metric[]} metrics
 * @param {View} view
 */
function settings(metrics, view) {
  const hosts = [...new Set(metrics.flatMap(({ devices }) => devices.map(({ host }) => host)))];
  /** @type {[string, string | null][]} */
  const choices = hosts.sort(byName).map((host) => [host, host]);
  /** @type {[string, boolean][]} */
  const styles = [["lines", false]];
  if (metrics.some(({ devices }) => devices.length > 2)) {
    styles.push(["heat maps", true]);
  }
  const apply = (/** @type {Partial<View>} */ change) =>
    Object.assign(view, change).redraws.forEach((redraw) => redraw());
  return controls(
    choice("Host", hosts.length > 1 ? [["all", null], ...choices] : [], (host) => apply({ host })),
    choice("Draw as", styles, (heat) => apply({ heat })),
  );
}

/**
 * Folded away until asked for, unless there is nothing else to see.
 *
 * @param {HTMLElement} section
 * @param {Counters} data
 * @param {TimeRange} range
 * @param {View} view
 */
function addCounters(section, { signals, counters, omittedCounters }, range, view) {
  const title = element("summary", {}, `Raw counters that were not zero (${counters.length})`);
  const details = section.appendChild(element("details", { open: true }, title));
  let chosen = counters[0];
  const place = figure(details, "Over time");
  const names = counters.map((each) => /** @type {[string, Metric]} */ ([each.name, each]));
  place.append(
    controls(
      choice("Counter", names, (counter) => {
        chosen = counter;
        redraw();
      }),
    ),
  );
  const redraw = addChart(place, range, view, () => chosen, null);
  const omitted = omittedCounters ? ` ${count(omittedCounters)} more are left out.` : "";
  const explanation = `On all devices. weft counters lists each device.${omitted}`;
  figure(details, "Over the whole run", explanation).append(table(COLUMNS, counters));
  details.open = signals.length === 0;
  details.addEventListener("toggle", redraw);
}

/**
 * @param {HTMLElement} place
 * @param {TimeRange} range
 * @param {View} view
 * @param {() => Metric} current
 * @param {HTMLElement | null} alert
 */
function addChart(place, range, view, current, alert) {
  const caption = note("");
  place.querySelector("figcaption")?.append(caption);
  const height = () =>
    view.heat ? heatHeight(Math.max(1, shownDevices(current(), view).length)) : LINES_HEIGHT;
  const redraw = timeChart(place, range, height, () => {
    const metric = current();
    const devices = shownDevices(metric, view);
    const name = element("code", {}, metric.name);
    caption.replaceChildren(alert ?? "", name, extent(metric, devices.length, view));
    return view.heat ? heat(metric, devices, range) : lines(metric, devices, view, range);
  });
  view.redraws.push(redraw);
  return redraw;
}

/**
 * In order of name, unless they were picked for being highest.
 *
 * @param {Metric} metric
 * @param {View} view
 */
function shownDevices(metric, { host, heat }) {
  const devices = metric.devices.filter((device) => host === null || device.host === host);
  return devices.length > MAX_LINES && !heat
    ? devices.slice(0, HIGHEST_LINES)
    : devices.sort((a, b) => byName(label(a), label(b)));
}

/**
 * Says which devices a chart shows, if not all.
 *
 * @param {Metric} metric
 * @param {number} shown
 * @param {View} view
 */
function extent({ devices, deviceCount }, shown, { host }) {
  const all = `${count(deviceCount)} devices`;
  if (host === null) {
    return shown < deviceCount ? `, the ${shown} highest of ${all}` : "";
  }
  const there = devices.filter((device) => device.host === host).length;
  const where = shown < there ? `, the ${shown} highest on ${host}` : ` on ${host}`;
  return devices.length < deviceCount
    ? `${where}; the page keeps only the ${devices.length} highest of ${all}`
    : where;
}

/**
 * @param {Metric} metric
 * @param {Device[]} devices
 * @param {View} view
 * @param {TimeRange} range
 * @returns {Drawing}
 */
function lines(metric, devices, view, range) {
  const drawn = devices.map((device, index) => ({
    label: view.host === null ? label(device) : device.name,
    colour: seriesColour(index),
    values: expand(device.steps),
  }));
  if (metric.mean && devices.length < metric.deviceCount) {
    drawn.push({ label: "mean of all", colour: colour("text"), values: expand(metric.mean) });
  }
  const name = metric.unit in FORMATS ? "" : metric.unit;
  const max = metric.unit === "fraction" ? 1 : undefined;
  const measure = { format: withUnit(metric.unit), tickFormat: tickFormat(metric), name, max };
  return linesOverTime(range, drawn, measure, { threshold: metric.threshold || null });
}

/**
 * @param {Metric} metric
 * @param {Device[]} devices
 * @param {TimeRange} range
 * @returns {Drawing}
 */
function heat(metric, devices, range) {
  const rows = devices.map((device) => {
    const tick = devices.length > MAX_LINES ? device.host : label(device);
    return { tick, label: label(device), values: expand(device.steps) };
  });
  const max = Math.max(0, ...devices.map(({ steps }) => Math.max(...steps.values.map(Number))));
  return heatOverTime(range, rows, "", { format: withUnit(metric.unit), name: metric.name, max });
}

/** @param {Steps} steps */
function expand({ lengths, values }) {
  return lengths.flatMap((length, step) => Array.from({ length }, () => values[step]));
}

/**
 * @param {string} unit
 * @returns {Format}
 */
function withUnit(unit) {
  return FORMATS[unit] ?? ((value) => `${number(value)} ${unit}`.replace(" count", ""));
}

/** @param {Metric} metric */
function tickFormat({ unit }) {
  return FORMATS[unit] ?? number;
}

/** @param {Device} device */
function label({ host, name }) {
  return name.startsWith(`${host}:`) ? name : `${host} ${name}`;
}

/**
 * @param {string} a
 * @param {string} b
 */
function byName(a, b) {
  return a.localeCompare(b, "en", { numeric: true });
}
