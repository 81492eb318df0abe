// Grids that are piled up, seen from a corner. It is only a picture: the grids themselves are drawn beside it.
/** @import { Zone } from "../../lib/types.js" */
import { svg } from "../../lib/dom.js";

const [WIDE, DEEP, TALL] = [10, 5.5, 11];
const FACES = {
  lit: `l${WIDE} ${DEEP}l${-WIDE} ${DEEP}l${-WIDE} ${-DEEP}z`,
  half: `m${-WIDE} ${DEEP}l${WIDE} ${DEEP}v${TALL}l${-WIDE} ${-DEEP}z`,
  dark: `m${WIDE} ${DEEP}l${-WIDE} ${DEEP}v${TALL}l${WIDE} ${-DEEP}z`,
};

/** @param {Zone[]} layers */
export function drawSolid(layers) {
  const { columns = 1 } = layers[0];
  const rows = layers[0].cards.length / columns;
  // From the bottom and from the back, so that nearer blocks cover the others.
  const blocks = layers
    .toSorted((one, other) => (other.level ?? 0) - (one.level ?? 0))
    .flatMap(({ cards, level = 0 }) =>
      cards.map((card, index) => {
        const [column, row] = [index % columns, Math.floor(index / columns)];
        const corner = `M${(column - row) * WIDE} ${(column + row) * DEEP + (level - 1) * TALL}`;
        const faces = Object.entries(FACES).map(([side, d]) => svg("path", { class: side, d: corner + d }));
        return (card.id || card.hidden) && svg("g", { class: card.hidden ? "back" : card.colour }, faces);
      }),
    );
  const viewBox = [
    -rows * WIDE - 1,
    -1,
    (rows + columns) * WIDE + 2,
    (rows + columns) * DEEP + layers.length * TALL + 2,
  ].join(" ");
  return svg("svg", { viewBox, class: "solid", "aria-hidden": "true" }, blocks);
}
