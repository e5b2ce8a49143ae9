import assert from "node:assert/strict";
import { test } from "node:test";
import { figure, page, rows, savedSvg } from "./browser.js";

test("lists and draws the missing and the slow link", async () => {
  const place = figure("fabric", "Faulty links");
  assert.deepEqual(await rows(place), [
    ["missing", "leaf1 has 0 of 1 to spine1"],
    ["slow", "h1[1] -> leaf0[2]"],
  ]);
  assert.ok((await savedSvg(place.locator(".save"))).texts.includes("missing"));
});

test("lays the message on the four links of its route, beside their routes", async () => {
  const links = await rows(figure("fabric", "Bytes by link"));
  assert.equal(links.filter((link) => link[1] === "1 MiB").length, 4);
  assert.ok(links.some((link) => link.join() === "h0[1] → leaf0[1],1 MiB,7"));
  await page.locator("#fabric").getByLabel("Show").selectOption("Routes");
  assert.equal(await figure("fabric", "Routes by link").count(), 1);
});
