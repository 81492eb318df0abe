// What a page says when phones cannot reach the server, or when it cannot itself.
/** @import { ApiError } from "../lib/errors.js" */
import { h, show } from "../lib/dom.js";
import { OFFLINE } from "../lib/errors.js";
import { isLocal, phoneAddress } from "../lib/phones.js";
import { titleOf } from "../lib/wording.js";

/** For wherever links or codes are handed out. */
export const localWarning = () =>
  isLocal(phoneAddress()) &&
  h(
    "p.caution",
    null,
    "Phones cannot reach this server. Join their network, and start it with ",
    h("code", null, "tablescribe serve ", h("span.unbroken", null, "--lan")),
    ".",
  );

/** @param {ApiError} failure */
const reasonFor = ({ status, message }) =>
  status === OFFLINE ? "The server cannot be reached. This page keeps trying." : message;

/**
 * Shows for as long as a resource may be out of date. It also tells the page around it, by a `connection` event.
 * @param {{ failure?: ApiError, dead: boolean, currentAt: number, followConnection(listener: () => void): void }} resource
 */
export function staleBanner(resource) {
  const banner = h("p.stale", { role: "status" });
  function draw() {
    const { failure, dead, currentAt } = resource;
    const minutes = Math.floor((performance.now() - currentAt) / 60_000);
    const outOfDate = minutes ? `Out of date for ${minutes} min. ` : "Out of date. ";
    const [title, why] = dead
      ? ["This link no longer works. ", "It has been replaced, so this page is out of date. Ask for the new link."]
      : [failure?.gone ? `${titleOf(failure.problem)}. ` : outOfDate, failure && reasonFor(failure)];
    banner.hidden = !failure;
    // A screen reader would say it again at every try.
    if (banner.textContent !== title + why) show(banner, failure && [h("b", null, title), why]);
    banner.dispatchEvent(new CustomEvent("connection", { bubbles: true, detail: failure }));
  }
  resource.followConnection(draw);
  draw();
  return banner;
}
