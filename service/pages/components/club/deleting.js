// Deleting, restoring and purging a game or a tournament. Each first says what it means.
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { dropCopies } from "../../lib/keyring.js";
import { isTournament } from "../../lib/tokens.js";
import { button, buttons } from "../basics.js";
import { form } from "../forms.js";
import { caution, openDialog } from "../tournament/dialog.js";

/** @param {string} id */
export const kindOf = (id) => (isTournament(id) ? "tournament" : "game");

/** @param {string} id */
export const linkTo = (id) => `#/${kindOf(id)}s/${id}`;

/** @param {string} id */
const routeOf = (id) => (isTournament(id) ? "/tournaments/{id}" : "/games/{id}");

/** @type {(key: string | undefined, id: string) => Promise<unknown>} */
export const restore = (key, id) => api(key).post(`${routeOf(id)}/restore`, undefined, { path: { id } });

/** @type {(key: string | undefined, id: string) => Promise<void>} */
export async function purge(key, id) {
  await api(key).delete(routeOf(id), { path: { id }, query: { purge: true } });
  dropCopies([id]);
}

/** @param {string} label */
export const agreement = (label) => h("label.tick", null, h("input", { type: "checkbox", required: true }), label);

/**
 * @param {string | undefined} key the admin's
 * @param {string} id
 * @param {string} title
 * @param {() => unknown} then
 */
export function askToPurge(key, id, title, then) {
  const what = isTournament(id) ? "this tournament and all its games" : "this game";
  const about = [
    caution(`Purging destroys ${what} for good: the moves, results, notes and names. Nobody can bring it back.`),
    h("p", null, "The league is worked out without it. Backups and exports that were made before now still hold it."),
  ];
  const asking = form(agreement("Destroy it for good"), "Purge", async () => {
    await purge(key, id);
    close();
    await then();
  });
  const close = openDialog(`Purge ${title}`, about, asking, "Keep it");
}

/**
 * For the admin, on the page of a game or a tournament.
 * @param {string | undefined} key
 * @param {string} id
 * @param {() => string} title
 */
export function deleting(key, id, title) {
  async function hide() {
    if (!confirm(`Delete ${title()}? You can restore it under Club, Backup and deleted.`)) return;
    await api(key).delete(routeOf(id), { path: { id } });
    location.hash = "#/data";
  }
  const leave = () => (location.hash = isTournament(id) ? "#/tournaments" : "#/");
  const what = isTournament(id) ? "the tournament and its games" : "the game";
  return [
    h("h3", null, "Deleting"),
    h("p.quiet", null, `Deleting takes ${what} out of every list and the league, and can be undone. Purging cannot.`),
    buttons(
      button(`Delete the ${kindOf(id)}`, hide),
      button("Purge…", () => askToPurge(key, id, title(), leave)),
    ),
  ];
}
