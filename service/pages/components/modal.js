// A dialog in front of the page, which is gone once it is closed or the page is left.
import { show } from "../lib/dom.js";
import { present } from "../lib/values.js";

/** @param {HTMLDialogElement} dialog */
export function openModal(dialog) {
  const close = () => dialog.close();
  // A notice outside the dialog would be dimmed, and out of reach.
  const notice = present(document.getElementById("notice"));
  show(notice);
  dialog.append(notice);
  addEventListener("hashchange", close);
  dialog.addEventListener("close", () => {
    removeEventListener("hashchange", close);
    if (dialog.contains(notice)) present(document.querySelector("main")).after(notice);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
}
