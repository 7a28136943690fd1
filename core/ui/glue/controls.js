// Turns what the user does to sliders, boxes and buttons into edits, and shows at once as much of
// their effect as the packet's frames hold.

import { fill, fit, listen, page, showFrame } from "./screen.js";
import { commit, draft, edit, go, isBehind, isBusy, onScreen } from "./visits.js";

const LONGEST_TEXT = 100_001; // enough for the server to say that it is too long
const DOUBLE_CLICK_MS = 500;
const SLIP_PIXELS = 8;

let moved = null; // a slider that has not been let go: {name, stop}
let since = []; // the edits that the packet on the screen does not know of
let touch = null, pointing = false, lastPress = null;

const stopsOf = (slider) => slider.dataset.stops.split("|");
const sliderNamed = (name) => page.querySelector(`#slider-${name}`);
const ahead = () => [...since, ...(moved ? [moved] : [])].filter((change) => !change.open);

// Frames hold the other settings as the server last saw them.
function inFrames(changes) {
  const { name, stop } = changes.at(-1), slider = sliderNamed(name);
  return slider?.dataset.first && stopsOf(slider).includes(stop) && changes.every((c) => c.stop && c.name === name);
}

// What the frames cannot show is dimmed: at once under a slider, and otherwise if the answer is slow.
export function markWaiting(change) {
  if (change) since.push(change);
  const changes = ahead(), body = document.body;
  if (changes.length && !inFrames(changes)) body.dataset.stale = moved || body.dataset.stale === "now" ? "now" : "soon";
  else if (isBehind()) body.dataset.stale = "soon";
  else delete body.dataset.stale;
  body.toggleAttribute("data-busy", isBusy());
}

function place({ name, stop, text }) {
  const slider = sliderNamed(name), box = page.querySelector(`#box-${name}`);
  const position = slider ? stopsOf(slider).indexOf(stop) : -1;
  if (position < 0) return void (box && fill(box, text ?? stop));
  const shown = (slider.dataset.shown ?? slider.dataset.stops).split("|")[position];
  slider.value = position;
  if (inFrames(ahead())) showFrame(Number(slider.dataset.first) + position);
  fill(box, shown);
  slider.setAttribute("aria-valuetext", shown + slider.dataset.unit);
}

// Whether an answer is already out of date, so that showing it would make a control jump back.
export const isOvertaken = () => Boolean(moved) || onScreen().edits.some((change) => change.name);

// After a packet has been shown: the controls go back to where the user has put them since.
export function catchUp() {
  since = [...onScreen().edits];
  since.filter((change) => change.name).forEach(place);
}

function follow(slider) {
  endTyping();
  moved = { name: slider.name, stop: stopsOf(slider)[slider.value] };
  place(moved);
  markWaiting();
}

function release(wait) {
  const change = moved;
  moved = null;
  if (change) edit(change, wait);
}

function endTyping() {
  if (!onScreen().draft) return;
  for (const box of page.querySelectorAll("[type=text]")) box.typing = false;
  commit();
}

// Whatever is under way becomes an edit.
export function finish() {
  release();
  endTyping();
}

export function send(change) {
  finish();
  edit(change);
}

// A browser moves the thumb to a finger as it lands, before anyone knows whether that finger means
// to scroll. So the thumb is held back until the finger has moved sideways, or has tapped.
listen("touchstart", "[type=range]", (slider, { touches: [finger] }) => {
  touch = { x: finger.clientX, y: finger.clientY, means: "", ...(touch?.slider === slider ? touch : { slider, from: slider.value }) };
}, { passive: true, capture: true });
listen("pointerdown", "[type=range]", (slider, event) => {
  pointing = true;
  touch = event.pointerType === "touch" ? { slider, from: slider.value } : null;
}, true);
listen("touchmove", "[type=range]", (_slider, { touches: [finger] }) => {
  if (!touch || touch.means) return;
  const across = Math.abs(finger.clientX - touch.x), down = Math.abs(finger.clientY - touch.y);
  if (Math.max(across, down) > SLIP_PIXELS) touch.means = across > down ? "drag" : "scroll";
  if (touch.means === "drag") catchFinger();
}, { passive: true, capture: true });
for (const type of ["touchend", "touchcancel"]) {
  listen(type, "[type=range]", () => {
    if (touch && !touch.means && type === "touchend") catchFinger();
    setTimeout(() => {
      touch = null;
      release();
    });
  });
}

function catchFinger() {
  touch.means = "drag";
  if (touch.to === undefined) return;
  touch.slider.value = touch.to;
  follow(touch.slider);
}

listen("input", "[type=range]", (slider) => {
  if (!touch || touch.means === "drag") return follow(slider);
  touch.to = slider.value;
  slider.value = touch.from;
});
listen("keydown", "[type=range]", () => (pointing = false));
listen("change", "[type=range]", () => release(pointing ? 0 : 150));
// A drag that ends where it began fires no change.
addEventListener("pointerup", () => setTimeout(release));

listen("input", "[type=text]", (box) => {
  box.typing = true;
  fit(box);
  draft({ name: box.name, text: box.value.slice(0, LONGEST_TEXT) });
});
listen("keydown", "[type=text]", (_, { key }) => key === "Enter" && endTyping());
// Also sent as a box is removed, in the midst of which the page cannot change.
listen("focusout", "[type=text]", () => queueMicrotask(endTyping));
listen("change", "#side select", (menu) => send({ name: menu.name, text: menu.value }));

listen("click", "[data-press]", (button, { clientX: x, clientY: y, timeStamp: time }) => {
  const again = lastPress && time - lastPress.time < DOUBLE_CLICK_MS && Math.hypot(x - lastPress.x, y - lastPress.y) < 3 * SLIP_PIXELS;
  lastPress = "once" in button.dataset ? { x, y, time } : null;
  const unanswered = lastPress && onScreen().edits.at(-1)?.press === button.dataset.press;
  if (!again && !unanswered && !button.hasAttribute("aria-disabled")) send({ press: button.dataset.press });
});
listen("click", "[data-open]", ({ dataset }) => send({ open: dataset.open }));
listen("click", "[data-edit]", (button) => {
  if (button.closest("[data-behind]")) return; // it is for a table that is being read anew
  send(JSON.parse(button.dataset.edit));
  button.closest("dialog")?.close();
  button.closest(".control")?.querySelector("[aria-invalid]").focus();
});
listen("click", "#explain", (button) => button.setAttribute("aria-pressed", document.body.toggleAttribute("data-explaining")));

listen("click", "a[data-page]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return; // for another tab
  event.preventDefault();
  go(link.dataset.page);
});
function foldMenu({ target, key }) {
  const opener = !key && target.closest?.("#menu summary");
  if (key && key !== "Escape") return;
  for (const list of page.querySelectorAll("#menu details[open]")) list.open = list === opener?.parentNode;
}
document.addEventListener("click", foldMenu);
document.addEventListener("keydown", foldMenu);
