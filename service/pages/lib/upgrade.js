// A browser opens the pages from its cache, so that they open offline. After an upgrade, those are the old ones.

/** Milliseconds after which a reload could take away what someone has begun. The next page asks again. */
const PATIENCE = 10_000;

const ownScript = document.querySelector("script")?.getAttribute("src") ?? "";
/** A reload has just asked the server, and must never lead to another. */
let justReloaded = performance.getEntriesByType("navigation").some((entry) => entry.toJSON().type === "reload");

/** Load the server's pages, if these are not they. */
export async function reloadIfUpgraded() {
  const asks = !justReloaded;
  justReloaded = false;
  if (asks && (await fetchedNewPages().catch(() => false))) location.reload();
}

/** The cache keeps the old page until it has all the files of the new one, so one of the two always opens offline. */
async function fetchedNewPages() {
  const signal = AbortSignal.timeout(PATIENCE);
  const page = await (await fetch(location.pathname, { cache: "no-store", signal })).text();
  /** @type {string[]} */
  const files = page.match(/(?<=")\/assets\/[^"]+/g) ?? [];
  // An error page, or a network's sign-in page, has none of ours.
  if (!files.some((file) => file.endsWith("/main.js")) || files.includes(ownScript)) return false;
  const fetched = files.map(async (file) => {
    const answer = await fetch(file, { signal });
    await answer.blob();
    return answer.ok;
  });
  return (await Promise.all(fetched)).every(Boolean);
}
