// Presenter mode by keyboard. A clicker sends Page Up and Page Down, or arrow keys.

import { send } from "./controls.js";
import { listen, page } from "./screen.js";
import { onScreen } from "./visits.js";

const ANYWHERE = { PageDown: "next", PageUp: "back", Escape: "leave" };
const OFF_CONTROLS = { ArrowRight: "next", ArrowDown: "next", ArrowLeft: "back", ArrowUp: "back" };
const OFF_BUTTONS = { " ": "next", Enter: "next" };

const presenting = () => page.matches("[data-layout~=presenting]");
const starting = () => onScreen()?.edits.some((edit) => edit.press === "present");
let wasPresenting = false;

// The keys go to the page as soon as it presents, even inside another site's frame.
export function takeKeys() {
  if (presenting() && !wasPresenting) {
    window.focus();
    page.querySelector("[data-press=next]").focus({ preventScroll: true });
  } else if (wasPresenting && !presenting()) page.querySelector("[data-press=present]").focus({ preventScroll: true });
  wasPresenting = presenting();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!(presenting() || starting()) || event.altKey || event.ctrlKey || event.metaKey) return;
  const ownsKeys = target.matches("button:not([data-press=present], [data-press=next]), a, summary, select, [type=text]");
  const press = ANYWHERE[key] ?? (!target.matches("input, select") && OFF_CONTROLS[key] || !ownsKeys && OFF_BUTTONS[key]);
  if (!press) return;
  event.preventDefault();
  send({ press });
}, true);

// After a drag, the arrow keys are the clicker's again.
listen("pointerup", "[type=range]", (slider) => presenting() && setTimeout(() => slider.blur()));
