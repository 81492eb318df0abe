// A question in front of the Rounds page, which keeps what is typed while the page behind it is drawn again.
/** @import { Child } from "../../lib/elements.js" */
import { h } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { present } from "../../lib/values.js";
import { button } from "../basics.js";
import { openModal } from "../modal.js";
import { notify } from "../notice.js";

/**
 * Gives what closes the dialog.
 * @param {string} title
 * @param {Child} about
 * @param {HTMLFormElement} asking
 * @param {string} [dismissal]
 */
export function openDialog(title, about, asking, dismissal = "Back") {
  const dialog = h("dialog.panel.question", { "aria-label": title }, h("h2", null, title), about, asking);
  const close = () => dialog.close();
  present(asking.querySelector(":scope > .buttons")).append(button(dismissal, close));
  openModal(dialog);
  return close;
}

/**
 * For the `catch` of a change to a round: tells that somebody else came first, and throws anything else on.
 * @param {unknown} error
 */
export function seatingHasChanged(error) {
  if (expected(error).problem.field !== "expected_version") throw error;
  notify("Nothing was done, because the round's seats have just been changed. Look at them again first.");
}

/** @type {(...children: Child[]) => HTMLElement} */
export const caution = (...children) => h("p.wide.caution", null, children);

/** @type {(items: string[]) => string} */
export const inWords = (items) => new Intl.ListFormat("en").format(items);

/** @type {(tables: { table: number }[]) => string} */
export const tableNumbers = (tables) =>
  `${tables.length > 1 ? "tables" : "table"} ${inWords(tables.map(({ table }) => `${table}`))}`;
