// The form that describes a card which the pack does not have. The awaited card says which parts a face has.
/** @import { Schemas } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { present } from "../../lib/values.js";
import { button } from "../basics.js";
import { choice, field, form } from "../forms.js";

/** @typedef {Schemas["FacePart"]} Part */
/** @typedef {{ part: Part, element: HTMLFieldSetElement, answer: () => string }} Question */

/** @type {(word: string) => string} */
const printed = (word) => word.replaceAll("-", " ");

/** @type {(element: Element) => (HTMLInputElement | HTMLSelectElement)[]} */
const inputsIn = (element) => [...element.querySelectorAll("select"), ...element.querySelectorAll("input")];

/**
 * Ask for a face in a dialog, which a live refresh leaves alone.
 * @param {Schemas["AwaitedCard"]} card
 * @param {(text: string) => unknown} enter takes the move that shows it
 */
export function describeFace({ at, forms = [] }, enter) {
  const title = `Describe what came up at ${at}`;
  const dialog = h("dialog.panel.face-form", { "aria-label": title });
  const kinds = forms.map(({ kind, parts }) => ({ kind, questions: parts.map((part) => questionFor(kind, part)) }));
  const fields = h("div.fields");
  let current = kinds[0];

  /** @param {string} name */
  function pick(name) {
    current = present(kinds.find(({ kind }) => kind === name));
    show(
      fields,
      current.questions.map(({ element }) => element),
    );
    update(current.questions);
  }

  const names = kinds.map(({ kind }) => kind);
  const asking = form([names.length > 1 && choice("Kind", "kind", names, names[0], pick), fields], "Enter it", () => {
    const given = current.questions.filter(({ element, answer }) => !element.disabled && answer());
    const words = given.flatMap(({ part, answer }) => [part.word ?? [], answer()].flat());
    if (!dialog.open) return;
    dialog.close();
    return enter(["show", at, current.kind, ...words].join(" "));
  });
  asking.addEventListener("input", () => update(current.questions));
  present(asking.querySelector(".buttons")).append(button("Cancel", () => dialog.close()));
  dialog.addEventListener("close", () => dialog.remove());
  addEventListener("hashchange", () => dialog.close(), { once: true });
  pick(current.kind);
  dialog.append(h("h2", null, title), asking);
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * Hide the parts that do not apply, and hold back a tally of nothing.
 * @param {Question[]} questions
 */
function update(questions) {
  const answers = questions.filter(({ part }) => part.kind === "choice").map(({ answer }) => answer());
  for (const { part, element, answer } of questions) {
    element.hidden = element.disabled = part.only_with?.every((word) => !answers.includes(word)) ?? false;
    if (part.kind === "tally")
      inputsIn(element)[0].setCustomValidity(part.optional || answer() ? "" : "Give at least one of these.");
  }
}

/**
 * @param {string} kind of the face
 * @param {Part} part
 * @returns {Question}
 */
function questionFor(kind, part) {
  const element = h("fieldset", { class: part.kind }, controlsFor(`${kind} ${part.label}`, part));
  const inputs = inputsIn(element);
  const tally = () => (part.choices ?? []).flatMap((word, place) => Array(Number(inputs[place].value)).fill(word));
  const typed = () => (part.kind === "number" && inputs[0].value ? String(Number(inputs[0].value)) : inputs[0].value);
  if (part.kind !== "tally") inputs[0].required = !part.optional;
  return {
    part,
    element,
    answer: () => (part.kind === "tally" ? tally().join(" ") : typed().trim()),
  };
}

/**
 * @param {string} name
 * @param {Part} part
 */
function controlsFor(name, { kind, label, choices = [], optional }) {
  const figure = { type: "number", min: 0, inputmode: "numeric" };
  const words = choices.map((word) => /** @type {[string, string]} */ ([word, printed(word)]));
  const list = name.replaceAll(" ", "-");
  switch (kind) {
    case "choice":
      return choice(label, name, [["", "Choose…"], ...words]);
    case "number":
      return field(optional ? `${label}, if any` : label, name, { ...figure, max: 99 });
    case "tally":
      return [
        h("legend", null, label),
        words.map(([word, text]) => field(text, `${name} ${word}`, { ...figure, max: 8, placeholder: "0" })),
      ];
    case "name": {
      const input = field(label, name, { maxlength: 30, pattern: "[A-Za-z][A-Za-z \\-]*", title: "Letters only" });
      inputsIn(input)[0].setAttribute("list", list);
      const suggestions = words.map(([, text]) => h("option", { value: text }));
      return [input, h("datalist", { id: list }, suggestions)];
    }
  }
}
