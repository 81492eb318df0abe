// Reading a face back into the answers of the form that describes it.
/** @import { Schemas } from "./types.js" */

/**
 * The words of each part's answer, without the part's own word. A part that the face leaves out has none.
 * @param {readonly Schemas["FacePart"][]} parts those of the face's kind
 * @param {string} face as the server has it
 */
export function answersIn(parts, face) {
  const left = face.split(" ").slice(1);
  return parts.map(({ kind, word, choices = [] }) => {
    if (word && left[0] !== word) return [];
    if (word) left.shift();
    const end = kind === "tally" ? left.findIndex((one) => !choices.includes(one)) : 1;
    return left.splice(0, end < 0 ? left.length : end);
  });
}
