// Share and Your data. Their markup comes from Python: see share.py and own_data.py.

import { send } from "./controls.js";
import { eventsOf, post, Refusal } from "./requests.js";
import { listen, page, parsed } from "./screen.js";
import { onScreen } from "./visits.js";

let job; // stops the request that is under way
let source; // the file or the pasted text, kept here alone while its questions are answered

export function openDialog(markup) {
  page.querySelector("dialog")?.remove();
  const dialog = page.appendChild(parsed(markup));
  dialog.addEventListener("close", () => {
    job?.abort();
    source = null;
    dialog.remove();
  });
  dialog.showModal();
}

// The last event of a job in a worker process. The dialog shows its place in the queue meanwhile.
async function outcome(route, sent, data) {
  job?.abort();
  const { signal } = (job = new AbortController()), progress = page.querySelector("#progress");
  const { page: name, held } = onScreen();
  progress.innerHTML = progress.dataset.sending;
  try {
    for await (const event of eventsOf(await post(route, { ...sent, page: name, held }, { data, signal }))) {
      progress.innerHTML = event.markup ?? "";
      if (event.last) return event;
    }
  } catch (error) {
    if (signal.aborted) return {};
    progress.innerHTML = progress.dataset.failed;
    if (error instanceof Refusal) progress.firstChild.textContent = error.message;
  }
  return {};
}

async function read(answers = {}) {
  const { edit } = await outcome("data", { answers, pasted: typeof source === "string" }, source);
  if (!edit) return void page.querySelector("#progress button")?.focus();
  send(edit);
  page.querySelector("dialog").close();
}

listen("change", "#upload", (input) => {
  if (!input.files.length) return;
  // One byte past the limit is enough for the server to name it.
  source = input.files[0].slice(0, Number(input.dataset.most) + 1);
  read();
});
// Choosing the same file again, after mending it, must count as a change.
listen("click", "#upload", (input) => (input.value = ""));
listen("click", "[data-paste]", () => {
  source = page.querySelector("#pasted").value.slice(0, Number(page.querySelector("#upload").dataset.most) + 1);
  read();
});
listen("click", "[data-answers]", ({ dataset }) => read(JSON.parse(dataset.answers)));

listen("click", "[data-save]", async ({ dataset }) => {
  const { file } = await outcome("file", { kind: JSON.parse(dataset.save) });
  if (!file) return;
  const bytes = Uint8Array.from(atob(file.base64), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: file.type }));
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});

// navigator.clipboard exists only over HTTPS, and in a frame only by permission. This way needs neither.
listen("click", "[data-copy]", (button) => {
  getSelection().selectAllChildren(button.parentNode.querySelector("code"));
  if (!document.execCommand("copy")) return; // the text stays selected, for the browser's own Copy
  getSelection().removeAllRanges();
  button.focus();
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copy;
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
});

listen("click", "[role=tab]", (chosen) => {
  for (const tab of chosen.parentNode.children) {
    tab.setAttribute("aria-selected", tab === chosen);
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
});
listen("click", "[data-close]", (button) => button.closest("dialog").close());
