// Our own simple shapes, on a 24 by 24 grid. Each is a body, and perhaps lines drawn over it.
/** @import { Card } from "../lib/types.js" */
import { svg } from "../lib/dom.js";

/** @type {Record<Exclude<Card["icon"], "none" | undefined>, string[]>} */
const SHAPES = {
  axe: ["M13 3l8 8-3 4c-4-1-8-5-9-9z", "M13 11L3 21"],
  block: ["M12 2l9 5v10l-9 5-9-5V7z", "M3 7l9 5 9-5M12 12v10"],
  bomb: ["M10 8a7 7 0 100 14 7 7 0 000-14z", "M15 10l3-3M18 3v1M21 7h1M20.5 3.5l-1 1"],
  bow: ["M4 4c11 0 16 5 16 16z", "M3 21L18 6M18 6h-4M18 6v4"],
  bridge: ["M2 9h20v11h-4a6 7 0 00-12 0H2z", "M2 5h20M5 5v4M12 5v4M19 5v4"],
  chest: ["M3 10a5 5 0 015-5h8a5 5 0 015 5v10H3z", "M3 12h18M12 10v5"],
  fence: ["M4 7l2.5-3L9 7v14H4zM15 7l2.5-3L20 7v14h-5z", "M1 11h3M9 11h6M20 11h3M1 17h3M9 17h6M20 17h3"],
  flower: ["M9 5a3 3 0 016 0 3 3 0 010 6 3 3 0 01-6 0 3 3 0 010-6z", "M12 14v8M12 20l4-3M12 8h.1"],
  food: ["M12 8C6 4 2 10 5 17s7 3 7 3 4 4 7-3-1-13-7-9z", "M12 8c0-3 1-5 4-5"],
  gem: ["M7 4h10l5 6-10 11L2 10z", "M2 10h20M9 10l3 11 3-11"],
  heart: ["M12 21C-2 11 5-1 12 7c7-8 14 4 0 14z"],
  hoe: ["M9 3h7l5 5-3 2-4-4H9z", "M16 8L3 21"],
  house: ["M2 12l10-9 10 9h-3v9H5v-9z", "M10 21v-6h4v6"],
  light: ["M12 2c4 4 6 6 4 9s-6 3-8 0 1-4 4-9z", "M12 14v8"],
  map: ["M3 5l6-2 6 2 6-2v16l-6 2-6-2-6 2z", "M9 3v16M15 5v16"],
  mob: ["M4 21V10a8 8 0 0116 0v11l-4-3-4 3-4-3z", "M8 9l3 2M16 9l-3 2"],
  mountain: ["M1 20L9 5l5 8 3-4 6 11z", "M6.5 10L9 12l2.5-2"],
  pawn: ["M12 3a4 4 0 100 8 4 4 0 000-8zM10 11l-4 10h12l-4-10"],
  pickaxe: ["M5 4c8-3 18 7 15 15C17 12 12 7 5 4z", "M15 9L3 21"],
  shield: ["M4 4l8-2 8 2v8c0 5-4 8-8 10-4-2-8-5-8-10z", "M12 2v20"],
  shovel: ["M15 3h6v6l-4 4-6-6z", "M14 10L3 21"],
  sprout: ["M12 14C5 14 3 10 3 6c6 0 9 3 9 8zM12 11c0-5 3-8 9-8 0 5-3 8-9 8z", "M12 11v10M6 21h12"],
  spyglass: ["M15 3l6 6-9 7-4-4z", "M9 13l-6 6 2 2 6-6M13 6l5 5"],
  star: ["M12 2l3 7 7 .6-5.4 4.8L18.3 22 12 18l-6.3 4 1.7-7.6L2 9.6 9 9z"],
  sword: ["M21 3v4L11 17l-4-4L17 3z", "M5 12l7 7M8 16l-5 5"],
  tower: ["M5 3h3v3h2.5V3h3v3H16V3h3v6l-2 2v10H7V11L5 9z", "M12 21v-5"],
  tree: ["M12 2l6 8h-3l5 7H4l5-7H6z", "M12 17v5"],
  wave: ["M12 2l7 10h-7zM4 14h16l-3 4H7z", "M1 21q2.75-3 5.5 0t5.5 0 5.5 0 5.5 0M12 12v2"],
};

/** @param {Card["icon"]} name */
export function icon(name) {
  if (!name || name === "none") return undefined;
  const paths = SHAPES[name].map((d, place) => svg("path", { d, class: place ? "lines" : "body" }));
  return svg("svg", { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" }, paths);
}
