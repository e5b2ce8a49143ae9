/** Scaling: one call path's model, several compared, and the table to choose them from. */
import { chart } from "weft/chart.js";
import { caption, choice, controls, element, figure, note } from "weft/dom.js";
import { drawModels } from "weft/model-chart.js";
import { ranking } from "weft/model-table.js";
import { seriesColour } from "weft/theme.js";

/** @import { Axis, Curve } from "weft/model-chart.js" */

/**
 * @typedef {object} Line
 * @property {string} callpath
 * @property {number | null} rank null for a total
 * @property {string} reduce
 * @property {string} formula
 * @property {string | null} doubt
 * @property {string | null} openGrowth why the interval reaches far above a formula that fits
 * @property {boolean} growsFaster
 * @property {{ value: number, low: number, high: number }} cost at the target
 * @property {(Curve | null)[][]} curves by axis, then by cut
 */
/** @typedef {{ name: string, count: number, lines: Line[] }} Metric */
/** @typedef {{ target: string, severalJobs: boolean, axes: Axis[], metrics: Metric[] }} Scaling */

/**
 * @typedef {object} State
 * @property {Metric} metric
 * @property {Line} shown
 * @property {(Line | null)[]} compared by colour, which stays a line's own while others change
 * @property {number} axis
 * @property {number} cut
 * @property {[x: boolean, y: boolean]} logarithmic
 */

/** As many as there are colours. */
const MAX_COMPARED = 7;
const FIRST_COMPARED = 5;
const HEIGHT = 340;

/** @type {[string, [boolean, boolean]][]} */
const SCALES = [
  ["Logarithmic", [true, true]],
  ["Linear values", [true, false]],
  ["Linear", [false, false]],
];

/** @type {Record<string, string>} */
const REDUCTIONS = { mean: "Mean over ranks", max: "Maximum over ranks", sum: "Sum over ranks" };

/**
 * @param {HTMLElement} section
 * @param {Scaling} data
 */
export function render(section, data) {
  /** @type {State} */
  const state = { ...opening(data.metrics[0]), axis: 0, cut: 0, logarithmic: SCALES[0][1] };
  const charts = element("div", { className: "columns aligned" });
  section.append(
    note(
      "Dots are measured means, with the range of the repetitions. Lines are predictions, dashed where " +
        "no formula fits well, and bands are their 90% intervals. A dashed line follows the trend " +
        "of the last points, so it can depart from the printed formula." +
        (data.severalJobs
          ? " For one job's calls, traffic and files, report on that job alone."
          : ""),
    ),
    viewControls(data, state, (metricChanged) => {
      redraw();
      if (metricChanged) {
        refill();
      }
    }),
    charts,
  );
  const drawers = [oneModel(charts, data, state)];
  if (data.metrics.some(({ lines }) => lines.length > 1)) {
    drawers.push(comparison(charts, data, state));
  }
  const redraw = () => drawers.forEach((draw) => draw());
  const refill = ranking(section, data, state, redraw);
  redraw();
  refill();
}

/**
 * The costliest call path that grows faster is shown, or else the costliest.
 *
 * @param {Metric} metric
 * @param {string} [callpath] to stay on, if the metric has it
 */
function opening(metric, callpath) {
  const { lines } = metric;
  const shown =
    lines.find((line) => line.callpath === callpath) ??
    lines.slice(0, FIRST_COMPARED).find((line) => line.growsFaster) ??
    lines.find((line) => line.rank === 1) ??
    lines[0];
  const compared = Array.from({ length: MAX_COMPARED }, (_, i) =>
    i < FIRST_COMPARED ? (lines[i] ?? null) : null,
  );
  return { metric, shown, compared };
}

/**
 * @param {Scaling} data
 * @param {State} state
 * @param {(metricChanged: boolean) => void} changed
 */
function viewControls({ axes, metrics }, state, changed) {
  const update = (/** @type {Partial<State>} */ change) => {
    Object.assign(state, change);
    changed("metric" in change);
  };
  const cutChoice = () =>
    choice(
      "At",
      axes[state.axis].cuts.map(({ label }, index) => [label, index]),
      (cut) => update({ cut }),
    );
  let cuts = cutChoice();
  return controls(
    choice(
      "Metric",
      metrics.map((metric) => [metric.name || "values", metric]),
      (metric) => update(opening(metric, state.shown.callpath)),
    ),
    choice(
      "Parameter",
      axes.map(({ name }, index) => [name, index]),
      (axis) => {
        update({ axis, cut: 0 });
        cuts.replaceWith((cuts = cutChoice()));
      },
    ),
    cuts,
    choice("Axes", SCALES, (logarithmic) => update({ logarithmic })),
  );
}

/**
 * @param {Scaling} data
 * @param {State} state
 * @param {(Line | null)[]} lines
 * @param {(line: Line) => string} labelOf
 */
function drawing(data, { metric, axis, cut, logarithmic: [logX, logY] }, lines, labelOf) {
  const plotted = lines.flatMap((line, index) => {
    const curve = line?.curves[axis][cut];
    return line && curve
      ? [{ label: labelOf(line), colour: seriesColour(index), doubted: !!line.doubt, curve }]
      : [];
  });
  const along = data.axes[axis];
  const view = { metric: metric.name, axis: along, cut: along.cuts[cut], logX, logY };
  return drawModels(plotted, view);
}

/**
 * @param {HTMLElement} parent
 * @param {Scaling} data
 * @param {State} state
 */
function oneModel(parent, data, state) {
  const place = figure(parent, "Model", " ");
  const { redraw } = chart(place, HEIGHT, () =>
    drawing(data, state, [state.shown], (line) => `Likeliest formula: ${line.formula}`),
  );
  return () => {
    const { callpath, reduce, doubt, curves } = state.shown;
    const remarks = [
      REDUCTIONS[reduce] && `${REDUCTIONS[reduce]}.`,
      doubt && `No formula fits well: ${doubt}.`,
      !curves[state.axis][state.cut] && `It has no parameter ${data.axes[state.axis].name}.`,
    ];
    caption(place, withMetric(callpath, state), remarks.filter(Boolean).join(" "));
    redraw();
  };
}

/**
 * @param {HTMLElement} parent
 * @param {Scaling} data
 * @param {State} state
 */
function comparison(parent, data, state) {
  const place = figure(parent, "Call paths compared", " ");
  const { redraw } = chart(place, HEIGHT, () =>
    drawing(data, state, state.compared, (line) => line.callpath),
  );
  return () => {
    const hint = `Tick up to ${MAX_COMPARED} in the table.`;
    caption(place, withMetric("Call paths compared", state), hint);
    redraw();
  };
}

/**
 * @param {string} title
 * @param {State} state
 */
function withMetric(title, { metric }) {
  return metric.name ? `${title} (${metric.name})` : title;
}
