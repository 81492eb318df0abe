// The links that an organiser hands out, each of which can be replaced if it gets into the wrong hands.
import { reopen } from "../lib/address.js";
import { h, show } from "../lib/dom.js";
import { linkWith } from "../lib/phones.js";
import { signIn } from "../lib/tokens.js";
import { button, list } from "./basics.js";
import { copyButton } from "./copy.js";
import { field } from "./forms.js";
import { notify } from "./notice.js";

/** @typedef {{ who: string, path: string, token: string, replace: () => Promise<string> }} Link */

/**
 * @param {Link[]} links
 * @param {string | undefined} own the token that this page was opened with
 */
export const drawLinks = (links, own) =>
  list(
    "ul.bare.handed-out",
    links.map((link) => drawLink(link, link.token === own)),
  );

/**
 * @param {Link} link
 * @param {boolean} isOwn
 */
function drawLink({ who, path, token, replace }, isOwn) {
  const place = h("div.link", null, toCopy(token));

  /** @param {string} key */
  function toCopy(key) {
    const value = linkWith(path, key);
    return [
      field(`Link for ${who}`, who, { readonly: true, value, onfocus: (event) => event.currentTarget.select() }),
      copyButton(value, `the link for ${who}`),
    ];
  }

  async function renew() {
    if (!confirm(`The link for ${who} will stop working wherever it is open, and you get a new one to hand out.`))
      return;
    const key = await replace();
    show(place, toCopy(key));
    if (isOwn) {
      signIn(key);
      reopen();
    }
    notify(`There is a new link for ${who}.${isOwn ? " This browser now uses it." : ""}`);
  }

  return [place, button("Replace", renew, { class: "quiet", "aria-label": `Replace the link for ${who}` })];
}
