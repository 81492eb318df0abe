// The host's key, a player's signed receipts, and the warning when the host's record no longer fits one.
/** @import { Game, GameClient } from "../lib/types.js" */
/** @import { ApiError } from "../lib/errors.js" */
import { Client } from "../lib/api.js";
import { h, saveFile, show } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { hashOf, isDisowned, keepReceipt, keptFor, keptGames, versionOf } from "../lib/kept-receipts.js";
import { keysFor } from "../lib/reach.js";
import { isTournament } from "../lib/tokens.js";
import { button, buttons, folded } from "./basics.js";

/** @typedef {[id: string, what: string][]} Logs */

/** Its name and id, and then the key itself in two halves. @param {string} key */
const partsOf = (key) => [key.slice(0, -44), key.slice(-44, -22), key.slice(-22)].map((part) => h("code", null, part));

/** The id alone is short enough to be matched on purpose. @param {string} key */
export const drawFingerprint = (key) => h("p.host-key", null, "Host's key begins", h("br"), partsOf(key).slice(0, 2));

/** On paper it is whole, for `verify --key`. @param {string} key */
export const drawKey = (key) => h("p.host-key", null, "Host's key", h("br"), partsOf(key));

/** @type {(id: string, note: string) => void} */
const saveNote = (id, note) =>
  saveFile(`receipt-${id}-${versionOf(note)}.txt`, new Blob([note], { type: "text/plain" }));

/** @type {(label: string, id: string, note: string) => HTMLElement} */
const saving = (label, id, note) => button(label, () => saveNote(id, note));

/** @param {Logs} logs */
const keptOf = (logs) =>
  logs.flatMap(([id, what]) => {
    const receipts = keptFor(id);
    return receipts ? [{ id, what, ...receipts }] : [];
  });

/** @param {Logs} logs */
export function drawWarning(logs) {
  const disputed = keptOf(logs).flatMap(({ id, what, disowned }) =>
    disowned.map((note) => saving(`Save the earlier receipt for ${what}`, id, note)),
  );
  const title = h("b", null, "The host's record no longer fits your receipt. ");
  const advice = "It was cut short, changed or removed. Save the receipt, and show a judge.";
  return (
    disputed.length > 0 &&
    h("div.caution.receipt-warning", { role: "alert" }, h("p", null, title, advice), buttons(disputed))
  );
}

/**
 * It is drawn from what is kept, so saving needs no network.
 * @param {Logs} logs
 */
export function drawReceipts(logs) {
  const kept = keptOf(logs);
  if (!kept.length) return h("p", null, "No receipt has reached this browser yet.");
  return h(
    "div",
    null,
    h("p", null, "A receipt is the host's signature on the record so far. With it you can prove a later change."),
    h("p", null, "Save it as a file, since a browser may forget it within a week."),
    buttons(kept.map(({ id, what, latest }) => saving(`Save the receipt for ${what}`, id, latest))),
    drawKey(kept[0].key),
  );
}

/** A screen reader would say an alert again if it were drawn again. @type {(element: HTMLElement, next: HTMLElement | false) => void} */
export function showNotice(element, next) {
  element.hidden = !next;
  if (element.innerHTML !== (next ? next.outerHTML : "")) show(element, next);
}

/** A game, or a tournament with the games that this browser has receipts for. @type {(id: string) => Logs} */
function logsOf(id) {
  /** @type {Logs} */
  const logs = [[id, isTournament(id) ? "the tournament" : "this game"]];
  for (const { game, round } of keptGames(id)) logs.push([game, `round ${round}`]);
  return logs;
}

/**
 * For the page of what was deleted or purged. A tournament's players can still save their proof of it.
 * @param {string} id
 */
export function remainingReceipts(id) {
  const logs = isTournament(id) || keptFor(id)?.seating ? logsOf(id) : [];
  return keptOf(logs).length > 0 && folded("Your receipts", drawReceipts(logs));
}

