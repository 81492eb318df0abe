// A table for a wall: where its rows do not all fit, it turns its own pages.
/** @import { Child } from "../../lib/elements.js" */
import { h, show } from "../../lib/dom.js";
import { grid } from "../basics.js";

const TURN_EVERY = 8000;

/**
 * @param {string} label
 * @param {string[]} headers
 * @param {AbortSignal} signal
 */
export function pager(label, headers, signal) {
  const [title, count, frame] = [h("span"), h("span.count-of-pages"), h("div.frame")];
  const element = h("section.panel.pager", null, h("h2", null, title, " ", count), frame);
  let page = 0;

  /** Rows are measured, because long names take several lines. */
  function layOut() {
    const rows = [...frame.querySelectorAll("tbody tr")];
    for (const row of rows) row.removeAttribute("hidden");
    const boxes = rows.map((row) => row.getBoundingClientRect());
    const room = frame.getBoundingClientRect().bottom - (boxes[0]?.top ?? 0) + 1;
    const starts = [0];
    for (const [place, box] of boxes.entries())
      if (place > 0 && box.bottom - boxes[starts[starts.length - 1]].top > room) starts.push(place);
    page %= starts.length;
    const [from, to = rows.length] = starts.slice(page);
    for (const [place, row] of rows.entries()) row.toggleAttribute("hidden", place < from || place >= to);
    count.textContent = starts.length > 1 ? `page ${page + 1} of ${starts.length}` : "";
  }

  const timer = setInterval(() => {
    page += 1;
    layOut();
  }, TURN_EVERY);
  const sizes = new ResizeObserver(() => requestAnimationFrame(layOut));
  sizes.observe(frame);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    sizes.disconnect();
  });

  /** @type {(heading: string, rows: Child[][]) => void} */
  const fill = (heading, rows) => {
    title.textContent = heading;
    show(frame, grid(label, headers, rows));
    layOut();
  };
  return { element, fill };
}
