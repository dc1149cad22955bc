// Plays scenarios on a report in Chromium: `node run.mjs REPORT.html SCENARIO..`.
// `cli/tests/cli/designer/report.rs` writes the report and starts this in the project's folder, with `FWC` naming the command.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

import * as figures from "./figures.mjs";
import * as keyboard from "./keyboard.mjs";
import * as layout from "./layout.mjs";

/** @type {Record<string, (page: import("playwright-core").Page) => Promise<void>>} */
const scenarios = {
  ...figures,
  ...keyboard,
  ...layout,
  dump: async (page) => console.log(await page.locator("main").innerHTML()),
};

const [file, ...wanted] = process.argv.slice(2);
const executablePath = process.env.PATH?.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
assert(executablePath, "this test needs `chromium` on the PATH; tests/run installs it");
const browser = await chromium.launch({ executablePath });
try {
  for (const scenario of wanted) {
    const page = await browser.newPage({ viewport: { width: 390, height: 800 }, colorScheme: "dark", offline: true });
    page.setDefaultTimeout(120_000);
    /** @type {string[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(pathToFileURL(file).href);
    assert.deepEqual(errors, []);
    await page.locator("main[aria-busy=false]").waitFor();
    await scenarios[scenario](page);
    assert.deepEqual(errors, []);
    await page.close();
  }
} finally {
  await browser.close();
}
