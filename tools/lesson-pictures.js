// Draws the pictures of docs/lessons again: node tools/lesson-pictures.js. It needs pngquant.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { downloaded, figuresOf, isocube, launch, lessons, root } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "isocube-pictures-"));
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });

function store(name, png) {
  writeFileSync(
    join(root, `docs/images/${name}.png`),
    execFileSync("pngquant", ["--nofs", "64"], { input: png }),
  );
}

async function openReport(lesson, ...settings) {
  isocube("run", `scenarios/lessons/${lesson}.json`, "--out", folder, "--replace", ...settings);
  await page.goto(`file://${folder}/report.html`);
}

for (const lesson of lessons) {
  await openReport(lesson);
  for (const id of figuresOf(lesson)) {
    store(`${lesson}-${id}`, await downloaded(page, page.locator(`#${id} >> text=Download PNG`)));
  }
}

// The README's picture is the top of a report, down to its first curves.
await openReport("06-exchange-or-transpose");
const { y, height } = await page.locator("#time .frame").boundingBox();
store(
  "report",
  await page.screenshot({ fullPage: true, clip: { x: 0, y: 0, width: 1200, height: y + height } }),
);

await browser.close();
rmSync(folder, { recursive: true });
