/** A bar for each rank, or group of ranks, that stacks the parts of its time. */
import { chart, labelAxis, legendOf, valueAxis } from "weft/chart.js";
import { nanoseconds, share } from "weft/format.js";
import { colour } from "weft/theme.js";

/** @import { SeriesOption } from "echarts" */
/** @import { Drawing } from "weft/chart.js" */
/** @import { Tip } from "weft/tooltip.js" */

/** @typedef {{ tick: string, label: string, mean: Record<string, number>, least: string, leastNs: number }} Bar */
/** @typedef {{ key: string, label: string, colour: string }} Part */
/** @typedef {{ bars: Bar[], noun: string, groupSize: number }} Bars */

/** Up to this many bars lie, one under the other. More stand side by side. */
const MAX_LYING = 12;

/** More bars than this are drawn as one area, since their edges would make stripes. */
const MAX_APART = 128;

const LINE = /** @type {const} */ ({ type: "line", symbol: "none" });

/**
 * Where ranks share a bar, a line marks the one with the least of the first part.
 *
 * @param {HTMLElement} place a figure
 * @param {Bars} data
 * @param {() => Part[]} parts in the current theme's colours
 */
export function rankBars(place, data, parts) {
  const height = data.bars.length > MAX_LYING ? 260 : 56 + 26 * data.bars.length;
  chart(place, height, () => drawBars(data, parts())).redraw();
}

/**
 * @param {Bars} data
 * @param {Part[]} allParts
 * @returns {Drawing}
 */
function drawBars({ bars, noun, groupSize }, allParts) {
  const parts = allParts.filter(({ key }) => bars.some((bar) => bar.mean[key] > 0));
  /** @type {SeriesOption[]} */
  const series = parts.map((part) => ({
    ...(bars.length > MAX_APART
      ? { ...LINE, areaStyle: { opacity: 1 }, lineStyle: { width: 0 } }
      : { type: "bar", barCategoryGap: "25%" }),
    stack: "time",
    silent: true,
    color: part.colour,
    data: bars.map((bar) => bar.mean[part.key]),
  }));
  const legend = legendOf(parts);
  const showsLeast = groupSize > 1 && parts[0] === allParts[0];
  if (showsLeast) {
    const data = bars.map((bar) => bar.leastNs);
    const color = colour("text");
    series.push({ ...LINE, silent: true, color, data });
    const label = `least ${parts[0].label} time of a ${noun} in the bar`;
    legend.push(...legendOf([{ label, colour: color }]));
  }
  const ticks = bars.map((bar) => bar.tick);
  const lying = bars.length <= MAX_LYING;
  const time = valueAxis(nanoseconds, "Time");
  const axes = lying
    ? { xAxis: { ...time, nameGap: 26 }, yAxis: labelAxis(ticks, noun, "y") }
    : { xAxis: labelAxis(ticks, noun, "x"), yAxis: time };
  return {
    option: { ...axes, series },
    legend,
    describe: (x, y) => describeBar(bars[lying ? y : x], parts, showsLeast),
  };
}

/**
 * @param {Bar | undefined} bar
 * @param {Part[]} parts
 * @param {boolean} showsLeast
 * @returns {Tip | null}
 */
function describeBar(bar, parts, showsLeast) {
  if (!bar) {
    return null;
  }
  const total = parts.reduce((sum, part) => sum + bar.mean[part.key], 0) || 1;
  const rows = parts.map(({ key, label, colour }) => ({
    label,
    colour,
    value: `${nanoseconds(bar.mean[key])}, ${share(bar.mean[key] / total)}`,
  }));
  const least = {
    label: `least ${parts[0]?.label}: ${bar.least}`,
    value: nanoseconds(bar.leastNs),
  };
  return { title: bar.label, rows: showsLeast ? [...rows, least] : rows };
}
