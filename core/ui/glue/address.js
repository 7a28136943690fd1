// The address bar and the history. The glue alone writes to them: Streamlit would put back the
// page that it last knew of.

export const base = new URL("../..", import.meta.url).href;
// Community Cloud serves the app inside a frame, at a path that is not the one to share.
export const publicBase = base.replace(/~\/\+\/$/, "");

const write = { push: history.pushState.bind(history), replace: history.replaceState.bind(history) };
history.pushState = history.replaceState = () => {};

// Streamlit's switches for embedding, which a reload must still find.
const embedding = new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => /^embed(_options)?$/.test(name)));

export function inAddressBar() {
  const link = location.href.slice(base.length);
  return { page: link.split(/[?#]/)[0], link, id: history.state?.id };
}

export function setAddress(how, { id, page, held }) {
  const url = new URL(`./${held.link}`, base);
  for (const [name, value] of embedding) {
    if (!url.searchParams.has(name, value)) url.search += `${url.search && "&"}${name}=${encodeURIComponent(value)}`;
  }
  if (how === "replace" && url.href === location.href && id === history.state?.id) return;
  write[how]({ id }, "", url);
  if (base === publicBase) return;
  // Community Cloud's own address bar follows these two messages.
  parent.postMessage({ stCommVersion: 1, type: "SET_CURRENT_PAGE_NAME", currentPageName: page }, location.origin);
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: url.search }, location.origin);
}
