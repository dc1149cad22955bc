// Tests the built page in Chromium: `node browser.mjs SITE STILLS KEPT [CHECK..]`. `tests/platforms` starts it.
// STILLS holds the native pictures, and KEPT gets the browser's, for a person to look at.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const [site, stills, kept, ...wanted] = process.argv.slice(2);
/** As in `tests/stills`. */
const SIDE = 320;
/** Pixels count as different when a channel is this far apart, of 255, after both pictures are halved. */
const TOLERANCE = 10;
/** Of the 25,600 in a halved picture. */
const MAX_DIFFERENT = 60;
/** Its trails are thinner than a pixel, and rasterisers differ on which pixels those touch. */
const MAX_DIFFERENT_IN_FIREWORKS = 250;
/** Without these, Chromium on Linux has WebGL 2 and no WebGPU. */
const WEBGPU = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"];

/**
 * Opens an address of the site in a new browser. Nothing may be thrown or logged as an error while `check` runs.
 * @param {string[]} args @param {string} address @param {(page: Page) => Promise<void>} check
 */
async function visit(args, address, check) {
  const executablePath = process.env.PATH?.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  assert(executablePath, "this test needs `chromium` on the PATH");
  const browser = await chromium.launch({ executablePath, args });
  try {
    const page = await browser.newPage({ viewport: { width: 1100, height: 760 } });
    page.setDefaultTimeout(240_000);
    /** @type {string[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.on("console", (message) => /error|invalid/i.test(`${message.type()} ${message.text()}`) && errors.push(message.text()));
    await page.route("**", (route) => {
      const path = new URL(route.request().url()).pathname;
      if (path === "/blank") return route.fulfill({ contentType: "text/html", body: "" });
      return route.fulfill({ path: join(site, path === "/" ? "index.html" : path) });
    });
    await page.addInitScript(instrument);
    await page.goto(`http://localhost/${address}`);
    await check(page).finally(() => assert.deepEqual(errors, []));
  } finally {
    await browser.close();
  }
}

/** Runs in the page. It keeps the latest device, and spoils each compute pipeline while `refusesCompute` is set. */
function instrument() {
  const global = /** @type {any} */ (globalThis);
  if (!global.GPUDevice) return;
  const { createComputePipeline, createCommandEncoder } = global.GPUDevice.prototype;
  global.GPUDevice.prototype.createCommandEncoder = function (/** @type {unknown} */ descriptor) {
    global.device = this;
    return createCommandEncoder.call(this, descriptor);
  };
  global.GPUDevice.prototype.createComputePipeline = function (/** @type {any} */ descriptor) {
    if (global.refusesCompute) descriptor.compute.entryPoint = "missing";
    return createComputePipeline.call(this, descriptor);
  };
}

/** Waits until the page has drawn an effect. @param {Page} page @param {string} id */
async function show(page, id) {
  await page.evaluate((id) => (location.hash = id), id);
  await page.waitForFunction((id) => {
    const failure = document.querySelector("#message")?.textContent;
    if (failure?.includes("cannot")) throw new Error(failure);
    return document.querySelector(`main[aria-busy=false]`) && document.querySelector(`[href="#${id}"][aria-current=true]`);
  }, id);
}

/** @param {Page} page @param {string} id @param {string} name */
async function takeStill(page, id, name) {
  await page.evaluate((side) => {
    const style = `main { position: fixed; top: 0; left: 0; width: ${side}px; height: ${side}px } main > :not(canvas) { visibility: hidden }`;
    if (!document.querySelector("style")) document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
  }, SIDE);
  await show(page, id);
  await page.locator(`canvas[width="${SIDE}"]`).waitFor();
  return page.screenshot({ clip: { x: 0, y: 0, width: SIDE, height: SIDE }, path: join(kept, `${name}.png`) });
}

/** How many pixels of a picture differ from an effect's native one. @param {Page} page @param {Buffer} picture @param {string} id */
function countDifferences(page, picture, id) {
  const files = [picture, readFileSync(join(stills, `${id}.png`))].map((png) => png.toString("base64"));
  return page.evaluate(async ({ files, side, tolerance }) => {
    const [ours, native] = await Promise.all(files.map(async (file) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${file}`)).blob());
      const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true }));
      context.drawImage(image, 0, 0, side, side);
      return context.getImageData(0, 0, side, side).data;
    }));
    let count = 0;
    for (let at = 0; at < ours.length; at += 4) {
      if ([0, 1, 2].some((channel) => Math.abs(ours[at + channel] - native[at + channel]) > tolerance)) count++;
    }
    return count;
  }, { files, side: SIDE / 2, tolerance: TOLERANCE });
}

/** @param {Page} page @param {string} id @param {string} name */
async function assertLooksNative(page, id, name) {
  const count = await countDifferences(page, await takeStill(page, id, name), id);
  assert(count <= MAX_DIFFERENT, `${count} pixels of ${name}.png differ from the native picture`);
}

/** @param {Page} page @param {string} backend @param {string} processor */
async function drawsEveryEffect(page, backend, processor) {
  const effects = readdirSync(stills).map((file) => file.replace(".png", ""));
  /** @type {Record<string, number>} */
  const counts = {};
  for (const id of effects) {
    counts[id] = await countDifferences(page, await takeStill(page, id, `${id}-${processor}`), id);
    assert.equal(await page.textContent("#heading p"), `${backend} particles on the ${processor}`);
  }
  console.log(`  ${effects.length} effects on ${backend}; at most ${Math.max(...Object.values(counts))} pixels differ`);
  assert.equal(await page.locator("nav a").count(), effects.length);
  const isTooMany = (/** @type {[string, number]} */ [id, count]) => count > (id === "fireworks" ? MAX_DIFFERENT_IN_FIREWORKS : MAX_DIFFERENT);
  assert.deepEqual(Object.entries(counts).filter(isTooMany), []);
  // These two are framed alike, and the comparison must tell them apart.
  assert((await countDifferences(page, await takeStill(page, "lava", "control"), "poison")) > 10 * MAX_DIFFERENT);
}

/** @param {Page} page @param {() => void} lose */
async function playsOnAfter(page, lose) {
  await assertLooksNative(page, "torch", "before-loss");
  const canvas = await page.locator("canvas").elementHandle();
  await page.evaluate(lose);
  await page.evaluate(() => (location.hash = "portal"));
  await page.waitForFunction((canvas) => !canvas?.isConnected, canvas);
  await assertLooksNative(page, "portal", "after-loss");
}

/**
 * What a renderer from the plain `build` returns: from the build if that fails, and otherwise from each of some frames.
 * @param {Page} page @param {string} target @param {"" | "refusal" | "loss"} trouble @returns {Promise<string[]>}
 */
function runTrial(page, target, trouble) {
  return page.evaluate(async ({ target, trouble, address }) => {
    const global = /** @type {any} */ (globalThis);
    const { default: init, Trial } = await import(address);
    await init();
    global.refusesCompute = trouble === "refusal";
    const bundle = new Uint8Array(await (await fetch("content.fwb")).arrayBuffer());
    const trial = await Trial.open(bundle, target).catch(String);
    if (typeof trial === "string") return [trial];
    const results = [];
    for (let frame = 0; frame < 8; frame++) {
      await global.device.queue.onSubmittedWorkDone();
      await new Promise(requestAnimationFrame);
      if (frame === 3 && trouble === "loss") global.device.destroy();
      results.push(await Promise.resolve().then(() => trial.frame() ?? "ok").catch(String));
    }
    return results;
  }, { target, trouble, address: "/trial.js" });
}

/** @type {Record<string, () => Promise<void>>} */
const checks = {
  webgpu: () => visit(WEBGPU, "?still", (page) => drawsEveryEffect(page, "WebGPU", "GPU")),

  webgl: () => visit([], "?still", (page) => drawsEveryEffect(page, "WebGL 2", "CPU")),

  refusedComputeFallsBack: () => visit(WEBGPU, "?still#torch", async (page) => {
    await show(page, "torch");
    await page.evaluate("refusesCompute = true");
    await assertLooksNative(page, "campfire", "fallback");
    assert.equal(await page.textContent("#heading p"), "WebGPU particles on the CPU");
    assert.match((await page.getAttribute("#particles", "title")) ?? "", /refused.*missing/s);
  }),

  lostDeviceIsReplaced: () => visit(WEBGPU, "?still#torch", (page) => playsOnAfter(page, () => /** @type {any} */ (globalThis).device.destroy())),

  lostContextIsReplaced: () => visit([], "?still#torch", (page) => playsOnAfter(page, () => {
    document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
  })),

  lateErrorsAreReturned: () => visit(WEBGPU, "blank", async (page) => {
    assert.deepEqual(await runTrial(page, "good", ""), Array(8).fill("ok"));
    assert.match((await runTrial(page, "unblendable", "")).join(), /^Error.*Rgba32Float cannot be blended$/);
    assert.match((await runTrial(page, "three samples", "")).join(), /^Error.*that many samples$/);
    assert.match((await runTrial(page, "colour as depth", "")).join(), /^Error.*Rgba8Unorm cannot be attached there$/);
    for (const result of await runTrial(page, "good", "refusal")) assert.match(result, /refused.*missing/s);
    const results = await runTrial(page, "good", "loss");
    assert.deepEqual(results.slice(0, 3), Array(3).fill("ok"));
    assert.deepEqual(results.slice(5), Array(3).fill("Error: the GPU device has been lost"));
  }),

  controlsWork: () => visit(WEBGPU, "?backend=webgl&still#campfire", async (page) => {
    await show(page, "campfire");
    assert.equal(await page.textContent("#backend"), "WebGL 2");
    await page.screenshot({ path: join(kept, "page.png") });
    await page.setViewportSize({ width: 390, height: 700 });
    await page.getByRole("link", { name: "Rain" }).click();
    await show(page, "rain");
    await page.screenshot({ path: join(kept, "phone.png") });
    assert((await page.evaluate(() => document.documentElement.scrollWidth)) <= 390);

    const middle = () => page.screenshot({ clip: { x: 50, y: 300, width: 290, height: 200 } });
    const before = await middle();
    await page.locator("canvas").press("ArrowLeft");
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert(!before.equals(await middle()), "the camera did not turn");
    await page.getByRole("button", { name: "Play" }).click();
    await page.getByText(/^[1-9][\d,]* particles/).waitFor();
    await page.getByLabel("Amount").press("Home");
    await page.getByText(/^0 particles/).waitFor();
  }),
};

mkdirSync(kept, { recursive: true });
for (const name of wanted.length > 0 ? wanted : Object.keys(checks)) {
  console.log(`browser: ${name}`);
  await checks[name]().catch((error) => {
    console.error(error);
    process.exitCode = 1;
  });
}
