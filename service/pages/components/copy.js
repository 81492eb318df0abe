// Copying a link. `navigator.clipboard` is not there over plain HTTP, so this goes by the selection.
import { h } from "../lib/dom.js";
import { button } from "./basics.js";

/**
 * @param {string} link
 * @param {string} what such as "the link for the judge"
 */
export function copyButton(link, what) {
  const label = h("span", { role: "status" }, "Copy");
  const element = button(label, copy, { "aria-label": `Copy ${what}` });
  function copy() {
    // Beside the button, since all that is outside an open dialog is inert.
    const source = h("input", { readonly: true, value: link });
    element.after(source);
    source.select();
    const copied = document.execCommand("copy");
    source.remove();
    element.focus();
    label.textContent = copied ? "Copied" : "Not copied";
    setTimeout(() => (label.textContent = "Copy"), 3000);
  }
  return element;
}
