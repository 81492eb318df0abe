// Our own simple shapes, on a 24 by 24 grid.

import { svg } from "./dom.js";

const SHAPES = {
  block: "M12 2l9 5v10l-9 5-9-5V7zM3 7l9 5 9-5M12 12v10",
  gem: "M7 4h10l5 6-10 11L2 10zM2 10h20M9 10l3 11 3-11",
  star: "M12 2l3 7 7 .6-5.4 4.8L18.3 22 12 18l-6.3 4 1.7-7.6L2 9.6 9 9z",
  mob: "M4 21V10a8 8 0 0116 0v11l-4-3-4 3-4-3zM8 9l3 2M16 9l-3 2",
  bomb: "M10 8a7 7 0 100 14 7 7 0 000-14zM15 10l3-3M18 3v1M21 7h1M20.5 3.5l-1 1",
  sword: "M21 3v4L11 17l-4-4L17 3zM5 12l7 7M8 16l-5 5",
  pickaxe: "M6 4c7-2 16 7 14 14C17 12 12 7 6 4zM15 9L3 21",
  axe: "M13 3l8 8-3 4c-4-1-8-5-9-9zM13 11L3 21",
  shovel: "M15 3h6v6l-4 4-6-6zM14 10L3 21",
  hoe: "M9 3h7l5 5-3 2-4-4H9zM16 8L3 21",
  bow: "M4 4c11 0 16 5 16 16zM3 21L18 6M18 6h-4M18 6v4",
  shield: "M4 4l8-2 8 2v8c0 5-4 8-8 10-4-2-8-5-8-10zM12 2v20",
  chest: "M3 10a5 5 0 015-5h8a5 5 0 015 5v10H3zM3 12h18M12 10v5",
  tree: "M12 2l6 8h-3l5 7H4l5-7H6zM12 17v5",
  house: "M2 12l10-9 10 9h-3v9H5v-9zM10 21v-6h4v6",
  food: "M12 8C6 4 2 10 5 17s7 3 7 3 4 4 7-3-1-13-7-9zM12 8c0-3 1-5 4-5",
  light: "M12 2c4 4 6 6 4 9s-6 3-8 0 1-4 4-9zM12 14v8",
  map: "M3 5l6-2 6 2 6-2v16l-6 2-6-2-6 2zM9 3v16M15 5v16",
  pawn: "M12 3a4 4 0 100 8 4 4 0 000-8zM10 11l-4 10h12l-4-10",
};

export const icon = (name) => SHAPES[name] && svg("svg", { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" }, svg("path", { d: SHAPES[name] }));
