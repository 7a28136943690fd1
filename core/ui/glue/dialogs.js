// Share and Your data. Their markup comes from Python: see share.py and own_data.py.

import { eventsOf, post, Refusal } from "./requests.js";
import { listen, page, parsed } from "./screen.js";
import { onScreen } from "./visits.js";

const PAUSE_IN_TYPING_MS = 400;

let job; // stops the request that is under way
let source; // the file or the pasted text, kept here alone while its questions are answered
let answers = {}, timer;

export function openDialog(markup) {
  page.querySelector("dialog")?.remove();
  const dialog = page.appendChild(parsed(markup));
  dialog.addEventListener("close", () => {
    clearTimeout(timer);
    job?.abort();
    source = null;
    dialog.remove();
  });
  dialog.showModal();
}

// The last event of a job in a worker process. The dialog shows its place in the queue meanwhile.
async function outcome(route, sent, data) {
  job?.abort();
  job = new AbortController();
  const { signal } = job, progress = page.querySelector("#progress");
  const { page: name, held } = onScreen();
  progress.innerHTML = progress.dataset.sending;
  try {
    for await (const event of eventsOf(await post(route, { ...sent, page: name, held }, { data, signal }))) {
      progress.innerHTML = event.markup ?? "";
      if (event.last) return event;
    }
  } catch (error) {
    if (signal.aborted) return { aborted: true };
    progress.innerHTML = progress.dataset.failed;
    if (error instanceof Refusal) progress.firstChild.textContent = error.message;
  }
  return {};
}

// The table as the server reads it, given all that the user has said about it.
async function read(said = {}) {
  // A later answer overrules an earlier one, so their order counts.
  answers = { ...Object.fromEntries(Object.entries(answers).filter(([name]) => !(name in said))), ...said };
  const shown = page.querySelector("#as-read"), focused = document.activeElement?.id;
  shown.toggleAttribute("data-behind", true);
  const { table, aborted } = await outcome("data", { answers, pasted: typeof source === "string" }, source);
  if (aborted) return;
  const scrolled = shown.querySelector(".table")?.scrollLeft, hadFocus = shown.contains(document.activeElement);
  shown.removeAttribute("data-behind");
  shown.innerHTML = table ?? "";
  // On a phone, the columns that matter come into view first.
  const used = shown.querySelector("th select:not(.unused)")?.parentNode.offsetLeft ?? 0;
  shown.querySelector(".table")?.scrollTo(scrolled ?? (used > innerWidth / 2 ? used : 0), 0);
  if (hadFocus) (document.getElementById(focused) ?? shown.querySelector("button"))?.focus();
}

function take(next, wait = 0) {
  clearTimeout(timer);
  job?.abort();
  [source, answers] = [next, {}];
  page.querySelector("#as-read").innerHTML = page.querySelector("#progress").innerHTML = "";
  if (source) timer = setTimeout(read, wait);
}

// One byte past the limit is enough for the server to name it.
const withinLimit = (data) => data?.slice(0, Number(page.querySelector("#upload").dataset.most) + 1);

listen("change", "#upload", (input) => input.files.length && take(withinLimit(input.files[0])));
// Choosing the same file again, after mending it, must count as a change.
listen("click", "#upload", (input) => (input.value = ""));
listen("input", "#pasted", (box) => {
  page.querySelector("#upload").value = "";
  take(withinLimit(box.value.trim() && box.value), PAUSE_IN_TYPING_MS);
});
listen("click", "[data-answers]", ({ dataset }) => read(JSON.parse(dataset.answers)));
listen("click", "[data-afresh]", () => take(source));
listen("change", "#as-read select", (menu) => read({ [menu.name]: menu.value }));
listen("change", "#as-read [type=checkbox]", (box) => read({ [box.name]: box.checked ? "keep" : "leave-out" }));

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
