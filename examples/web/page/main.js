// The page's controls and its frame loop. Events only change the state here, and the loop alone calls the player,
// which must be left alone while it loads.
//
// `#campfire` chooses an effect, `?backend=webgl` passes over WebGPU, and `?still` starts each effect paused.

import init, { Player } from "./fwc_web.js";

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @param {number} value @param {number} min @param {number} max */
const clamp = (value, min, max) => Math.min(Math.max(value, min), max);
/** @param {string} id */
const titleOf = (id) => id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");

const options = new URLSearchParams(location.search);
const allowsWebGpu = options.get("backend") !== "webgl";
const main = find("main");
const orbit = { yaw: 20, pitch: 16, zoom: 1 };
/** The sliders that have moved since the last frame. @type {Map<string, number>} */
const moved = new Map();
let isPaused = false;
/** Whether the picture must be drawn again even while paused. */
let isStale = true;

/** @param {boolean} paused */
function setPaused(paused) {
  isPaused = paused;
  find("button").textContent = paused ? "Play" : "Pause";
}

/** @param {number} yaw @param {number} pitch @param {number} zoom */
function moveCamera(yaw, pitch, zoom) {
  orbit.yaw += yaw;
  orbit.pitch = clamp(orbit.pitch + pitch, 2, 85);
  orbit.zoom = clamp(orbit.zoom * zoom, 0.4, 3);
  isStale = true;
}

/** A canvas keeps its first context for good, so each player gets a new one. */
function replaceCanvas() {
  const canvas = /** @type {HTMLCanvasElement} */ (find("canvas").cloneNode());
  find("canvas").replaceWith(canvas);
  canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
  canvas.onpointermove = (event) => event.buttons && moveCamera(-0.3 * event.movementX, 0.3 * event.movementY, 1);
  canvas.onwheel = (event) => {
    event.preventDefault();
    moveCamera(0, 0, Math.exp(-0.001 * event.deltaY));
  };
  canvas.onkeydown = (event) => {
    /** @type {Record<string, [number, number, number]>} */
    const keys = { ArrowLeft: [5, 0, 1], ArrowRight: [-5, 0, 1], ArrowUp: [0, 5, 1], ArrowDown: [0, -5, 1], "+": [0, 0, 1.1], "-": [0, 0, 0.9] };
    if (event.key in keys) moveCamera(...keys[event.key]);
  };
  return canvas;
}

/** @param {Player} player */
function listEffects(player) {
  const link = (/** @type {string} */ id) => Object.assign(document.createElement("a"), { href: `#${id}`, textContent: titleOf(id) });
  find("nav").replaceChildren(...player.effects().map(link));
  find("#backend").textContent = player.is_webgpu() ? "WebGPU" : "WebGL 2";
  find("#switch").textContent = player.is_webgpu() ? "Try WebGL 2" : allowsWebGpu ? "" : "Try WebGPU";
}

/** @param {import("./fwc_web.js").Slider} slider */
function createSlider({ name, min, max, initial }) {
  const input = Object.assign(document.createElement("input"), { type: "range", min, max, step: "any", value: initial });
  input.oninput = () => moved.set(name, input.valueAsNumber);
  const label = document.createElement("label");
  label.append(titleOf(name), input);
  return label;
}

/** @param {Player} player @param {string} id */
async function load(player, id) {
  main.ariaBusy = "true";
  for (const link of find("nav").querySelectorAll("a")) link.ariaCurrent = String(link.hash === `#${id}`);
  find("[aria-current=true]").scrollIntoView({ block: "nearest", inline: "center" });
  await player.load(id);
  if (isPaused) player.pose_for_still();
  moved.clear();
  find("h2").textContent = titleOf(id);
  find("#sliders").replaceChildren(...player.sliders().map(createSlider));
  find("#switch").setAttribute("href", `?${allowsWebGpu ? "backend=webgl" : ""}#${id}`);
  find("#particles").title = player.fallback_reason() ?? "";
  isStale = true;
}

/** @param {Player} player @param {number} seconds */
function drawFrame(player, seconds) {
  moved.forEach((value, name) => player.set_parameter(name, value));
  moved.clear();
  if (!isPaused) player.advance(seconds);
  const scale = Math.min(devicePixelRatio, 2);
  player.draw(main.clientWidth * scale, main.clientHeight * scale, orbit.yaw, orbit.pitch, orbit.zoom);
  isStale = false;
  find("#message").textContent = "";
  main.ariaBusy = "false";
}

/** Plays until something fails. @param {Uint8Array} bundle @returns {Promise<never>} */
async function play(bundle) {
  const canvas = replaceCanvas();
  let isLost = false;
  canvas.addEventListener("webglcontextlost", () => (isLost = true));
  const player = await Player.open(canvas, bundle, allowsWebGpu);
  try {
    listEffects(player);
    const effects = player.effects();
    let shown = "";
    let last = performance.now();
    for (;;) {
      const now = await new Promise(requestAnimationFrame);
      // A tab that was hidden goes on from where it was.
      const seconds = clamp((now - last) / 1000, 0, 0.1);
      last = now;
      if (isLost) throw new Error("the WebGL context has been lost");
      const wanted = effects.find((id) => `#${id}` === location.hash) ?? "campfire";
      if (wanted !== shown) {
        await load(player, wanted);
        shown = wanted;
      } else if (isStale || !isPaused || moved.size > 0) {
        drawFrame(player, seconds);
        const count = isPaused ? "particles" : `${player.particles().toLocaleString("en")} particles`;
        find("#particles").textContent = `${count} on the ${player.fallback_reason() ? "CPU" : "GPU"}`;
      }
    }
  } finally {
    player.free();
  }
}

async function fetchBundle() {
  const response = await fetch("content.fwb");
  if (!response.ok) throw new Error(`content.fwb could not be fetched (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

async function start() {
  const [bundle] = await Promise.all([fetchBundle(), init()]);
  // A driver's update or a laptop's sleep can take the device away. The browser then gives another.
  for (let tries = 3; ; tries--) {
    try {
      await play(bundle);
    } catch (error) {
      if (tries === 0 || !String(error).endsWith("has been lost")) throw error;
    }
  }
}

setPaused(options.has("still") || matchMedia("(prefers-reduced-motion: reduce)").matches);
find("button").onclick = () => setPaused(!isPaused);
new ResizeObserver(() => (isStale = true)).observe(main);
start().catch((error) => {
  find("#message").textContent = `The effects cannot be played: ${error.message ?? error}`;
  main.ariaBusy = "false";
});