/**
 * For a page that could not open its game or tournament: the warning, if the host has lost what it signed.
 * @param {string} id
 * @param {string} [token]
 */
export function lossWarning(id, token = keysFor(id).own) {
  const [element, logs] = [h("div"), logsOf(id)];
  const checks = keptOf(logs).map(async ({ id }) => {
    const log = new Client(token, isTournament(id) ? "/v1/tournaments/{id}" : "/v1/games/{id}", id);
    await keepReceipt(log).catch(expected);
  });
  void Promise.all(checks).then(() => showNotice(element, drawWarning(logs)));
  return element;
}

/**
 * Keeps a game's receipt up to date, and holds the host to it. Entries that come while one is being fetched are covered
 * by one more fetch.
 * @param {GameClient} client
 * @param {Game} game as the resource keeps it
 * @param {{ failure?: ApiError, followConnection(listener: () => void): void }} resource
 * @param {() => void} draw
 */
function followReceipt(client, game, resource, draw) {
  let reached = 0;
  let keeping = Promise.resolve();
  /** @type {(version: number, given?: string[]) => Promise<void>} */
  async function keep(version, given) {
    if (version === reached) return;
    reached = await keepReceipt(client, given, game.seating);
    draw();
  }
  /** Have a receipt for this version or a later one. @type {typeof keep} */
  const reach = (version, given) =>
    (keeping = keeping.then(() => keep(version, given)).catch((error) => void expected(error)));
  resource.followConnection(() => {
    const latest = keptFor(client.id)?.latest;
    const rewritten = latest && versionOf(latest) === game.version && hashOf(latest) !== game.hash;
    const lost = resource.failure?.status === 404 && !resource.failure.gone;
    if (latest && (lost ? reached > 0 || !isDisowned(client.id) : rewritten)) void reach(-1);
  });
  return reach;
}

/**
 * A console's receipt: an `element` that saves it, and a `notice` for the dock. That warns, or offers to save it when a
 * tournament's game is over. A casual game has no host to distrust, so it makes no offer.
 * @param {GameClient} client
 * @param {Game} game
 * @param {Parameters<typeof followReceipt>[2]} resource
 * @param {() => boolean} isOver
 */
export function gameReceipt(client, game, resource, isOver) {
  const logs = logsOf(client.id);
  const [body, notice] = [h("div"), h("div.receipt-notice")];
  const element = h("details.own-receipt", null, h("summary", null, "Your receipt"), body);
  function drawOffer() {
    const save = () => keptOf(logs).forEach(({ id, latest }) => saveNote(id, latest));
    const why = h("span", null, "Keep your proof of this game: a browser may forget it.");
    const due = Boolean(game.seating) && isOver() && keptFor(client.id) !== null;
    return due && h("p.receipt-offer", null, why, button("Save receipt", save));
  }
  function draw() {
    show(body, drawReceipts(logs));
    showNotice(notice, drawWarning(logs) || drawOffer());
  }
  draw();
  resource.followConnection(() => showNotice(notice, drawWarning(logs) || drawOffer()));
  return { element, notice, reach: followReceipt(client, game, resource, draw) };
}

/**
 * The warning at the desk, if this browser has a receipt for the game.
 * @param {GameClient} client
 * @param {Game} game
 * @param {Parameters<typeof followReceipt>[2] & { redraw(): Promise<void> }} resource
 */
export function deskWarning(client, game, resource) {
  const element = h("div");
  let warned = isDisowned(client.id);
  function draw() {
    showNotice(element, drawWarning(logsOf(client.id)));
    if (warned === isDisowned(client.id)) return;
    warned = !warned;
    void resource.redraw().catch(expected);
  }
  const reach = followReceipt(client, game, resource, draw);
  const check = () => void (keptFor(client.id) && !resource.failure && reach(game.version ?? -1));
  resource.followConnection(check);
  draw();
  check();
  return element;
}
