// Joins the parts of the glue, inside the component that shell.py mounts.

import { takeKeys } from "./clicker.js";
import { catchUp, finish, isOvertaken, markWaiting } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { page, show } from "./screen.js";
import { begin, isBusy } from "./visits.js";

const trouble = Object.assign(document.createElement("p"), { id: "trouble", role: "alert" });
let started = false;

// CSS's light-dark() would do this, but only from iOS 17.5 and Chrome 123.
function followTheme() {
  const app = document.querySelector(".stApp");
  const follow = () => (document.body.dataset.theme = getComputedStyle(app).colorScheme);
  new MutationObserver(follow).observe(app, { attributeFilter: ["class"] });
  follow();
}

export function start(parent, { release, offline }) {
  if (page.parentNode !== parent) parent.append(page, trouble);
  if (started) return;
  started = true;
  followTheme();
  begin({
    display(packet, { arriving, answered }) {
      if (packet.release !== release) return location.reload();
      trouble.textContent = "";
      if (arriving || !isOvertaken()) {
        show(packet);
        catchUp();
        takeKeys();
        if (answered && packet.dialog) openDialog(packet.dialog);
      }
      markWaiting();
    },
    leaving: finish,
    changed: markWaiting,
    offline() {
      if (isBusy()) trouble.textContent = offline;
    },
    refused(message) {
      trouble.textContent = message;
      markWaiting();
    },
  });
}
