// Asks for a move at any point of the game, with the console's pickers.
/** @import { Game, LegalAction, State } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { shownBy } from "../../lib/move-words.js";
import { present } from "../../lib/values.js";
import { field, form } from "../forms.js";
import { Offers } from "./offers.js";

/**
 * @param {Game} game
 * @param {{ state: State, actions: LegalAction[] }} position
 * @param {string} was the move that stands there now, if any
 * @param {(text: string) => unknown} enter
 */
export function movePicker(game, { state, actions }, was, enter) {
  const typing = form(field("The move", "text", { value: was, required: true }), "Use it", ({ text }) => enter(text));
  const [pad, typed] = [h("div"), h("details", null, h("summary", null, "Type it instead"), typing)];
  /** @param {string} text */
  function begin(text) {
    const input = present(typing.querySelector("input"));
    typed.open = true;
    input.value = text;
    input.focus();
  }
  const redraw = () => show(pad, offers.draw(state, actions, false));
  const offers = new Offers(game, { enter, begin, redraw });
  offers.place = shownBy(was).at ?? "";
  offers.optional = state.awaiting.cards.some((card) => card.at === offers.place && card.optional);
  if (actions.length) redraw();
  return [pad, typed];
}

/**
 * A later move, naming the right card where it named the wrong one.
 * @param {string} text
 * @param {{ was?: string, became?: string | null }[]} corrections of earlier moves
 */
export function withCorrectedCards(text, corrections) {
  const words = text.split(" ");
  for (const { was = "", became } of corrections) {
    const [wrong, right] = [shownBy(was).face, shownBy(became ?? "").face];
    if (right && words.includes(wrong)) words[words.indexOf(wrong)] = right;
  }
  return words.join(" ");
}
