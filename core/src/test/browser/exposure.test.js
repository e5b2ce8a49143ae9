import assert from "node:assert/strict";
import { test } from "node:test";
import { figure, page, rows, savedSvg, texts } from "./browser.js";

const standings = () => rows(page.locator("#exposure .table").first());

test("names the aggressor as text, and calls the cost an association", async () => {
  const findings = (await texts(".findings li")).join("\n");
  assert.match(findings, /Congestion goes with the application <\/script>/);
  assert.match(findings, /as long as like jobs .* This is association, not cause/);
  const [first] = await standings();
  assert.ok(first[0].startsWith("</script>"));
  assert.match(first.at(-1), /^goes with it/);
  const chart = await savedSvg(figure("exposure", "Who goes with").locator(".save"));
  assert.ok(chart.texts.includes("Over an average node hour"));
});

test("regroups the jobs by placement", async () => {
  await page.locator("#exposure").getByLabel("Jobs by").selectOption("placement");
  assert.deepEqual(
    (await standings()).map((row) => row[0]),
    ["1 cabinet"],
  );
});
