/** Lays out the page from the embedded report, and hands each section to its script. */
import { element } from "weft/dom.js";
import { TimeRange, rangeControl } from "weft/range.js";

/** @import { Bins } from "weft/range.js" */

/** @typedef {{ title: string, commands: string[], facts: { name: string, value: string }[] }} Heading */
/** @typedef {{ warning: boolean, parts: { text: string, code: boolean }[] }} Finding */
/** @typedef {{ id: string, title: string, findings: Finding[], data: unknown }} Section */
/** @typedef {{ heading: Heading, bins: Bins, findings: Finding[], sections: Section[] }} Report */
/**
 * @typedef {object} Script
 * @property {(section: HTMLElement, data: unknown, range: TimeRange) => void} render
 * @property {(data: unknown, range: TimeRange) => HTMLLIElement[]} [lead] items that open the page
 * @property {boolean} [opensWithFindings] the page's top then has only its warnings and its first
 */

/** The sections that answer what a simulated study was made to ask. */
const ANSWERS = ["remedies", "slowdowns"];

/** @param {Heading} heading */
function header({ title, commands, facts }) {
  const entries = facts.map(({ name, value }) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
  return element(
    "header",
    {},
    element("h1", {}, title),
    ...commands.map((command) => element("p", {}, element("code", {}, command))),
    element("dl", {}, ...entries),
  );
}

/**
 * @param {Finding} finding
 * @param {Section} [section] where the evidence is
 */
function findingItem({ warning, parts }, section) {
  return element(
    "li",
    { className: warning ? "warning" : "" },
    warning ? element("strong", {}, "Warning: ") : null,
    ...parts.map(({ text, code }) => (code ? element("code", {}, text) : text)),
    " ",
    section ? element("a", { href: `#${section.id}`, title: section.title }, "Details ›") : null,
  );
}

/**
 * After the answers and the causes of lost time, warnings come first, since they bear on how to read the rest.
 *
 * @param {Report} report
 * @param {Map<string, Script>} scripts
 */
function findingList(report, scripts) {
  const summary = (/** @type {Section} */ { id, findings }) =>
    findings.filter((each, i) => !scripts.get(id)?.opensWithFindings || each.warning || i === 0);
  const itemsOf = (/** @type {boolean} */ answers) =>
    report.sections
      .filter((section) => ANSWERS.includes(section.id) === answers)
      .flatMap((section) => summary(section).map((finding) => findingItem(finding, section)));
  const ofInput = report.findings.map((finding) => findingItem(finding));
  // A folder of logs always has something skipped, which must not bury a failing link.
  const items = scripts.has("links")
    ? [...itemsOf(false), ...ofInput]
    : [...ofInput, ...itemsOf(false)];
  items.sort((a, b) => Number(b.matches(".warning")) - Number(a.matches(".warning")));
  const leads = report.sections.flatMap(
    ({ id, data }) => scripts.get(id)?.lead?.(data, range) ?? [],
  );
  items.unshift(...itemsOf(true), ...leads);
  return element("ul", { className: "findings" }, ...items);
}

/**
 * @param {string} id
 * @param {string} title
 */
function addSection(id, title) {
  links.append(element("a", { href: `#${id}` }, title));
  return main.appendChild(element("section", { id }, element("h2", {}, title)));
}

/** @type {Report} */
const report = JSON.parse(document.getElementById("report")?.textContent ?? "");
const range = new TimeRange(report.bins);
const links = element("div", { className: "links" });
const bar = element("div", {}, links);
const main = element("main");
document.title = `${report.heading.title} – Weft report`;
document.body.append(header(report.heading), element("nav", {}, bar), main);

/** @type {Map<string, Script>} */
const scripts = new Map();
for (const { id } of report.sections) {
  scripts.set(id, await import(`weft/sections/${id}.js`));
}
const findings = findingList(report, scripts);
if (findings.hasChildNodes()) {
  addSection("findings", "Findings").append(findings);
}
for (const { id, title, findings: own, data } of report.sections) {
  const section = addSection(id, title);
  if (scripts.get(id)?.opensWithFindings && own.length > 0) {
    const items = own.map((finding) => findingItem(finding));
    section.append(element("ul", { className: "findings" }, ...items));
  }
  scripts.get(id)?.render(section, data, range);
}
if (range.isFollowed) {
  bar.append(rangeControl(range));
}
document.body.append(element("footer", {}, "Made by Weft. Charts by Apache ECharts."));
// A scroll bar may have appeared since the first charts took their width.
dispatchEvent(new Event("resize"));
document.getElementById(location.hash.slice(1))?.scrollIntoView();
