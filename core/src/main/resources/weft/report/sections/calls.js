/** Calls over time: which calls the ranks were in, and which ranks were in calls. */
import { choice, controls, figure, note } from "weft/dom.js";
import { number, percent, seconds, share } from "weft/format.js";
import { seriesColour } from "weft/theme.js";
import { heatHeight, heatOverTime, linesOverTime, timeChart } from "weft/time-chart.js";

/** @import { TimeRange } from "weft/range.js" */
/** @import { Values } from "weft/time-chart.js" */

/**
 * @typedef {object} Calls
 * @property {string} noun "rank" or "process"
 * @property {{ label: string, shares: Values, callsPerSecond: Values }[]} names
 * @property {{ tick: string, label: string, values: Values }[]} groups
 * @property {number} groupSize
 * @property {boolean} hasTotals some calls were recorded as totals only
 */

/**
 * @param {HTMLElement} section
 * @param {Calls} data
 * @param {TimeRange} range
 */
export function render(section, data, range) {
  const totals = data.hasTotals
    ? " Calls that were kept only as totals are spread evenly over the stretch of each total," +
      " and sums over ranks among the ranks."
    : "";
  section.append(
    note(
      "Drag across any chart over time to zoom them all; double-click to see the whole run. " +
        `Each step is ${seconds(range.bins.widthSeconds)}.${totals}`,
    ),
  );
  byName(section, data, range);
  if (data.groups.length > 1) {
    byGroup(section, data, range);
  }
}

/**
 * @param {HTMLElement} section
 * @param {Calls} data
 * @param {TimeRange} range
 */
function byName(section, { names }, range) {
  let showsTime = true;
  const measures = /** @type {[string, boolean][]} */ ([
    ["Share of time", true],
    ["Calls per second", false],
  ]);
  const place = figure(section, "By call", "A call inside another counts once, as the outer one.");
  place.append(
    controls(
      choice("Show", measures, (chosen) => {
        showsTime = chosen;
        redraw();
      }),
    ),
  );
  const redraw = timeChart(place, range, 260, () => {
    const lines = names.map(({ label, shares, callsPerSecond }, index) => ({
      label,
      colour: seriesColour(index),
      values: showsTime ? shares : callsPerSecond,
    }));
    const measure = showsTime
      ? { format: share, tickFormat: percent, name: "Share of time", max: 1 }
      : { format: number, name: "Calls per second" };
    return linesOverTime(range, lines, measure, { stacked: true });
  });
}

/**
 * @param {HTMLElement} section
 * @param {Calls} data
 * @param {TimeRange} range
 */
function byGroup(section, { noun, groupSize, groups }, range) {
  const place = figure(
    section,
    `By ${noun}`,
    `The share of its time that each ${noun} spent in recorded calls. Blank where it was not running.` +
      (groupSize > 1 ? ` Each row is the mean of ${groupSize}.` : ""),
  );
  const measure = { format: share, tickFormat: percent, name: "In recorded calls", max: 1 };
  timeChart(place, range, heatHeight(groups.length), () =>
    heatOverTime(range, groups, noun, measure),
  );
}
