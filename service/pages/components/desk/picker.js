// Asks for a move at any point of the game, with the console's pickers.
/** @import { Frame } from "../../lib/types.js" */
/** @import { Desk } from "./desk.js" */
import { h, show } from "../../lib/dom.js";
import { present } from "../../lib/values.js";
import { button, buttons } from "../basics.js";
import { shownBy } from "../console/last-moves.js";
import { Offers } from "../console/offers.js";
import { Sheet } from "../console/sheet.js";
import { field, form } from "../forms.js";
import { named } from "../seats.js";

/**
 * @param {Desk} desk
 * @param {string} title
 * @param {Frame} after the move that it is to follow
 * @param {(text: string) => unknown} take
 * @param {string} was the move that it replaces
 * @param {string} likely offered first, if it is another
 */
export function pickMove(desk, title, after, take, was = "", likely = was) {
  const sheet = new Sheet(title);
  /** @param {string} text */
  function enter(text) {
    sheet.close();
    return take(text);
  }
  const typing = form(field("The move", "text", { value: was, required: true }), "Use it", ({ text }) => enter(text));
  const [pad, typed] = [h("div"), h("details", null, h("summary", null, "Type it instead"), typing)];
  /** @param {string} text */
  function begin(text) {
    const input = present(typing.querySelector("input"));
    typed.open = true;
    input.value = text;
    input.focus();
  }
  return sheet.attempt(async () => {
    const { actions } = await desk.client.get("/legal-actions", { query: { at: after.seq } });
    const redraw = () => show(pad, offers.draw(after.state, actions, false));
    const offers = new Offers(desk.game, { enter, begin, redraw });
    offers.place = shownBy(was).at ?? "";
    if (actions.length) redraw();
    sheet.ask(
      likely !== was && buttons(button(named(desk.game, likely), () => enter(likely), { class: "primary" })),
      pad,
      typed,
    );
  });
}
