// SyntheticStudy: the write takes p * n / 100 s, the solver 1.8 * n s, and an odd name 10.2 s.
import assert from "node:assert/strict";
import { test } from "node:test";
import { page, rows, savedSvg, texts, tooltip } from "./browser.js";

const [model, comparison, ranking] = await page.locator("#scaling figure").all();
const choose = (label, option) => page.getByLabel(label, { exact: true }).selectOption(option);

test("has only the study, with no time range", async () => {
  assert.deepEqual(await texts("h2"), ["Findings", "Scaling"]);
  assert.deepEqual(await texts("dt"), ["p", "n", "Call paths", "Models"]);
  assert.deepEqual(await texts(".range"), []);
});

test("names the storage wall, the fastest growth and what no formula fits", async () => {
  const findings = (await texts(".findings li")).join("\n");
  assert.match(findings, /^Storage wall: .* at p=201\b/);
  assert.match(findings, /MPI_File_write \(time\) grows faster .* to 256 s at p=512,n=50/);
  assert.match(findings, /No formula fits well for erratic \(size\)/);
});

test("ranks call paths at eight times the largest scale", async () => {
  const costs = (await rows(ranking)).map((cells) => cells[2]);
  assert.deepEqual(costs, ["256 s", "90 s", "10.2 s"]);
});

test("plots the points, and the model beyond them", async () => {
  assert.deepEqual(await tooltip(model, 0.01, 0.5), ["p=4", "Measured", "2 s", "Model", "2 s"]);
  assert.deepEqual(await tooltip(model, 0.999, 0.5), ["p=512", "Model", "256 s"]);
});

test("compares the call paths that are ticked", async () => {
  await page.getByLabel(/^Compare <\/script>/).uncheck();
  const found = await tooltip(comparison, 0.01, 0.5);
  assert.deepEqual(found, ["p=4", "mpi->MPI_File_write", "2 s", "solve", "90 s"]);
});

test("goes along another parameter, at a chosen value of the first", async () => {
  await choose("Parameter", "n");
  await choose("At", "p=8");
  await choose("Axes", "Linear");
  assert.deepEqual(await tooltip(model, 0.99, 0.5), ["n=50", "Measured", "4 s", "Model", "4 s"]);
  await choose("Parameter", "p");
  await choose("Axes", "Logarithmic");
});

test("saves a chart with its title, its legend and names as text, in the dark too", async () => {
  await page.emulateMedia({ colorScheme: "dark" });
  const saved = await savedSvg(model.locator(".save"));
  assert.equal(saved.name, "mpi-MPI_File_write-time.svg");
  for (const text of [
    "mpi->MPI_File_write (time)",
    "Likeliest formula: 0.01 * p * n",
    "storage wall",
    "p, at n=50",
  ]) {
    assert.ok(saved.texts.includes(text), `${text} in ${saved.texts}`);
  }
  await ranking.getByRole("button", { name: "</script>" }).click();
  assert.match((await savedSvg(model.locator(".save"))).texts[0], /^<\/script><!--<script><img/);
  assert.equal(await page.locator("img").count(), 0);
});

test("shows other metrics in their units, and says where no formula fits", async () => {
  await choose("Metric", "size");
  assert.equal((await tooltip(model, 0.01, 0.5))[2], "4 KiB");
  await ranking.getByRole("button", { name: "erratic" }).click();
  assert.match(await model.locator("figcaption").textContent(), /No formula fits well/);
});

test("keeps negative values in view", async () => {
  await choose("Metric", "drift");
  const least = await model
    .locator(".chart")
    .evaluate((chart) => globalThis.echarts.getInstanceByDom(chart).getOption().yAxis[0].min);
  assert.ok(least <= 20 - 64, `${least}`);
});
