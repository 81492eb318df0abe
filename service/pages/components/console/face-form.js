// The form that describes a card which the pack does not have. The awaited card says which parts a face has.
/** @import { Schemas } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { answersIn } from "../../lib/face-answers.js";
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
 * @param {Schemas["AwaitedCard"]} card
 * @param {(text: string) => unknown} enter takes the move that shows it
 */
export function describeFace({ at, forms = [] }, enter) {
  askFace({ title: `Describe what came up at ${at}`, forms }, (face) => enter(`show ${at} ${face}`));
}

/**
 * Ask for a face in a dialog, which a live refresh leaves alone. Given a `face`, the form opens filled in with it.
 * @param {{ title: string, forms: Schemas["FaceForm"][], face?: string }} asked
 * @param {(face: string) => unknown} enter
 */
export function askFace({ title, forms, face = "" }, enter) {
  const dialog = h("dialog.panel.face-form", { "aria-label": title });
  const kinds = forms.map(({ kind, parts }) => ({ kind, questions: parts.map((part) => questionFor(kind, part)) }));
  const fields = h("div.fields");
  let current = kinds.find(({ kind }) => face.startsWith(`${kind} `)) ?? kinds[0];
  if (face) fillIn(current.questions, face);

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
  const asking = form(
    [names.length > 1 && choice("Kind", "kind", names, current.kind, pick), fields],
    "Enter it",
    () => {
      const given = current.questions.filter(({ element, answer }) => !element.disabled && answer());
      const words = given.flatMap(({ part, answer }) => [part.word ?? [], answer()].flat());
      if (!dialog.open) return;
      dialog.close();
      return enter([current.kind, ...words].join(" "));
    },
  );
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
 * @param {Question[]} questions
 * @param {string} face
 */
function fillIn(questions, face) {
  const parts = questions.map(({ part }) => part);
  for (const [index, words] of answersIn(parts, face).entries()) {
    const { kind, choices = [] } = parts[index];
    const counts = choices.map((choice) => String(words.filter((word) => word === choice).length || ""));
    for (const [place, input] of inputsIn(questions[index].element).entries())
      input.value = kind === "tally" ? counts[place] : (words[0] ?? "");
  }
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
