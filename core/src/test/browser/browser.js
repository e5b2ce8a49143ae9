/** Opens the report that the command line names, in the Chromium on PATH or in WEFT_CHROMIUM. */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** The margins of every chart, from chart.js. */
const PLOT = { left: 76, right: 22, top: 12, bottom: 42 };

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const found = process.env.WEFT_CHROMIUM ?? candidates.find(existsSync);
  assert.ok(found, "install Chromium, or name it in WEFT_CHROMIUM");
  return found;
}

const address = pathToFileURL(process.argv[2]).href;
const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});
export const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });

/** Console messages, errors, dialogs and requests. No test may cause any. */
const incidents = [];
page.on("console", (message) => incidents.push(message.text()));
page.on("pageerror", (error) => incidents.push(error.stack));
page.on("dialog", (dialog) => incidents.push(dialog.message()) && dialog.dismiss());
page.on("request", (request) => request.url() === address || incidents.push(request.url()));
afterEach(() => assert.deepEqual(incidents.splice(0), []));
after(() => browser.close());

await page.goto(address);
await page.waitForSelector("footer").catch((error) => assert.fail(`${incidents} ${error}`));

export function texts(selector) {
  return page.locator(selector).allTextContents();
}

/** The figure whose title starts so. */
export function figure(section, title) {
  return page
    .locator(`#${section} figure`, { has: page.locator("h3", { hasText: title }) })
    .first();
}

export async function rows(place) {
  const lines = await place.locator("tbody tr").all();
  return Promise.all(lines.map((line) => line.locator("td").allTextContents()));
}

/** Moves the pointer to a point of a figure's plot, given as fractions from the top left. */
export async function point(place, x, y) {
  const chart = place.locator(".chart");
  await chart.evaluate((node) => node.scrollIntoView({ block: "center" }));
  const box = await chart.boundingBox();
  await page.mouse.move(
    box.x + PLOT.left + x * (box.width - PLOT.left - PLOT.right),
    box.y + PLOT.top + y * (box.height - PLOT.top - PLOT.bottom),
  );
}

/** The tooltip's title, and then its labels and values. */
export async function tooltip(place, x, y) {
  await point(place, x, y);
  return texts(".tooltip:visible strong, .tooltip:visible div > span");
}

export async function brush(place, from, to) {
  await point(place, from, 0.5);
  await page.mouse.down();
  await point(place, to, 0.5);
  await page.mouse.up();
}

/** Saves a chart, and gives the file's name, its texts and how many shapes it has. */
export async function savedSvg(button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  const source = readFileSync(await download.path(), "utf8");
  const found = await page.evaluate((text) => {
    const picture = new globalThis.DOMParser().parseFromString(text, "image/svg+xml");
    return {
      faults: picture.querySelectorAll("parsererror, script, img").length,
      texts: [...picture.querySelectorAll("text")].map((node) => node.textContent),
      shapes: picture.querySelectorAll("path, polygon, image").length,
    };
  }, source);
  assert.equal(found.faults, 0);
  return { name: download.suggestedFilename(), ...found };
}

/** The ends of the time axis of each chart over time. */
export function timeAxes() {
  return page.locator(".over-time").evaluateAll((charts) =>
    charts.map((chart) => {
      const [{ min, max }] = globalThis.echarts.getInstanceByDom(chart).getOption().xAxis;
      return [min, max];
    }),
  );
}

/** The lines of the communication graph, such as "0>1". */
export function graphEdges() {
  return figure("matrix", "Communication graph")
    .locator(".chart")
    .evaluate((chart) => {
      const [{ links }] = globalThis.echarts.getInstanceByDom(chart).getOption().series;
      return links.map(({ source, target }) => `${source}>${target}`);
    });
}
