/** What cost each job its time: the causes that lead the page, and the times that they rest on. */
import { baselineTables } from "weft/baseline.js";
import { element, figure, note } from "weft/dom.js";
import { nanoseconds, share } from "weft/format.js";
import { rankBars } from "weft/rank-bars.js";
import { table } from "weft/table.js";
import { colour, seriesColour } from "weft/theme.js";

/** @import { Baseline } from "weft/baseline.js" */
/** @import { TimeRange } from "weft/range.js" */
/** @import { Bar } from "weft/rank-bars.js" */
/** @import { Column } from "weft/table.js" */

/**
 * @typedef {Record<"cause" | "confidence", string> & Record<"ranks" | "hosts", string | null>
 *   & Record<"lostNs" | "share" | "fromNs" | "toNs", number>
 *   & Record<"evidence" | "advice", string[]>} Cause
 */
/**
 * @typedef {Record<"activity" | "call", string> & Record<"host" | "site", string | null>
 *   & Record<"rank" | "waitNs" | "share", number>} Origin
 */
/**
 * @typedef {object} Job
 * @property {string | null} name null if it is the only one
 * @property {Cause[]} causes
 * @property {string[]} notes
 * @property {boolean} traced
 * @property {string} noun
 * @property {string} plural
 * @property {number} groupSize
 * @property {Bar[]} bars
 * @property {Origin[]} origins
 * @property {Baseline | null} baseline
 */

/** @type {Record<string, string>} */
const DOING = { compute: "computing before", transfer: "transfer in", io: "I/O in" };

/** @type {Column<Origin>[]} */
const ORIGINS = [
  { title: "Share", value: (row) => row.share, format: share, bar: true },
  { title: "Waiting", value: (row) => row.waitNs, format: nanoseconds },
  { title: "For rank", value: (row) => row.rank, format: String },
  { title: "Host", value: (row) => row.host },
  { title: "Late from", value: (row) => DOING[row.activity] },
  { title: "Call", value: (row) => row.call, code: true },
  { title: "Site", value: (row) => row.site, code: true },
];

/**
 * The items that open the page.
 *
 * @param {{ jobs: Job[] }} data
 * @param {TimeRange} range
 */
export function lead({ jobs }, range) {
  const details = () => element("a", { href: "#diagnosis" }, "Details ›");
  return jobs.flatMap(({ name, causes, baseline }) => [
    ...(baseline ? [element("li", {}, baseline.summary, " ", details())] : []),
    ...causes.map((cause) => causeItem(cause, name, range)),
  ]);
}

/**
 * @param {HTMLElement} section
 * @param {{ jobs: Job[] }} data
 */
export function render(section, { jobs }) {
  for (const job of jobs) {
    const whose = job.name === null ? "" : `: ${job.name}`;
    section.append(...job.notes.map(note));
    if (job.bars.length > 0) {
      rankBars(figure(section, `Each ${job.noun}'s time${whose}`, explanation(job)), job, parts);
    }
    if (job.origins.length > 0) {
      const text =
        "Each wait is followed back through the ranks that passed it on. Times are the mean rank's.";
      figure(section, `Where the waits began${whose}`, text).append(table(ORIGINS, job.origins, 5));
    }
    if (job.baseline) {
      baselineTables(section, job.baseline, whose);
    }
  }
}

function parts() {
  return [
    { key: "waitNs", label: "waiting", colour: seriesColour(5) },
    { key: "transferNs", label: "transfer", colour: seriesColour(0) },
    { key: "ioNs", label: "I/O", colour: seriesColour(2) },
    { key: "computeNs", label: "compute", colour: colour("rest") },
    { key: "startupNs", label: "MPI start and end", colour: colour("other") },
  ];
}

/** @param {Job} job */
function explanation({ bars, traced, groupSize, plural }) {
  const inMpi = bars.some(({ mean }) => mean.waitNs + mean.transferNs > 0);
  return [
    inMpi ? "Waiting is for a late partner; transfer is the rest of the time in MPI." : "",
    "Compute is all time outside recorded calls.",
    inMpi && !traced ? "The waits are estimated from totals." : "",
    groupSize > 1 ? `Each bar is the mean of ${groupSize} ${plural}.` : "",
  ].join(" ");
}

/**
 * @param {Cause} cause
 * @param {string | null} job
 * @param {TimeRange} range
 */
function causeItem(cause, job, range) {
  const { fromNs, toNs } = cause;
  const when = element(
    "button",
    { title: "Show this stretch in the charts over time" },
    `${nanoseconds(fromNs)} to ${nanoseconds(toNs)}`,
  );
  when.addEventListener("click", () =>
    range.span.fromNs === fromNs && range.span.toNs === toNs
      ? range.reset()
      : range.selectExactly({ fromNs, toNs }),
  );
  const facts = [job, cause.ranks, cause.hosts, `${cause.confidence} confidence`];
  return element(
    "li",
    { className: "cause" },
    element(
      "h3",
      {},
      element("code", {}, cause.cause),
      ` cost ${share(cause.share)} of the run, ${nanoseconds(cause.lostNs)}`,
    ),
    element("p", { className: "note" }, facts.filter(Boolean).join(" · "), " · ", when),
    element("p", {}, ...withCode(cause.evidence)),
    element("p", {}, element("b", {}, "What to do: "), ...withCode(cause.advice)),
  );
}

/**
 * Sets as code the commands that a text has between backticks.
 *
 * @param {string[]} pieces
 */
function withCode(pieces) {
  const parts = pieces.join("").split(/`(weft [^`]*)`/);
  return parts.map((part, i) => (i % 2 ? element("code", {}, part) : part));
}
