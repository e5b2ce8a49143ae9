import assert from "node:assert/strict";
import { test } from "node:test";
import { texts } from "./browser.js";

test("has one finding, no other section and no time range", async () => {
  assert.deepEqual(await texts("h2"), ["Findings"]);
  assert.match((await texts("li")).join(), /^This input holds nothing that the report can draw/);
  assert.deepEqual(await texts(".range"), []);
});
