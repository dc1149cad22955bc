// The page by keyboard alone, and the choices that its link keeps.

import assert from "node:assert/strict";

/** @typedef {import("playwright-core").Page} Page */

/** Runs in the page. Describes what has the focus, and says whether the middle of it can be seen. */
function focus() {
  const element = /** @type {HTMLElement} */ (document.activeElement);
  const { left, top, width, height } = element.getBoundingClientRect();
  const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
  const label = element.ariaLabel ?? element.closest("label")?.textContent ?? element.textContent;
  return { isLost: element === document.body, isSeen: element.contains(onTop), label: label?.slice(0, 80) ?? "" };
}

/** @param {Page} page */
export async function focusIsNeverHidden(page) {
  for (const key of ["Tab", "Shift+Tab"]) {
    let stops = 0;
    for (;;) {
      await page.keyboard.press(key);
      const { isLost, isSeen, label } = await page.evaluate(focus);
      // Past the last control, the focus leaves the page.
      if (isLost) break;
      assert(isSeen, `${label} is hidden after ${key}`);
      assert(++stops < 1000);
    }
    assert(stops > 50, String(stops));
  }
}

/** @param {Page} page */
export async function focusStaysAfterEachChoice(page) {
  const controls = [
    "#time-to-kill thead button",
    "#time-to-kill [aria-label='Next targets']",
    "#weapons thead button",
    "#weapons [type=checkbox]",
    "#drop-odds [aria-label='Next drops']",
    "#drop-odds .link",
    "#missions .node",
  ];
  for (const selector of controls) {
    await page.locator(selector).first().focus();
    const { label } = await page.evaluate(focus);
    // Often enough to reach the last page.
    for (let press = 0; press < 9; press++) {
      await page.keyboard.press("Space");
      const after = await page.evaluate(focus);
      assert.deepEqual([after.isLost, after.label], [false, label], selector);
    }
  }
}

/** @param {Page} page */
export async function spaceOpensAMissionInView(page) {
  for (const width of [390, 1280]) {
    await page.setViewportSize({ width, height: 700 });
    for (const node of await page.locator("#missions .node").all()) {
      await node.focus();
      const name = await node.locator(".name").textContent();
      await page.keyboard.press("Space");
      assert.equal(await page.locator(".details h3").textContent(), name);
      const details = await page.locator(".details").boundingBox();
      assert(details && details.y >= 0 && details.y + details.height <= 701, `${name}: ${JSON.stringify(details)}`);
      assert((await page.evaluate(focus)).isSeen, `${name} has scrolled away`);
    }
  }
}

/** Needs the starter's content. @param {Page} page */
export async function chartsAreReadByKeyboard(page) {
  /** @param {string} section @param {string[]} keys */
  async function read(section, ...keys) {
    const chart = page.locator(`${section} .chart`);
    await chart.focus();
    for (const key of keys) await page.keyboard.press(key);
    const figure = await page.locator(`${section} .readout dd`).textContent();
    assert((await chart.getAttribute("aria-valuetext"))?.endsWith(` ${figure}`));
    return [await page.locator(`${section} [type=number]`).inputValue(), figure];
  }
  assert.deepEqual(await read("#xp-curves", "Home"), ["1", "0"]);
  assert.deepEqual(await read("#xp-curves", "ArrowRight"), ["2", "80"]);
  assert.deepEqual(await read("#xp-curves", "ArrowLeft", "ArrowLeft"), ["1", "0"]);
  // The rifle's 16 falls to 9.6 between 25 m and 70 m, and it reaches 100 m.
  assert.deepEqual(await read("#weapons", "End"), ["100", "9.6"]);
  assert.deepEqual(await read("#weapons", ...Array(5).fill("PageDown"), "ArrowLeft", "ArrowRight"), ["50", "12.4"]);
}

/** @param {Page} page */
export async function choicesSurviveAReload(page) {
  const shown = () => page.locator("main").innerText();
  const before = await shown();
  await page.locator("#time-to-kill [type=range]").press("End");
  await page.locator("#time-to-kill").getByRole("button", { name: "Shots" }).click();
  await page.locator("#time-to-kill thead button").nth(1).click();
  await page.getByLabel("Next targets").click();
  await page.locator("#weapons thead button").nth(2).click();
  await page.locator("#weapons [type=checkbox]:checked").first().click();
  await page.locator("#xp-curves [type=number]").fill("7");
  await page.getByLabel("Player level").fill("12");
  await page.locator("#drop-odds .link").first().click();
  await page.locator("#gear [type=range]").press("End");
  await page.locator("#missions .node").nth(2).click();
  await page.getByRole("link", { name: "Gear", exact: true }).click();
  await page.waitForURL(/#gear\?.*mission=/);
  const chosen = await shown();
  assert.notEqual(chosen, before);

  const address = page.url();
  await page.goto("about:blank");
  await page.goto(address);
  await page.locator("main[aria-busy=false]").waitFor();
  assert.equal(await shown(), chosen);
  const heading = await page.locator("#gear h2").boundingBox();
  assert(heading && heading.y > 40 && heading.y < 200, JSON.stringify(heading));

  // A link from an older report names things that are gone.
  await page.goto("about:blank");
  await page.goto(address.replace(/=[^&]*/g, "=gone"));
  await page.locator("main[aria-busy=false]").waitFor();
  assert.doesNotMatch(await shown(), /NaN|undefined/);
}
