// Every host, call, site and file name, and one warning, ends in markup.
import assert from "node:assert/strict";
import { test } from "node:test";
import { figure, page, savedSvg, texts, tooltip } from "./browser.js";

const MARKUP = "</script><!--<script><img src=x onerror=alert(1)>${style}$1\\\"'{b}{a|x}\u2028é";
const holdsMarkup = (found) => found.some((text) => text.includes(MARKUP));

test("names show as typed in findings, tables, legends and lists", async () => {
  for (const place of [
    ".findings li",
    ".cause",
    "#diagnosis td",
    "#time td",
    "#files td",
    "#calls .legend",
    "#transport td",
    "#distributions td",
    "option",
  ]) {
    assert.ok(holdsMarkup(await texts(place)), place);
  }
});

test("names show as typed in tooltips", async () => {
  await page.getByLabel("Between", { exact: true }).selectOption("hosts");
  for (const [section, title] of [
    ["time", "By rank"],
    ["calls", "By call"],
    ["calls", "By rank"],
    ["counters", "paused"],
    ["matrix", "Who sent"],
  ]) {
    assert.ok(holdsMarkup(await tooltip(figure(section, title), 0.4, 0.4)), title);
  }
});

test("every chart saves as SVG, with names as text", async () => {
  const saved = [];
  for (const button of await page.locator(".save:visible").all()) {
    saved.push(await savedSvg(button));
    // Chromium drops downloads past ten a second.
    await page.waitForTimeout(110);
  }
  assert.equal(saved.length, await page.locator(".chart:visible").count());
  assert.ok(saved.every(({ shapes }) => shapes > 0));
  assert.ok(holdsMarkup(saved.flatMap((svg) => svg.texts)));
});

test("no name became an element", async () => {
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator("script").count(), 4);
});
