// A QR code, drawn from the squares that the server works out.
/** @import { ApiClient } from "../lib/types.js" */
import { svg } from "../lib/dom.js";

/**
 * @param {ApiClient} client
 * @param {string} text
 * @param {string} label
 */
export async function qrCode(client, text, label) {
  const { rows } = await client.post("/qr-codes", { text });
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
  );
  const viewBox = `-4 -4 ${rows.length + 8} ${rows.length + 8}`;
  const attributes = { viewBox, class: "qr", role: "img", "aria-label": label, "shape-rendering": "crispEdges" };
  return svg("svg", attributes, svg("path", { d: runs.join("") }));
}
