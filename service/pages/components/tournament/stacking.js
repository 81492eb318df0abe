// The stacking sheet, for a round with the same deal at every table.
/** @import { Schemas } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { badge, list } from "../basics.js";

/**
 * @param {number} round
 * @param {Schemas["Stacking"]} stacking
 */
export function drawStacking(round, { table_size, decks, face_up }) {
  const drawn = decks.map(({ deck, order }) => {
    const cards = order.map((card, index) => {
      const turned = face_up.filter((one) => one.deck === deck && one.index === index);
      return [card, turned.map((one) => badge(String(one.at)))];
    });
    return [h("h4", null, deck), list("ol.stack", cards)];
  });
  return h(
    "section",
    null,
    h("h3", null, `Round ${round}: stacking for a table of ${table_size}, from the top`),
    drawn,
  );
}
