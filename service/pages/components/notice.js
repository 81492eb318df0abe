// The line at the foot of the screen, where every failure ends that nothing has dealt with.
import { h, show } from "../lib/dom.js";
import { ApiError } from "../lib/errors.js";
import { retries } from "../lib/retry-keys.js";
import { present } from "../lib/values.js";
import { button } from "./basics.js";

/** @param {string} [message] none clears the notice */
export function notify(message) {
  const box = present(document.getElementById("notice"));
  show(box, message && [h("span", null, message), button("Dismiss", () => notify())]);
}

/** A refusal is told in plain words. A fault of the pages is told too, and the browser logs it in its console. */
export function noticeFailures() {
  addEventListener("error", (event) => tell(event, event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => tell(event, event.reason));
  retries.addEventListener("repeat", () => notify("Your first try did arrive, so this is on record once."));
}

/**
 * @param {Event} event
 * @param {unknown} error
 */
function tell(event, error) {
  if (!(error instanceof ApiError)) return notify(`This page has gone wrong. Reload it to carry on. (${error})`);
  event.preventDefault();
  notify(error.message);
}
