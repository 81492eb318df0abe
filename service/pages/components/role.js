// Saying which role a tab has, and offering the others. Nothing but these buttons and a link ever changes it.
import { reopen } from "../lib/address.js";
import { h, show } from "../lib/dom.js";
import { keyNames, personName } from "../lib/key-names.js";
import { keysFor } from "../lib/reach.js";
import { dropDeadLinks, rankOf, signIn, signOut, tokenFor } from "../lib/tokens.js";
import { button, buttons } from "./basics.js";

/** @param {string} token */
const switchTo = (token) =>
  button(`Go on as ${personName(token)}`, () => {
    signIn(token);
    reopen();
  });

/**
 * Where the browser has a stronger key than the tab's, why the page has fewer buttons than it might.
 * @param {string} id of a game or a tournament
 * @param {AbortSignal} signal
 */
export function drawRole(id, signal) {
  const { own, all } = keysFor(id);
  if (!all.length || rankOf(all[0]) >= rankOf(own)) return null;
  const line = h("p.whence.screen");
  const draw = () => show(line, `In this tab you are ${own ? personName(own) : "a guest"}. `, switchTo(all[0]));
  keyNames.addEventListener("change", draw, { signal });
  draw();
  return line;
}

/**
 * The ways on from a page that the tab's own key does not open.
 * @param {string} id
 * @param {string} [dead] the mark of its link, if that has stopped working
 */
export function drawOtherRoles(id, dead) {
  const { own, all } = keysFor(id);
  const others = all.filter((token) => token !== own);
  if (others.length || !dead) return buttons(others.map(switchTo));
  return buttons(
    button("Go on without it", () => {
      const token = tokenFor(dead);
      if (token) signOut(token);
      dropDeadLinks();
      reopen();
    }),
  );
}
