import assert from "node:assert/strict";
import { test } from "node:test";
import { brush, figure, page, rows, savedSvg, texts, tooltip } from "./browser.js";

test("is headed as a log, and opens each section with findings", async () => {
  assert.deepEqual(await texts("h1"), ["Fabric events: synthetic"]);
  assert.deepEqual(await texts("header dd"), [
    "2025-01-01 00:00 UTC",
    "2025-01-31 23:00 UTC",
    "70",
  ]);
  const firsts = await texts("section:not(#findings) h2 + .findings li:first-child");
  assert.equal(firsts.length, 5);
  assert.match(firsts[0], /leaf0\[1\] <-> cn0 mlx5_0\[1\] is stuck at its maximum/);
  assert.match(firsts[3], /more evenly than chance/);
  assert.match(firsts[4], /link-error precedes link-down on the same node.* 31 of its 31 episodes/);
});

test("ranks the stuck and the failing link above the one that waits", async () => {
  const links = await rows(figure("links", "By link"));
  assert.deepEqual(
    [0, 1, 3].map((row) => links[row].slice(0, 3)),
    [
      ["leaf0[1]", "cn0 mlx5_0[1]", "stuck"],
      ["leaf1[5]", "spine[2]", ""],
      ["leaf0[5]", "spine[1]", ""],
    ],
  );
  assert.match(links[2][0], /^<\/script>/);
  assert.deepEqual(await rows(figure("links", "Flapping")), [
    ["leaf1[5]", "spine[2]", "4", "34", "2025-01-31 23:00"],
  ]);
});

test("puts cabinets in their rows and columns", async () => {
  const tiles = figure("map", "by cabinet").locator(".tiles > div");
  assert.deepEqual(
    await tiles.evaluateAll((all) => all.map((tile) => [tile.textContent, tile.style.gridArea])),
    [
      ["c0-01", "1 / 1"],
      ["c3-11", "2 / 2"],
    ],
  );
});

test("names dates, and sums what is brushed or typed", async () => {
  const chart = figure("events", "Over time");
  const errors = async () =>
    (await rows(figure("events", "By type"))).find((row) => row[0] === "link-error")[1];
  assert.match((await tooltip(chart, 0.5, 0.5))[0], /^2025-01-16 1\d:00 to 2025-01-16 1\d:00 UTC/);
  assert.ok((await savedSvg(chart.locator(".save"))).texts.some((text) => /^\d+ Jan$/.test(text)));
  await brush(chart, 0, 9.5 / 31);
  assert.equal(await errors(), "10");
  await page.getByLabel("To, in UTC").fill("2025-01-04");
  await page.keyboard.press("Enter");
  assert.equal(await errors(), "3");
  await page.getByLabel("To, in UTC").fill("soon");
  await page.keyboard.press("Enter");
  assert.equal(await page.getByLabel("To, in UTC").inputValue(), "2025-01-04 00:00");
});
