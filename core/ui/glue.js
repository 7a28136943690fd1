// Shows the frame that a slider's thumb is on, and tells Python about edits. Every number, word
// and coefficient comes ready from Python (see packet.py): nothing here knows any statistics.

let root, send, page, doubles, singles, ranks, words, bound, still, openTab;
let figures = [];
let moved = null; // the slider that is ahead of the server: {name, stop}
let edits = []; // not yet acknowledged
let count = 0, inFlight = 0, timer = 0;

const stopsOf = (slider) => slider.dataset.stops.split("|");
const presenting = () => document.body.matches("[data-layout~=presenting]");
const say = (parts, frame) => parts.map((p) => (typeof p === "number" ? words[p][frame] : p)).join("");

function number(ref, item, frame) {
  if (typeof ref !== "object" || ref === null) return ref;
  const at = ref.at + item * ref.item + frame * ref.frame;
  if (ref.low === undefined) return (ref.bytes === 8 ? doubles : singles)[at];
  return ranks[at] === 65535 ? null : doubles[ref.low + frame] + ranks[at] * doubles[ref.step + frame];
}

function rowsOf(mark, frame) {
  const rows = [];
  for (let item = 0; item < mark.count; item++) {
    const row = { ...mark.style, item, text: mark.texts ? mark.texts[item] : say(mark.text, frame) };
    let whole = true;
    for (const name in mark.numbers) whole &&= Number.isFinite((row[name] = number(mark.numbers[name], item, frame)));
    if (whole) rows.push(row);
  }
  return rows;
}

function show(frame) {
  root.querySelectorAll("[data-waits]").forEach((element) => element.classList.toggle("behind", frame > 0));
  figures = page.figures.map((figure, index) => {
    const drawn = { ...figure.fixed, about: say(figure.about, frame) };
    for (const end in figure.ends) drawn[end] = number(figure.ends[end], 0, frame);
    for (const kind of new Set(figure.marks.map((mark) => mark.kind))) {
      const marks = figure.marks.filter((mark) => mark.kind === kind);
      drawn[kind] = still[index + kind] ?? marks.flatMap((mark) => rowsOf(mark, frame));
      if (!marks.some((mark) => mark.moves)) still[index + kind] = drawn[kind];
    }
    return drawn;
  });
  figures.forEach((_, index) => document.body.dispatchEvent(new Event(`figure${index}`)));
  for (const slot of bound) {
    const { element, sets } = slot, wording = words[slot.index][frame];
    if (wording === slot.wording) continue;
    slot.wording = wording;
    if (sets === "value") element.value = wording;
    else if (sets) element.setAttribute(sets, wording);
    else if (element.firstChild?.data && !element.firstElementChild && !/[<&]/.test(wording)) element.firstChild.data = wording;
    else element.innerHTML = wording;
  }
}

function follow(slider) {
  const { name, dataset } = slider, position = Number(slider.value);
  const shown = (dataset.shown ?? dataset.stops).split("|")[position];
  moved = { name, stop: stopsOf(slider)[position] };
  // Frames hold the other settings as the server last saw them.
  const current = dataset.first && edits.every((edit) => edit.name === name);
  if (current) show(Number(dataset.first) + position);
  document.body.toggleAttribute("data-stale", !current);
  root.querySelector(`#box-${name}`).value = shown;
  slider.setAttribute("aria-valuetext", shown + dataset.unit);
}

function flush() {
  clearTimeout(timer);
  if (!edits.length) return;
  inFlight = count;
  send("edits", { page: page.name, edits });
  timer = setTimeout(flush, 8000); // the connection may have dropped; numbered edits apply once
}

function edit(change, wait = 0) {
  edits = edits.filter((e) => e.n <= inFlight || !e.stop || e.name !== change.name);
  edits.push({ ...change, n: ++count });
  document.body.toggleAttribute("data-busy", true);
  if (edits[0].n <= inFlight) return;
  clearTimeout(timer);
  timer = setTimeout(flush, wait);
}

// Updates the page in place, so that focus, a held thumb and half-typed text all survive.
function morph(old, next) {
  if (old.nodeName !== next.nodeName || old.id !== next.id) return old.replaceWith(next);
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.data === next.data || (old.data = next.data));
  for (const name of old.getAttributeNames()) if (name !== "open" && !next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const value = next.value, named = new Set([...next.children].map((child) => child.id));
  for (const child of [...old.children]) if (child.id && !named.has(child.id)) child.remove();
  const children = [...next.childNodes];
  children.forEach((child, i) => {
    const present = old.childNodes[i];
    if (present && (present.id ?? "") === (child.id ?? "")) morph(present, child);
    else old.insertBefore(child, present ?? null);
  });
  while (old.childNodes.length > children.length) old.lastChild.remove();
  if (old.matches("input, select") && !old.typing && !edits.some((e) => e.name === old.name && !e.stop)) old.value = value;
}

