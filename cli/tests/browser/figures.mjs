// What the page shows, against what the commands print for `build/content.fwb`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

/** @typedef {import("playwright-core").Page} Page */

/** @param {string} question @param {...string} rest */
function query(question, ...rest) {
  const words = ["query", question, "build/content.fwb", ...rest, "--json"];
  return JSON.parse(execFileSync(process.env.FWC ?? "fwc", words, { encoding: "utf8", maxBuffer: 1 << 28 }));
}

/** The page has three significant digits, or two decimals. @param {string} text @param {number} wanted @param {string} what */
function assertShows(text, wanted, what) {
  const shown = parseFloat(text.replaceAll(",", ""));
  const decimals = text.match(/\.(\d+)/)?.[1].length ?? 0;
  assert(Math.abs(shown - wanted) <= 0.501 * 10 ** -decimals, `${what}: ${text} is not ${wanted}`);
}

/** For the id that goes with a name. @param {Page} page */
const dataOf = async (page) => JSON.parse((await page.locator("#data").textContent()) ?? "");

/** The text of each cell of each row, over every page. @param {Page} page @param {string} section @param {string} things */
async function rowsOf(page, section, things) {
  const rows = [];
  const previous = page.locator(`${section} [aria-label='Previous ${things}']`);
  const next = page.locator(`${section} [aria-label='Next ${things}']`);
  while ((await previous.getAttribute("aria-disabled")) === "false") await previous.click();
  for (;;) {
    const cells = (/** @type {HTMLTableRowElement[]} */ rows) => rows.map((row) => [...row.cells].map((cell) => cell.innerText.trim().split("\n")));
    rows.push(...(await page.locator(`${section} tbody tr`).evaluateAll(cells)));
    if ((await next.getAttribute("aria-disabled")) === "true") return rows;
    await next.click();
  }
}

/** @param {Page} page */
export async function xpIsExactAtEveryLevel(page) {
  const box = page.locator("#xp-curves [type=number]");
  const curves = await page.locator("#xp-curves .readout dt").allTextContents();
  const totals = curves.map((curve) => query("xp", curve).totals);
  for (const level of [1, 2, 19, 20, 21, 249, 250, 251, 998, 999]) {
    await box.fill(String(level));
    const wanted = totals.map((curve) => curve[level - 1]?.toLocaleString("en") ?? "–");
    assert.deepEqual(await page.locator("#xp-curves .readout dd").allTextContents(), wanted);
  }
  await box.fill("20");
  assert.equal(await page.locator("#xp-curves .readout div", { hasText: "paragon" }).locator("dd").textContent(), "53,715");
}

/** The report is written with `--distance 75,0,47.5`. @param {Page} page */
export async function timesToKillAreThoseOfTheQuery(page) {
  const data = await dataOf(page);
  /** @type {{ id: string, name: string }[][]} */
  const [weapons, targets] = [[...data.weapons, ...data.duels.gear], data.duels.targets];
  const slider = page.locator("#time-to-kill [type=range]");
  const distances = [];
  let spreads = 0;
  for (let stop = 0; stop <= Number(await slider.getAttribute("max")); stop++) {
    await slider.fill(String(stop));
    const metres = parseFloat((await page.locator("#time-to-kill output").textContent()) ?? "");
    distances.push(metres);
    /** @type {{ weapon: string, target: string, simulated: { seconds: number | null }, chance?: { seconds: Record<string, number> } }[]} */
    const fights = query("ttk", "--distance", String(metres)).tables.standard;
    const rows = await rowsOf(page, "#time-to-kill", "weapons");
    assert.equal(rows.length * targets.length, fights.length);
    for (const { weapon, target, simulated, chance } of fights) {
      const row = rows.find(([[name]]) => name === weapons.find(({ id }) => id === weapon)?.name) ?? [];
      const [text, spread] = row[1 + targets.findIndex(({ id }) => id === target)];
      if (simulated.seconds === null) assert.doesNotMatch(text, /^\d/);
      else assertShows(text, simulated.seconds, `${weapon} against ${target} at ${metres} m`);
      if (spread && chance) {
        const ends = spread.split("–").map(Number);
        assert(Math.abs(ends[0] / chance.seconds.low - 1) < 0.06 && Math.abs(ends[1] / chance.seconds.high - 1) < 0.06, spread);
        spreads++;
      }
    }
  }
  assert.deepEqual(distances, [0, 47.5, 75]);
  assert(spreads > 0 && data.duels.gear.length === 2);
}

