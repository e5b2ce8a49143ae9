/** Lays out the page from the embedded report, and hands each section to its script. */
import { element } from "weft/dom.js";
import { TimeRange, rangeControl } from "weft/range.js";

/** @import { Bins } from "weft/range.js" */

/** @typedef {{ title: string, commands: string[], facts: { name: string, value: string }[] }} Heading */
/** @typedef {{ warning: boolean, parts: { text: string, code: boolean }[] }} Finding */
/** @typedef {{ id: string, title: string, findings: Finding[], data: unknown }} Section */
/** @typedef {{ heading: Heading, bins: Bins, findings: Finding[], sections: Section[] }} Report */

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
 * After the answers, warnings come first, since they bear on how to read the rest.
 *
 * @param {Report} report
 */
function findingList(report) {
  const itemsOf = (/** @type {boolean} */ answers) =>
    report.sections
      .filter((section) => ANSWERS.includes(section.id) === answers)
      .flatMap((section) => section.findings.map((finding) => findingItem(finding, section)));
  const items = [...report.findings.map((finding) => findingItem(finding)), ...itemsOf(false)];
  items.sort((a, b) => Number(b.matches(".warning")) - Number(a.matches(".warning")));
  items.unshift(...itemsOf(true));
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

const findings = findingList(report);
if (findings.hasChildNodes()) {
  addSection("findings", "Findings").append(findings);
}
for (const { id, title, data } of report.sections) {
  const script = await import(`weft/sections/${id}.js`);
  script.render(addSection(id, title), data, range);
}
if (range.isFollowed) {
  bar.append(rangeControl(range));
}
document.body.append(element("footer", {}, "Made by Weft. Charts by Apache ECharts."));
// A scroll bar may have appeared since the first charts took their width.
dispatchEvent(new Event("resize"));
document.getElementById(location.hash.slice(1))?.scrollIntoView();