function render({ data, parentElement, setTriggerValue }) {
  const bytes = new Uint8Array(data).buffer, length = new DataView(bytes).getUint32(0, true);
  const next = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length)));
  const start = Math.ceil((length + 4) / 8) * 8;
  if (next.name !== page?.name) [edits, moved] = [[], null];
  [page, root, send, still] = [next, parentElement, setTriggerValue, {}];
  [doubles, singles, ranks] = [Float64Array, Float32Array, Uint16Array].map((Kind) => new Kind(bytes, start));
  words = page.words.map((list) => list.split("\t"));
  edits = edits.filter((e) => e.n > page.acknowledged);
  document.body.toggleAttribute("data-busy", edits.length > 0);
  document.body.toggleAttribute("data-stale", false);

  const template = document.createElement("template"), old = root.querySelector("#page");
  template.innerHTML = page.markup;
  if (old) morph(old, template.content.firstChild);
  else root.append(template.content.firstChild);
  document.body.dataset.layout = root.querySelector("#page").dataset.layout;
  root.querySelector("[data-explain]")?.setAttribute("aria-pressed", document.body.hasAttribute("data-explaining"));
  const tab = root.querySelector("[aria-current]");
  if (tab !== openTab) requestAnimationFrame(() => tab?.parentNode.scrollTo(tab.offsetLeft - 100, 0));
  openTab = tab;
  bound = [...root.querySelectorAll("[data-words]")].filter((element) => !element.typing)
    .map((element) => ({ element, index: element.dataset.words, sets: element.dataset.sets }));
  show(0);

  const slider = moved && root.querySelector(`#slider-${moved.name}`);
  const ahead = slider && (!moved.released || edits.some((e) => e.name === moved.name && e.stop));
  if (ahead && stopsOf(slider).includes(moved.stop)) {
    const { released } = moved;
    slider.value = stopsOf(slider).indexOf(moved.stop);
    follow(slider);
    moved.released = released;
  } else moved = null;
  if (edits.length && edits[0].n > inFlight) edit(edits.pop());
  else if (!edits.length) clearTimeout(timer);
}

function listen(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(`#page :is(${selector})`);
    if (target) handle(target, event);
  });
}

function release(wait) {
  if (!moved || moved.released) return;
  moved.released = true;
  edit({ name: moved.name, stop: moved.stop }, wait);
}

export default function () {
  if (window.priorlab?.render) return;
  Object.defineProperty(document.body, "value", { get: () => figures, set() {} });

  let pointing = false;
  listen("input", "[type=range]", follow);
  listen("pointerdown", "[type=range]", () => (pointing = true));
  listen("keydown", "[type=range]", () => (pointing = false));
  listen("change", "[type=range]", () => release(pointing ? 0 : 150));
  // A drag that ends where it began fires no change.
  listen("pointerup", "[type=range]", (slider) => setTimeout(() => {
    release();
    if (presenting()) slider.blur(); // the arrow keys are the clicker's again
  }));
  listen("input", "[type=text]", (box) => (box.typing = true));
  listen("focusout", "[type=text]", (box) => (box.typing = false));
  listen("change", "[type=text], select", (box) => {
    box.typing = false;
    edit({ name: box.name, text: box.value });
  });
  listen("click", "[data-press], [data-open]", ({ dataset }) => edit({ press: dataset.press, open: dataset.open }));
  listen("click", "[data-explain]", (button) =>
    button.setAttribute("aria-pressed", document.body.toggleAttribute("data-explaining")));

  // A clicker sends Page Up and Page Down, or arrow keys.
  document.addEventListener("keydown", (event) => {
    const free = !event.target.matches("input, select, textarea");
    const press = { PageDown: "next", PageUp: "back", Escape: "leave",
      ...(free && { ArrowRight: "next", ArrowDown: "next", ArrowLeft: "back", ArrowUp: "back" }) }[event.key];
    if (!press || !presenting()) return;
    event.preventDefault();
    edit({ press });
  }, true);

  // A changed setting replaces the address, so that Back leaves the page. Streamlit writes the next
  // page's settings before its path, so the address that is being left has to be put back.
  const push = history.pushState.bind(history);
  let clickedAt = new URL(location);
  document.addEventListener("click", () => (clickedAt = new URL(location)), true);
  history.pushState = (state, title, url) => {
    if (new URL(url, location).pathname === location.pathname) return history.replaceState(state, title, url);
    if (clickedAt.pathname === location.pathname) history.replaceState(state, title, clickedAt);
    push(state, title, url);
  };

  const waiting = window.priorlab?.waiting;
  window.priorlab = { render };
  if (waiting) render(waiting);
}
