import assert from "node:assert/strict";
import { test } from "node:test";
import { figure, page, rows, savedSvg, texts, tooltip } from "./browser.js";

test("leads with the first choice, the slowdowns and the threshold", async () => {
  const findings = await texts(".findings li");
  assert.match(findings[0], /^First choice: throttle\. .* 3 times as fast .* 15.0% less I\/O/);
  assert.match(findings[1], /^Past the limit: throttle hard/);
  assert.match(findings[2], /solver takes up to 4 times as long/);
  assert.match(findings[4], /below 400 us\. The closed form estimates 300 us/);
  assert.match(findings.join(), /1 saturated link to a host: leaf3\[2\] -> h7\[1\]\. .* 3 hops/);
});

test("plots an interval of 0, and the chosen statistic and variant", async () => {
  const place = figure("slowdowns", "Slowdown against");
  const first = async () => (await tooltip(place, 0.01, 0.5)).slice(0, 3);
  assert.deepEqual(await first(), ["I/O interval 0 s", "solver", "4×"]);
  await page.getByLabel("Slowdown of the").selectOption("99th percentile");
  assert.equal((await first())[2], "8×");
  await page.getByLabel("Variant").selectOption({ index: 1 });
  assert.equal((await first())[2], "16×");
});

test("copies a long host list whole", async () => {
  await page.locator(".remedy button").click();
  const selected = await page.evaluate(() => String(globalThis.getSelection()));
  assert.ok(selected.startsWith(`${"h1,".repeat(400)}</script>`));
  assert.ok((await savedSvg(page.locator("#remedies .save"))).texts.includes("1 throttle"));
});

test("the hot links and the tree follow the time range", async () => {
  const links = figure("fabric", "by link");
  const tree = figure("fabric", "Congestion tree");
  assert.deepEqual((await rows(links))[0], ["leaf3[2] → h7[1]", "50.0%", "0.0%"]);
  assert.deepEqual(await rows(tree), [["leaf3[2] → h7[1]", "100%", "0%"]]);
  await page.getByLabel("To, in milliseconds").fill("1");
  await page.keyboard.press("Enter");
  assert.equal((await rows(links))[0][1], "0.0%");
  assert.deepEqual(await rows(tree), []);
});
