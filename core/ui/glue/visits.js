// The state, which the browser owns. Each entry of its history is a visit to one page:
//   held    what the server last said to keep: the link, and what a link cannot say (see visit.py)
//   edits   made since, in order
//   draft   text that is still being typed
// A visit is saved at every change, so it outlives a reload. An edit goes to the visit on the
// screen, and an answer to the visit that asked, whichever page is open by then.

import { base, inAddressBar, setAddress } from "./address.js";
import { unpack } from "./packet.js";
import { post, Refusal } from "./requests.js";

const MAX_EDITS = 20; // in one request, as in server.py
const KEPT_PACKETS = 15;

const visits = new Map(), packets = new Map(), requests = new Map(), latest = new Map();
let current; // the visit in the address bar
let shown; // the visit on the screen: another, while the current one is on its way
let notify, timer;

// A frame on another site may be refused storage. The visits then last until a reload.
function store(key, value) {
  try { sessionStorage.setItem(base + key, JSON.stringify(value)); } catch { /* see above */ }
}
function stored(key) {
  try { return JSON.parse(sessionStorage.getItem(base + key)); } catch { return null; }
}

const save = (visit) => store(`visit ${visit.id}`, visit);
const find = (id) => visits.get(id) ?? stored(`visit ${id}`);
const fresh = (page, link) => ({ page, held: { link }, edits: [], id: Math.random().toString(36).slice(2) });

export const onScreen = () => shown;
export const isBehind = () => shown !== current;
export const isBusy = () => isBehind() || current.edits.length > 0;

function remember(visit, packet) {
  packets.delete(visit.id);
  packets.set(visit.id, packet);
  if (packets.size > KEPT_PACKETS) packets.delete(packets.keys().next().value);
}

async function ask(visit, failures = 0) {
  if (requests.has(visit)) return;
  const edits = visit.edits.slice(0, MAX_EDITS), stop = new AbortController();
  // A connection that a sleeping phone has lost may never fail by itself.
  const timers = [setTimeout(() => visit === current && notify.offline(), 3000), setTimeout(() => stop.abort(), 8000 * 2 ** Math.min(failures, 3))];
  requests.set(visit, edits.length);
  let packet, refusal;
  try {
    const response = await post("page", { page: visit.page, held: visit.held, edits }, { signal: stop.signal });
    packet = unpack(await response.arrayBuffer());
  } catch (error) {
    refusal = error instanceof Refusal && error;
  }
  timers.forEach(clearTimeout);
  requests.delete(visit);
  if (!packet && !refusal) {
    if (visit !== current) return; // its edits wait for the user's return
    if (failures) notify.offline();
    return void setTimeout(() => visit === current && isBusy() && ask(visit, failures + 1), failures ? 700 + 800 * Math.random() : 200);
  }
  visit.edits.splice(0, edits.length);
  if (packet) {
    Object.assign(visit, { page: packet.page, held: packet.held });
    remember(visit, packet);
  }
  save(visit);
  if (visit === current) {
    setAddress("replace", visit);
    if (packets.has(visit.id)) display(visit, packet);
    if (refusal) notify.refused(refusal.message);
  }
  if (visit.edits.length) ask(visit);
  if (packet?.onward && visit === current) go(packet.onward.page, packet.onward.edits);
}

// `answer` is the packet if it has only just come.
function display(visit, answer) {
  const arriving = visit !== shown;
  if (arriving) leave();
  shown = visit;
  notify.display(packets.get(visit.id), { arriving, answered: Boolean(answer) });
}

function leave() {
  if (!shown) return;
  notify.leaving();
  commit();
}

function open(visit, how) {
  current = visit;
  visits.set(visit.id, visit);
  latest.set(visit.page, visit.id);
  store(`latest ${visit.page}`, visit.id);
  if (visit.draft) visit.edits.push(visit.draft);
  delete visit.draft;
  save(visit);
  setAddress(how, visit);
  if (packets.has(visit.id)) display(visit);
  if (isBusy()) ask(visit);
  notify.changed();
}

// To a page as the user last left it, with any further edits.
export function go(page, edits = []) {
  if (page === current.page) return;
  leave();
  const last = find(latest.get(page) ?? stored(`latest ${page}`));
  const { id, ...blank } = fresh(page, page), visit = { ...structuredClone(last ?? blank), id };
  visit.edits.push(...edits);
  if (packets.has(last?.id)) remember(visit, packets.get(last.id));
  open(visit, "push");
}

function followAddress() {
  leave();
  // If an answer changes the address while a reload is under way, the browser drops the visit's id.
  const reloading = !current && performance.getEntriesByType("navigation")[0]?.type === "reload";
  const { page, link, id } = inAddressBar(), known = find(id ?? (reloading && stored(`latest ${page}`)));
  open(known?.page === page ? known : fresh(page, link), "replace");
}

export function draft(edit) {
  shown.draft = edit;
  save(shown);
}

export function commit() {
  const typed = shown.draft;
  delete shown.draft;
  if (typed) edit(typed);
}

// `wait` gathers the key presses on a slider into one request.
export function edit(change, wait = 0) {
  commit();
  const visit = shown, last = visit.edits.at(-1);
  const unsent = visit.edits.length > (requests.get(visit) ?? 0);
  if (unsent && last.stop && change.stop && last.name === change.name) visit.edits.pop();
  visit.edits.push(change);
  save(visit);
  notify.changed(change);
  clearTimeout(timer);
  if (wait) timer = setTimeout(() => visit.edits.length && ask(visit), wait);
  else ask(visit);
}

export function begin(listeners) {
  notify = listeners;
  addEventListener("popstate", followAddress);
  followAddress();
}
