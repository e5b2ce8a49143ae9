// SyntheticJob with 4 ranks and 20 steps. The expected values follow from its class comment.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { brush, figure, page, rows, texts, timeAxes, tooltip } from "./browser.js";

const WHOLE = [0, 2];
const byCall = figure("calls", "By call");
const matrix = figure("matrix", "Who sent");

async function typeRange(from, to) {
  await page.getByLabel("From, in seconds").fill(String(from));
  await page.getByLabel("To, in seconds").fill(String(to));
  await page.keyboard.press("Enter");
}

beforeEach(async () => {
  await page.reload();
  await page.waitForSelector("footer");
});

test("opens with the causes of lost time, then warnings", async () => {
  const titles = ["Where the time went", "Calls over time", "Counters", "Phases", "Traffic"];
  const first = ["Findings", "Diagnosis"];
  assert.deepEqual(await texts("h2"), [...first, ...titles, "Distributions", "File I/O"]);
  // Three of four ranks wait 50 ms in each step of 100 ms.
  const [cause] = await texts(".findings li");
  assert.match(cause, /^load-imbalance cost 37\.5% of the run, 750 msrank 2 .*What to do: /);
  const findings = await texts(".findings li:not(.cause)");
  assert.match(findings[0], /^Warning: .*paused.* nid1000 cxi3: 20\.0% .* 40\.0% at the peak/);
  assert.match(findings[1], /^Not judged: .* traffic went unseen/);
  assert.match(findings[2], /57\.5% was in MPI, 10\.0% in MPI-IO and 32\.5% outside/);
  assert.match(findings[3], /MPI_Allreduce: 52\.5% .*4\.2 s over 80 calls.*main \(ring\.c:58\)/);
  assert.match(
    findings[5],
    /320 messages carried 80 MiB.* 8 B, with 75\.0%.* 1 MiB or more were 25\.0%/,
  );
  assert.match(findings[6], /80 files, with 320 MiB written/);
});

test("the diagnosis shows who waited for whom, and when", async () => {
  const waiting = await tooltip(figure("diagnosis", "Each rank's time"), 0.5, 0.5 / 4);
  assert.deepEqual(waiting.slice(0, 3), ["rank 0 on nid1000", "waiting", "1 s, 50.0%"]);
  const [origin] = await rows(figure("diagnosis", "Where the waits began"));
  assert.deepEqual(origin.slice(0, 5), ["37.5%", "750 ms", "2", "nid1000", "computing before"]);
  await page.locator(".cause button").first().click();
  assert.notDeepEqual((await timeAxes())[0], WHOLE);
});

test("tables give the totals, sort and unfold", async () => {
  const calls = figure("time", "Costliest calls");
  const allreduce = ["MPI_Allreduce", "52.5%", "4.2 s", "80", "52.5 ms", "65 ms", "640 B"];
  assert.deepEqual((await rows(calls))[0], allreduce);
  await calls.getByRole("button", { name: "Mean" }).click({ clickCount: 2 });
  assert.equal((await rows(calls))[0][0], "MPI_Send");
  const files = figure("files", "By file");
  await files.getByRole("button", { name: "Show 70 more" }).click();
  assert.equal(await files.locator("tbody tr").count(), 80);
});

test("tooltips give the values under the pointer", async () => {
  assert.deepEqual(await tooltip(figure("time", "By rank"), 0.5, 2.5 / 4), [
    "rank 2 on nid1000",
    ...["MPI", "400 ms, 20.0%", "MPI-IO", "200 ms, 10.0%"],
    ...["outside recorded calls", "1.4 s, 70.0%"],
  ]);
  assert.deepEqual((await tooltip(byCall, 0.045 / 2, 0.5)).slice(1, 3), ["MPI_Allreduce", "75.0%"]);
  assert.equal((await tooltip(figure("calls", "By rank"), 0.045 / 2, 2.5 / 4))[2], "0.0%");
  const paused = await tooltip(figure("counters", "paused"), 0.75, 0.5);
  assert.deepEqual(paused.slice(-4), ["nid1000 cxi2", "0%", "nid1000 cxi3", "40%"]);
  const sent = ["From rank 3 to 0", "Bytes", "20 MiB", "Messages", "40"];
  assert.deepEqual(await tooltip(matrix, 0.1, 0.9), sent);
});

test("the matrix follows the kind", async () => {
  assert.deepEqual(await texts(".summary"), ["80 MiB in 320 messages over the whole run."]);
  await page.getByLabel("Kind").selectOption("collective");
  assert.deepEqual(await texts(".summary"), ["1.88 KiB in 240 messages over the whole run."]);
});

test("brushing one chart moves all, again and again, and the button undoes it", async () => {
  const assertAllShow = async (from, to) => {
    const axes = await timeAxes();
    assert.equal(axes.length, 8);
    assert.equal(new Set(axes.map(String)).size, 1);
    assert.ok(Math.abs(axes[0][0] - from) + Math.abs(axes[0][1] - to) < 0.015, String(axes[0]));
  };
  await brush(byCall, 0.25, 0.75);
  await assertAllShow(0.5, 1.5);
  await brush(figure("calls", "By rank"), 0.9, 0.5);
  await assertAllShow(1, 1.4);
  await page.getByRole("button", { name: "Whole run" }).click();
  await assertAllShow(...WHOLE);
});

test("a typed range narrows the matrix, and one outside the run is brought inside", async () => {
  await typeRange(0.5, 1);
  assert.deepEqual(await texts(".summary"), ["20 MiB in 80 messages from 0.5 to 1 s."]);
  await typeRange(-3, 99);
  assert.deepEqual((await timeAxes())[0], WHOLE);
});

test("raw counters and heat maps come on request", async () => {
  await page.getByText("Raw counters that were not zero (2)").click();
  const [sent] = await rows(figure("counters", "Over the whole run"));
  assert.deepEqual([sent[0], sent[2], sent[3]], ["hni_sts_tx_ok_octets", "14.9 GiB", "2 GB/s"]);
  await page.getByLabel("Draw as").selectOption("heat maps");
  const [where, , value] = await tooltip(figure("counters", "paused"), 0.75, 0.9);
  assert.deepEqual([where.split(",")[0], value], ["nid1000 cxi3", "40%"]);
});

test("charts are painted again for the dark theme", async () => {
  const painted = () => byCall.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const light = await painted();
  await page.emulateMedia({ colorScheme: "dark" });
  await page.waitForFunction(
    (before) => globalThis.document.querySelector("#calls canvas").toDataURL() !== before,
    light,
  );
  assert.notEqual(await painted(), light);
});

test("a narrow window needs no sideways scrolling", async () => {
  await page.setViewportSize({ width: 380, height: 800 });
  assert.ok((await page.locator("html").evaluate((root) => root.scrollWidth)) <= 380);
});
