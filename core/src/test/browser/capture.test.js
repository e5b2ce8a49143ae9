// SyntheticCapture with 8 ranks. The expected values follow from its class comment: the phases have
// 4, 16 and 6 observable pairs, and each pair has 20 messages.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { figure, graphEdges, page, point, rows, texts, timeAxes, tooltip } from "./browser.js";

const strip = figure("phases", "Phase strip");
const matrix = figure("matrix", "Who sent");

async function clickStrip(x) {
  await point(strip, x, 0.5);
  await page.mouse.down();
  await page.mouse.up();
}

beforeEach(async () => {
  await page.reload();
  await page.waitForSelector("footer");
});

test("has the sections of a capture, and findings for each", async () => {
  const titles = ["Findings", "Phases", "Traffic", "Distributions", "Transport health"];
  assert.deepEqual(await texts("h2"), titles);
  const findings = (await texts(".findings li")).join("\n");
  assert.match(findings, /Warning: 20 of 540 packets \(3\.7%\) were sent again with no NAK/);
  assert.match(findings, /20 of 540 packets \(3\.7%\) were marked as having met congestion/);
  assert.match(findings, /had 3 phases: ring.*; butterfly.*; all-to-one/);
  assert.match(findings, /8 directed pairs of ranks share an adapter/);
  assert.match(findings, /520 messages carried .* commonest size was 6,000 B, with 61\.5%/);
});

test("tells an unobservable pair from a silent one", async () => {
  const at = (src, dst) => tooltip(matrix, (dst + 0.5) / 8, (src + 0.5) / 8);
  assert.deepEqual(await at(2, 3), ["From rank 2 to 3", "Unobservable", "same adapter"]);
  assert.deepEqual(await at(2, 5), ["From rank 2 to 5", "Bytes", "0 B", "Messages", "0"]);
});

test("a click on the strip narrows all to that phase, and a second click goes back", async () => {
  await clickStrip(0.3 / 2);
  assert.deepEqual(await texts(".summary"), ["78.1 KiB in 80 messages from 0.1 to 0.48 s."]);
  assert.deepEqual((await graphEdges()).sort(), ["1>2", "3>4", "5>6", "7>0"]);
  const sizes = figure("distributions", "Message sizes");
  assert.deepEqual((await tooltip(sizes, 0.05, 0.5)).slice(0, 3), [
    "512 B to under 1 KiB",
    ...["Messages", "80"],
  ]);
  assert.deepEqual((await tooltip(sizes, 0.95, 0.5)).slice(1, 3), ["Messages", "0"]);
  await clickStrip(0.5);
  assert.deepEqual((await timeAxes())[0], [0, 2]);
});

test("a phase in the table chooses its time too", async () => {
  await page.getByRole("button", { name: "all-to-one" }).click();
  assert.deepEqual((await graphEdges()).sort(), ["2>0", "3>0", "4>0", "5>0", "6>0", "7>0"]);
  const opcodes = await rows(figure("distributions", "Packets by opcode"));
  assert.deepEqual(opcodes, [["RC_WRITE_ONLY", "100.0%", "140", "40.1 MiB"]]);
});

test("the worst flow comes first, and its resends show at their time", async () => {
  const [worst] = await rows(figure("transport", "Worst flows"));
  assert.deepEqual(worst, [
    ...["rank 7 at 10.0.0.3", "rank 0 at 10.0.0.0", "1300"],
    ...["40", "11.4 MiB", "20", "20"],
  ]);
  await page.getByLabel("From, in seconds").fill("1.3");
  await page.getByLabel("To, in seconds").fill("1.304");
  await page.keyboard.press("Enter");
  const overTime = figure("transport", "Over time");
  assert.deepEqual((await tooltip(overTime, 0.1, 0.5)).slice(1, 3), ["Resends", "1"]);
  assert.deepEqual((await tooltip(overTime, 0.75, 0.5)).slice(1, 3), ["Resends", "0"]);
});

test("a narrow window needs no sideways scrolling", async () => {
  await page.setViewportSize({ width: 380, height: 800 });
  assert.ok((await page.locator("html").evaluate((root) => root.scrollWidth)) <= 380);
});
