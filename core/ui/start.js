// Streamlit's component, which only fetches the glue and starts it.

const at = (name) => new URL(`api/glue/${name}`, document.baseURI);

// A script that failed to load is never asked for again, so the page reloads once it can. If the
// server was there all along and a reload has already been tried, another would not help.
async function recover(wasAway) {
  const back = await fetch(at("main.js")).then(({ ok }) => ok, () => false);
  if (!back) setTimeout(recover, 1500, true);
  else if (wasAway || performance.getEntriesByType("navigation")[0]?.type !== "reload") location.reload();
}

export default function ({ data, parentElement }) {
  addEventListener("vite:preloadError", () => recover(false), { once: true }); // Streamlit's charts
  // Asking for all the modules at once spares a round trip for each level of their imports.
  Promise.all(data.modules.map((name) => import(at(name)))).then(
    (modules) => modules.find((module) => module.start).start(parentElement, data),
    () => recover(false),
  );
}
