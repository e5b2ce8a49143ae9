/** Which jobs meet events, which go with them, and how much longer those that met them ran. */
import { choice, controls, element, figure, note } from "weft/dom.js";
import { count, counted, number, seconds, share } from "weft/format.js";
import { intervalChart, intervalText } from "weft/interval-chart.js";
import { table } from "weft/table.js";

/** @import { Ratio } from "weft/interval-chart.js" */
/** @import { Column } from "weft/table.js" */

/**
 * @typedef {{ name: string, jobs: number, nodeHours: number, jobsMet: number, events: number,
 *   meets: Ratio | null, goesWith: Ratio | null, meetsMore: boolean, suspect: boolean }} Standing
 */
/** @typedef {{ standing: Standing, verdict: string | null }} Row */
/** @typedef {{ trait: keyof typeof TRAITS, rows: Row[] }} Ranking */
/**
 * @typedef {{ app: string | null, jobsMet: number, jobsQuiet: number, quietSeconds: number,
 *   ratio: Ratio }} Cost
 */
/**
 * @typedef {{ subject: string, types: string, events: number, jobs: number, jobsMet: number,
 *   rankings: Ranking[], costs: Cost[], limits: string[] }} View
 */

const TRAITS = { APP: "Application", USER: "User", SIZE: "Size", PLACEMENT: "Placement" };
const DRAWN = 12;
const LISTED = 6;

/**
 * @param {HTMLElement} section
 * @param {{ views: View[], caveat: string }} data
 */
export function render(section, { views, caveat }) {
  let [view, trait] = [views[0], views[0].rankings[0].trait];
  const rows = () => view.rankings.find((ranking) => ranking.trait === trait)?.rows ?? [];
  const drawn = () =>
    rows()
      .slice(0, DRAWN)
      .map((row) => row.standing);
  const [summary, standings, costs] = [element("div"), element("div"), element("div")];
  const columns = element("div", { className: "columns aligned" });
  section.append(
    controls(
      choice(
        "Events",
        views.map((each) => [each.subject, each]),
        (chosen) => ((view = chosen), update()),
      ),
      choice(
        "Jobs by",
        view.rankings.map((ranking) => [TRAITS[ranking.trait].toLowerCase(), ranking.trait]),
        (chosen) => ((trait = chosen), update()),
      ),
    ),
    summary,
    columns,
    standings,
  );
  const going = figure(
    columns,
    "Who goes with the events",
    "Events anywhere in the machine that come with one of the group's node hours, once the other suspects are allowed for. An aggressor lies to the right, and its victims do not.",
  );
  const meeting = figure(
    columns,
    "Who meets the events",
    "Events on the group's own hosts and routes while its jobs ran. Aggressors and victims both lie to the right. Lines are 95% intervals.",
  );
  const costing = figure(
    section,
    "Run time with and without the events",
    `Completed jobs of one application and size, sorted by what they met in the time that all of them ran, since a longer job meets more by chance. ${caveat}`,
  );
  const charts = [
    intervalChart(going, "Over an average node hour", () =>
      drawn().map(({ name, goesWith, suspect }) => ({ name, ratio: goesWith, marked: suspect })),
    ),
    intervalChart(meeting, "Over what node hours explain", () =>
      drawn().map(({ name, meets, meetsMore }) => ({ name, ratio: meets, marked: meetsMore })),
    ),
    intervalChart(costing, "Run time with, over that without", () =>
      view.costs
        .slice(0, DRAWN)
        .map((cost) => ({ name: appOf(cost), ratio: cost.ratio, marked: cost.ratio.low > 1 })),
    ),
  ];
  section.append(costs);

  function update() {
    summary.replaceChildren(
      note(
        `${count(view.jobsMet)} of ${counted(view.jobs, "job")} met at least one of ${counted(view.events, "event")} of type ${view.types}.`,
      ),
      ...view.limits.map((limit) => note(`${limit[0].toUpperCase()}${limit.slice(1)}.`)),
    );
    going.hidden = drawn().every((standing) => !standing.goesWith);
    meeting.hidden = drawn().every((standing) => !standing.meets);
    costing.hidden = view.costs.length === 0;
    charts.forEach((each) => each.redraw());
    standings.replaceChildren(standingTable(TRAITS[trait], rows()));
    costs.replaceChildren(
      costing.hidden ? note("Too few like jobs to compare run times.") : costTable(view.costs),
    );
  }
  update();
}

/** @param {Cost} cost */
const appOf = (cost) => cost.app ?? "(all)";

/**
 * @template T
 * @param {string} title
 * @param {(row: T) => Ratio | null} ratio
 * @returns {Column<T>}
 */
function ratioColumn(title, ratio) {
  return {
    title,
    value: (row) => ratio(row)?.value ?? null,
    format: (_, row) => intervalText(ratio(row)),
  };
}

/**
 * @param {string} title
 * @param {Row[]} rows
 */
function standingTable(title, rows) {
  /** @type {Column<Row>[]} */
  const columns = [
    { title, value: (row) => row.standing.name },
    { title: "Jobs", value: (row) => row.standing.jobs, format: count },
    { title: "Node hours", value: (row) => row.standing.nodeHours, format: number, bar: true },
    {
      title: "Jobs that met",
      value: ({ standing }) => standing.jobsMet / standing.jobs,
      format: share,
    },
    { title: "Events met", value: (row) => row.standing.events, format: count },
    ratioColumn("Goes with", (row) => row.standing.goesWith),
    ratioColumn("Meets", (row) => row.standing.meets),
    { title: "Verdict", value: (row) => row.verdict },
  ];
  return table(columns, rows, LISTED);
}

/** @param {Cost[]} costs */
function costTable(costs) {
  /** @type {Column<Cost>[]} */
  const columns = [
    { title: "Application", value: appOf },
    { title: "Jobs with", value: (cost) => cost.jobsMet, format: count },
    { title: "Jobs without", value: (cost) => cost.jobsQuiet, format: count },
    {
      title: "Run time with",
      value: (cost) => cost.quietSeconds * cost.ratio.value,
      format: seconds,
    },
    { title: "Run time without", value: (cost) => cost.quietSeconds, format: seconds },
    ratioColumn("Ratio", (cost) => cost.ratio),
  ];
  return table(columns, costs, LISTED);
}
