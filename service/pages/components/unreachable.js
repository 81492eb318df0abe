// What a page says when phones cannot reach the server, or when it cannot itself.
import { h, show } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { isLocal, phoneAddress } from "../lib/phones.js";

/** For wherever links or codes are handed out. */
export const localWarning = () =>
  isLocal(phoneAddress()) &&
  h(
    "p.caution",
    null,
    "Phones cannot reach this server. Join their network, and start it with ",
    h("code", null, "tablescribe serve --lan"),
    ".",
  );

/**
 * Wraps `refresh`, and gives a banner that shows for as long as it fails.
 * @param {() => Promise<void>} refresh
 */
export function withStaleBanner(refresh) {
  const banner = h("p.stale", { role: "status", hidden: true });
  let current = performance.now();
  async function tryRefresh() {
    try {
      await refresh();
      [current, banner.hidden] = [performance.now(), true];
    } catch (error) {
      const { message } = expected(error);
      const minutes = Math.floor((performance.now() - current) / 60_000);
      show(banner, h("b", null, minutes ? `Out of date for ${minutes} min. ` : "Out of date. "), message);
      banner.hidden = false;
      throw error;
    }
  }
  return { banner, tryRefresh };
}
