// Fields, the forms that hold them, and the dialog that asks for one.
/** @import { Attributes, Child, Option } from "../lib/elements.js" */
import { h } from "../lib/dom.js";
import { present } from "../lib/values.js";
import { button, buttons } from "./basics.js";
import { copyButton } from "./copy.js";
import { notify } from "./notice.js";
import { localWarning } from "./unreachable.js";

/** @typedef {Record<string, string>} Values what was typed or chosen, by the fields' names */

/** @type {(label: string, name: string, attributes?: Attributes<HTMLInputElement>) => HTMLLabelElement} */
export const field = (label, name, attributes) => h("label", null, label, h("input", { name, ...attributes }));

/** @type {(label: string, name: string, attributes?: Attributes<HTMLTextAreaElement>) => HTMLLabelElement} */
export const area = (label, name, attributes) =>
  h("label", null, label, h("textarea", { name, rows: 2, ...attributes }));

/** @type {(label: string, name: string, checked?: boolean) => HTMLLabelElement} */
export const tick = (label, name, checked) =>
  h("label.tick", null, h("input", { type: "checkbox", name, checked }), label);

/**
 * @param {string} label
 * @param {string} name
 * @param {readonly (string | number | Option<string | number | boolean>)[]} options values, or pairs with a label
 * @param {unknown} [chosen]
 * @param {(value: string) => unknown} [onchange]
 */
export function choice(label, name, options, chosen, onchange) {
  const pairs = options.map((option) => (typeof option === "object" ? option : [option, option]));
  const items = pairs.map(([value, text]) =>
    h("option", { value: String(value), selected: value === chosen }, String(text)),
  );
  const select = h("select", { name, "aria-label": label }, items);
  select.addEventListener("change", () => onchange?.(select.value));
  return h("label", null, h("span", null, label), select);
}

/**
 * The value of a `choice`, with the type of its options.
 * @type {<Value>(options: readonly Option<Value>[], text: string) => Value}
 */
export const picked = (options, text) => present(options.find(([value]) => String(value) === text))[0];

/**
 * @param {Child} children
 * @param {string | string[]} labels of its buttons
 * @param {(values: Values, pressed: string | undefined, filled: HTMLFormElement) => unknown} submit
 */
export function form(children, labels, submit) {
  const drawn = [labels]
    .flat()
    .map((label, place, all) => h(place === all.length - 1 ? "button.primary" : "button", null, label));
  const element = h("form", null, children, buttons(drawn));
  // A quick answer can come between the two halves of a double click.
  for (const one of drawn) one.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy === "true") return;
    notify();
    element.ariaBusy = "true";
    try {
      const texts = [...new FormData(element)].flatMap(([name, value]) =>
        value instanceof File ? [] : [[name, value]],
      );
      await submit(Object.fromEntries(texts), event.submitter?.textContent, element);
    } finally {
      element.ariaBusy = "false";
    }
  });
  return element;
}

/**
 * Ask for a line of text in a dialog, or with `readonly` hand out a link. Gives null if it is dismissed.
 * @param {string} label
 * @param {string} value
 * @returns {Promise<string | null>}
 */
export function ask(label, value, { readonly = false } = {}) {
  return new Promise((resolve) => {
    const dialog = h("dialog.panel", { "aria-label": label });
    const asking = form(field(label, "text", { value, readonly }), readonly ? "Done" : "Save", ({ text }) => {
      resolve(text);
      dialog.close();
    });
    const other = readonly ? copyButton(value, "the link") : button("Cancel", () => dialog.close());
    present(asking.querySelector(".buttons")).append(other);
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(null);
    });
    dialog.append(asking, (readonly && localWarning()) || "");
    document.body.append(dialog);
    dialog.showModal();
    present(dialog.querySelector("input")).select();
  });
}
