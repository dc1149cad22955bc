// The page on a phone and on wider screens.

import assert from "node:assert/strict";

/** @typedef {import("playwright-core").Page} Page */

/** Runs in the page. Lists text that is tiny, cut off, off the screen, or on top of other text or a bar. */
function unreadableText() {
  const faults = [];
  /** @type {{ what: string, box: DOMRect, node: Node }[]} */
  const drawn = [...document.querySelectorAll(".track")].map((node) => ({ what: "a bar", box: node.getBoundingClientRect(), node }));
  const walker = document.createTreeWalker(/** @type {Element} */ (document.querySelector("main")), NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const element = /** @type {Element} */ (node.parentElement);
    const what = JSON.stringify(node.textContent);
    if (!node.textContent?.trim() || !element.checkVisibility() || element.closest("option")) continue;
    if (/NaN|undefined|Infinity|\[object/.test(what)) faults.push(`${what} is no figure`);
    const scale = element instanceof SVGGraphicsElement ? (element.getScreenCTM()?.a ?? 1) : 1;
    if (parseFloat(getComputedStyle(element).fontSize) * scale < 11) faults.push(`${what} is too small`);
    // The graph scrolls, and a mission's details have its whole name.
    if (element.closest(".graph")) continue;
    const range = document.createRange();
    range.selectNode(node);
    const frame = (element.closest("td, th, .card") ?? document.body).getBoundingClientRect();
    for (const box of range.getClientRects()) {
      if (box.left < Math.max(0, frame.left) - 1 || box.right > Math.min(innerWidth, frame.right) + 1) faults.push(`${what} sticks out`);
      if (!element.closest(".details")) drawn.push({ what, box, node });
    }
  }
  for (const [index, a] of drawn.entries()) {
    for (const b of drawn.slice(0, index)) {
      const across = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
      const down = Math.min(a.box.bottom, b.box.bottom) - Math.max(a.box.top, b.box.top);
      // The boxes of adjacent lines overlap a little.
      if (a.node !== b.node && across > 1 && down > 4) faults.push(`${a.what} overlaps ${b.what}`);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}

/** @param {Page} page */
export async function nothingOverlapsOrIsCut(page) {
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(17, 19, 23)");
  for (const width of [390, 800, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    await page.reload();
    await page.locator("main[aria-busy=false]").waitFor();
    assert.deepEqual(await page.evaluate(unreadableText), [], `at ${width} px`);
    // Every page of every list.
    while (await page.evaluate(turnPages)) assert.deepEqual(await page.evaluate(unreadableText), [], `at ${width} px`);
  }
}

function turnPages() {
  const buttons = [...document.querySelectorAll(".pager:not([hidden]) [aria-label^=Next][aria-disabled=false]")];
  for (const button of buttons) /** @type {HTMLElement} */ (button).click();
  return buttons.length > 0;
}

/** @param {Page} page */
export async function everyControlWorks(page) {
  const used = await page.evaluate(() => {
    let used = 0;
    /** @param {string} selector */
    const all = (selector) => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);
    const check = () => {
      used++;
      if (/NaN|undefined|Infinity|\[object/.test(all("main")[0].innerHTML)) throw new Error(`a bad figure after ${used} controls`);
    };
    // A control may be drawn anew when it is used, so each is found afresh.
    for (const selector of ["thead button", ".segments button", ".pager button", "[type=checkbox]", ".node", ".chip", ".link"]) {
      for (let at = 0; at < all(selector).length; at++) {
        all(selector)[at].click();
        check();
      }
    }
    for (const box of all("[type=search], [type=number], [type=range]")) {
      for (const text of ["e", "no such ([", "-5", "2.5", "1e12", ""]) {
        box.value = text;
        box.dispatchEvent(new Event("input"));
        check();
      }
    }
    return used;
  });
  assert(used > 100, String(used));
  assert.deepEqual(await page.evaluate(unreadableText), []);
}
