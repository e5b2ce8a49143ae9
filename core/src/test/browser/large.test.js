// SyntheticJob with 4,096 ranks and 26 steps: 512 hosts, 2,048 adapters and 102,400 files.
import assert from "node:assert/strict";
import { test } from "node:test";
import { brush, figure, graphEdges, page, texts, tooltip } from "./browser.js";

test("binning hides neither the one slow rank nor the one paused adapter", async () => {
  assert.match((await texts(".cause")).join(), /^load-imbalance cost .*rank 2 /);
  const bar = await tooltip(figure("time", "By rank"), 0.002, 0.5);
  assert.deepEqual([bar[0], ...bar.slice(-2)], ["ranks 0 to 15", "least MPI: rank 2", "520 ms"]);
  const paused = await tooltip(figure("counters", "paused"), 0.75, 0.5);
  assert.deepEqual(paused.slice(1, 3), ["nid1511 cxi3", "40%"]);
});

test("totals count what is not listed", async () => {
  assert.match((await texts(".findings")).join(), /102,400 files, with 416 GiB written/);
  const messages = (26 * 4096 * 4096).toLocaleString("en-US");
  assert.match((await texts(".summary")).join(), new RegExp(` in ${messages} messages`));
});

test("the matrix follows the brush in slices that cover the range", async () => {
  await page.getByLabel("Kind").selectOption("point-to-point");
  await brush(figure("calls", "By call"), 0.3, 0.6);
  const [summary] = await texts(".summary");
  const [messages, from, to] = /in ([\d,]+) messages from (\S+) to (\S+) s/
    .exec(summary)
    .slice(1)
    .map((text) => Number(text.replaceAll(",", "")));
  assert.ok(from <= 0.785 && to >= 1.555 && to - from < 1.1, summary);
  const sendsAt = (ms) =>
    Array.from({ length: 26 }, (_, step) => (100 * step + ms) / 1000).filter(
      (seconds) => seconds >= from && seconds < to,
    ).length;
  assert.equal(messages, 4095 * sendsAt(20) + sendsAt(70));
});

test("the graph shows a ring of thousands as a ring of groups", async () => {
  await page.getByRole("button", { name: "Whole run" }).click();
  const edges = await graphEdges();
  const ring = edges.map((_, node) => `${node}>${(node + 1) % edges.length}`);
  assert.ok(edges.length >= 32);
  assert.deepEqual(edges.sort(), ring.sort());
});
