// Puts a packet on the screen, at any of its frames.

export const page = Object.assign(document.createElement("div"), { id: "page" });
let packet, figures = [], slots = [], openTab;
const narrow = matchMedia("(max-width: 860px)"); // no room for a projector's type

// The charts bind their parameter to this (see charts/spec.py).
Object.defineProperty(document.body, "value", { get: () => figures, set() {} });

export function listen(type, selector, handle, options) {
  page.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  }, options);
}

export function parsed(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return template.content.firstChild;
}

export const fit = (box) => box.style.setProperty("--length", Math.min(box.value.length, 14));

// Half-typed text is never replaced. In a box that has the focus the new text is selected, so that
// what is typed next takes its place.
export function fill(box, text) {
  if (!box.typing && box.value !== text) {
    box.value = text;
    if (box === document.activeElement && box.type === "text") box.select();
  }
  if (box.type !== "text" || box.fitted === box.value.length) return;
  box.fitted = box.value.length;
  fit(box);
}

// Updates the page in place, so that focus, a held thumb and an open dialog all survive.
function morph(old, next) {
  if (old.nodeName !== next.nodeName) return old.replaceWith(next);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== next.data) old.data = next.data;
    return;
  }
  const control = old.matches("input, select"), value = next.value;
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name) && name !== "open" && !(control && name === "style")) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    // A box shows its attribute until it has been typed in, and would lose its selection to a new one.
    if (old.getAttribute(name) !== value && !(control && name === "value")) old.setAttribute(name, value);
  }
  const named = new Set([...next.children].map((child) => child.id));
  for (const child of [...old.children]) if (child.id && !named.has(child.id) && !child.matches("dialog")) child.remove();
  const children = [...next.childNodes];
  children.forEach((child, i) => {
    const present = old.childNodes[i];
    if (present && (present.id ?? "") === (child.id ?? "")) morph(present, child);
    else old.insertBefore(child, present ?? null);
  });
  for (const extra of [...old.childNodes].slice(children.length)) if (extra.nodeName !== "DIALOG") extra.remove();
  if (control) fill(old, value);
}

export function showFrame(frame) {
  for (const element of page.querySelectorAll("[data-waits]")) element.classList.toggle("behind", frame > 0);
  const before = figures.length; // a chart that is no longer needed is emptied
  figures = packet.figuresAt(frame);
  if (narrow.matches) for (const figure of figures) delete figure.zoom;
  for (let index = 0; index < Math.max(before, figures.length); index++) document.body.dispatchEvent(new Event(`figure${index}`));
  for (const slot of slots) {
    const { element, sets } = slot, wording = packet.words[slot.index][frame];
    if (wording === slot.wording) continue;
    slot.wording = wording;
    if (sets === "value") fill(element, wording);
    else if (sets) element.setAttribute(sets, wording);
    else if (element.firstChild?.data && !element.firstElementChild && !/[<&]/.test(wording)) element.firstChild.data = wording;
    else element.innerHTML = wording;
  }
}

export function show(next) {
  const arriving = next.page !== packet?.page;
  // A thumb that is still down must not go on to move the same slider of another page.
  if (arriving) for (const part of page.querySelectorAll("#side, dialog")) part.remove();
  packet = next;
  morph(page, parsed(packet.markup));
  if (arriving) page.closest("[data-testid=stMain]")?.scrollTo(0, 0);
  document.title = packet.title;
  document.body.dataset.layout = page.dataset.layout;
  page.querySelectorAll("[type=text]").forEach(fit);
  page.querySelector("#explain").setAttribute("aria-pressed", document.body.hasAttribute("data-explaining"));
  const tab = page.querySelector("#tabs [aria-current]");
  if (tab !== openTab) requestAnimationFrame(() => tab?.parentNode.scrollTo(tab.offsetLeft - 100, 0));
  openTab = tab;
  slots = [...page.querySelectorAll("[data-words]")]
    .map((element) => ({ element, index: element.dataset.words, sets: element.dataset.sets }));
  showFrame(0);
}
