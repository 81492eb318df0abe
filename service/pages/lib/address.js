// Keeping the address in step with what a page shows.

/** WebKit throws once a page has replaced its address 100 times in 30 seconds. */
const GAP = 400;

/**
 * Gives a function that sets the query of this page's address: at once if it may, and else as soon as it may.
 * @param {AbortSignal} signal
 */
export function addressKeeper(signal) {
  const path = () => location.hash.split("?")[0] || "#/";
  const own = path();
  /** @type {string | undefined} */
  let waiting;
  let resting = false;
  let timer = 0;
  function write() {
    clearTimeout(timer);
    resting = false;
    if (waiting === undefined || signal.aborted || path() !== own) return;
    // In full, since a page that is written into a frame would take its parent's address as the base.
    history.replaceState(history.state, "", location.href.split("#")[0] + waiting);
    [waiting, resting] = [undefined, true];
    timer = setTimeout(write, GAP);
  }
  // Back must find the address as it last was, however soon a link is followed.
  addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && write(), { signal });
  /** @param {Record<string, string>} query */
  return (query) => {
    const search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
    waiting = search ? `${own}?${search}` : own;
    if (!resting) write();
  };
}

/** Has the router draw the page at this address again, with whatever key now counts. */
export const reopen = () => dispatchEvent(new HashChangeEvent("hashchange"));
