// Makes the pictures of docs/nas-benchmarks.md again, from Weft's reports of the five captures.
// Needs npm ci, Chromium and pngquant. Usage: node docs/images/nas.js FOLDER-OF-CAPTURES
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const CAPTURES = ["cg-S-openib-8", "mg-S-openib-8", "ft-S-openib-4", "is-S-ucx-8", "bt-S-ucx-9"];

/** Keeps the phase strip, the traffic and the two histograms, and packs them closely. */
const CHARTS_ONLY = `
  body > :not(main), h2, .controls, .note, .table, #findings, #transport, #phases .legend,
  #phases > div, figure:has(.table), #distributions > :last-child, #matrix > div:has(.summary) {
    display: none !important;
  }
  body { background: var(--card) }
  main { padding: 8px 0 0 }
  section { gap: 0; margin: 0; padding: 0 16px; border: 0 }`;

const here = fileURLToPath(new URL(".", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "weft-pictures-"));
const browser = await chromium.launch({
  executablePath: process.env.WEFT_CHROMIUM ?? "/usr/bin/chromium",
  args: ["--disable-gpu", "--disable-lcd-text", "--disable-background-networking"],
});
try {
  for (const name of CAPTURES) {
    const report = join(scratch, `${name}.html`);
    const capture = join(process.argv[2], `${name}.pcap.gz`);
    execFileSync(join(here, "../../weft"), ["report", capture, "-o", report]);
    await photograph(report, join(here, `nas-${name.slice(0, 2)}.png`));
  }
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true });
}

async function photograph(report, path) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 1200 } });
  await page.goto(pathToFileURL(report).href);
  await page.waitForSelector("footer");
  // The captures begin long before the ranks do.
  const firstSend = parseFloat(await page.locator("#phases td.number").first().textContent());
  await page.getByLabel("From, in seconds").fill(String(Math.floor(firstSend)));
  await page.keyboard.press("Enter");
  await page.addStyleTag({ content: CHARTS_ONLY });
  await page.setViewportSize({ width: 980, height: 1200 });
  await page.evaluate(() => globalThis.dispatchEvent(new Event("resize")));
  await page.locator("main").screenshot({ path });
  execFileSync("pngquant", ["--force", "--nofs", "--strip", "--output", path, "96", path]);
  await page.close();
}
