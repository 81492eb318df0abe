// What a page that is one file has in common. service/publishing/bundle.py puts such a file together.
import { noticeFailures } from "../components/notice.js";
import { present } from "../lib/values.js";

noticeFailures();

export const main = present(document.querySelector("main"));

/** What the page is to show. It is JSON, gzipped and in base64, so no text of a user's can end its element. */
export function content() {
  const packed = atob(present(document.getElementById("content")?.textContent));
  const bytes = new Blob([Uint8Array.from(packed, (char) => char.charCodeAt(0))]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