/** @param {Page} page */
export async function eachTimeToKillIsInItsOwnCell(page) {
  await page.goto(`${page.url()}#?ttk.table=tough&ttk.distance=80&ttk.show=Shots`);
  await page.locator("main[aria-busy=false]:has(output:text('80 m'))").waitFor();
  // Shots of 16, and then 40, x 0.6 x 0.5 against 100 health, and against 160 behind armour that stops a fifth.
  assert.deepEqual(await page.locator("#time-to-kill td").allTextContents(), ["21", "42", "9", "17"]);
}

/** @param {Page} page */
export async function oddsAreThoseOfTheQuery(page) {
  /** @type {{ id: string, name: string, kind: string }[]} */
  const outcomes = (await dataOf(page)).loot.outcomes;
  for (const [level, isNight] of /** @type {const} */ ([[1, false], [4, true], [5, false], [77, true]])) {
    await page.getByLabel("Player level").fill(String(level));
    await page.getByLabel("night", { exact: true }).setChecked(isNight);
    const options = ["--level", String(level), ...(isNight ? ["--flag", "night"] : []), "--full"];
    const rows = (await rowsOf(page, "#drop-odds", "drops")).filter(([, [, kind], [chance]]) => !kind && !chance.includes("now"));
    for (const table of ["boss", "grunt", "night_chest"]) {
      const wanted = Object.entries(query("odds", table, ...options).items);
      const shown = rows.filter(([[id]]) => id === table);
      assert.equal(shown.length, wanted.length, table);
      for (const [item, odds] of wanted) {
        const name = outcomes.find(({ id, kind }) => id === item && !kind)?.name;
        const [, , [chance], , [mean], [withPity], [, sure]] = shown.find(([, [drop]]) => drop === name) ?? [];
        const what = `${item} from ${table} with ${options}`;
        assertShows(chance, odds.at_least_one * 100, what);
        assertShows(mean, odds.expected, what);
        assert.equal(sure, odds.guaranteed_within && `sure in ${odds.guaranteed_within}`, what);
        assert.equal(sure !== undefined, item === "relic" && level >= 5, what);
        if (sure) assertShows(withPity, odds.long_run_share * 100, what);
      }
    }
  }
}

/** @param {Page} page */
export async function dropsAreFoundExactlyAndBehindFlags(page) {
  const drops = async () => (await rowsOf(page, "#drop-odds", "drops")).map(([[table], [drop], [chance]]) => [table, drop, chance]);
  await page.getByLabel("Find an item or a table").fill("moonstone");
  assert.deepEqual(await drops(), [["night_chest", "Moonstone", "0% now. Drops with night set"]]);
  await page.getByRole("button", { name: "Drops with night" }).click();
  assert.deepEqual(await drops(), [["night_chest", "Moonstone", "100%"]]);

  await page.getByLabel("Find an item or a table").fill("milk tooth");
  await page.getByLabel("Player level").fill("200");
  assert.deepEqual(await drops(), [["cub", "Milk tooth", "0% now. Drops with level 30"]]);

  // The table "kiln_boss" holds the name of the table "boss".
  await page.getByLabel("Find an item or a table").fill("");
  const tables = async () => [...new Set((await drops()).map(([table]) => table))];
  await page.locator("#drop-odds").getByRole("button", { name: "boss", exact: true }).first().click();
  assert.deepEqual(await tables(), ["boss"]);
  await page.getByLabel("Show every table").click();
  assert((await tables()).includes("kiln_boss"));
}

/** @param {Page} page */
export async function aBrokenExpectationSaysThatItStopsTheBuild(page) {
  assert.equal(await page.locator(".verdict").textContent(), "This content does not build: 2 expectations are broken.");
  assert.doesNotMatch(await page.locator("main").innerText(), /content builds|no warnings/);
  const rows = await rowsOf(page, "#expectations", "expectations");
  /** @param {string} id */
  const row = (id) => rows.find(([[, detail]]) => detail.startsWith(id))?.slice(2).flat();
  const excess = query("xp", "hero").totals[19] - 1000;
  assert.deepEqual(row("broken"), ["✗ Broken", "stops the build", `${excess.toLocaleString("en")} XP above the maximum`]);
  assert.deepEqual(row("never"), ["✗ Broken", "stops the build", ""]);
  assert.deepEqual(row("roomy"), ["✓ Holds", "warns if broken", "30 XP above the minimum"]);
}
