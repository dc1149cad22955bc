// Uses the report as a reader would, and leaves what it saw in the element `seen`.

/** @type {string[]} */
const errors = [];
addEventListener("error", (event) => errors.push(event.message));

/** @param {string} selector @returns {any[]} */
const all = (selector) => [...document.querySelectorAll(selector)];

/** @param {HTMLInputElement} box @param {string} text */
function type(box, text) {
  box.value = text;
  box.dispatchEvent(new Event("input"));
}

const background = getComputedStyle(document.body).backgroundColor;
type(all("#drop-odds input")[0], "EMBER core");
const found = all("#drop-odds tbody td:nth-child(2)").map((cell) => cell.textContent);
type(all("#drop-odds input")[0], "");

let [widest, steps] = [0, 0];
function look() {
  widest = Math.max(widest, document.documentElement.scrollWidth);
  if (/NaN|undefined|Infinity|\[object/.test(all("main")[0].innerHTML)) errors.push(`a bad figure at step ${steps}`);
  steps++;
}

// A control may be drawn anew when it is used, so each is found afresh.
for (const selector of ["thead button", ".segments button", ".pager button", "[type=checkbox]", ".node"]) {
  for (let at = 0; at < all(selector).length; at++) {
    all(selector)[at].dispatchEvent(new MouseEvent("click", { bubbles: true }));
    look();
  }
}
for (const box of all("[type=search]")) for (const text of ["e", "no such ([", ""]) type(box, text), look();
for (const target of all(".chart svg, .heat td")) target.dispatchEvent(new PointerEvent("pointermove", { clientX: 200 }));

const seen = { errors, found, background, steps, overflow: widest - document.documentElement.clientWidth };
document.body.replaceChildren(Object.assign(document.createElement("pre"), { id: "seen", textContent: JSON.stringify(seen) }));
