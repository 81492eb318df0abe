// The host's key, and the signed receipts that a player's browser keeps without being asked.
/** @import { GameClient, TournamentClient } from "../lib/types.js" */
import { api } from "../lib/api.js";
import { h, saveFile, show } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { store, stored } from "../lib/storage.js";
import { button, buttons } from "./basics.js";

export const hostKey = async () => (await api().get("/key")).key;

/** Its name and id, and then the key itself in two halves. @param {string} key */
const partsOf = (key) => [key.slice(0, -44), key.slice(-44, -22), key.slice(-22)].map((part) => h("code", null, part));

/** The id alone is short enough to be matched on purpose. @param {string} key */
export const drawFingerprint = (key) => h("p.host-key", null, "Host's key begins", h("br"), partsOf(key).slice(0, 2));

/** On paper it is whole, for `verify --key`. @param {string} key */
export const drawKey = (key) => h("p.host-key", null, "Host's key", h("br"), partsOf(key));

/** @param {string} note */
const versionOf = (note) => Number(note.split("\n")[1]);
/** @param {string} note */
const hashOf = (note) => note.split("\n")[2];

/**
 * A later receipt replaces the kept one only if the host still stands by that, or the proof would go with the cheat.
 * Gives the version that the host signed now.
 * @param {GameClient | TournamentClient} client
 * @param {string[]} given receipts that have just come, oldest first, and so need not be fetched
 */
export async function keepReceipt(client, given = []) {
  const latest = given.at(-1) ?? (await client.receipt());
  /** @param {number} version */
  const signedFor = (version) => given.find((note) => versionOf(note) === version) ?? client.receipt(version);
  const before = stored(`receipts ${client.id}`);
  if (before && (before.latest === latest || versionOf(latest) < versionOf(before.latest))) return versionOf(latest);
  const key = before?.key ?? (await hostKey());
  const disowned = before?.disowned ?? [];
  if (before && hashOf(await signedFor(versionOf(before.latest))) !== hashOf(before.latest)) {
    disowned.push(before.latest);
  }
  // Another tab may have been quicker.
  if (stored(`receipts ${client.id}`)?.latest === before?.latest)
    store(`receipts ${client.id}`, { key, latest, disowned });
  return versionOf(latest);
}

/** @type {(label: string, id: string, note: string) => HTMLElement} */
const saving = (label, id, note) =>
  button(label, () => saveFile(`receipt-${id}-${versionOf(note)}.txt`, new Blob([note], { type: "text/plain" })));

/**
 * It is drawn from what is kept, so saving needs no network.
 * @param {[id: string, what: string][]} logs
 */
export function drawReceipts(logs) {
  const kept = logs.flatMap(([id, what]) => {
    const receipts = stored(`receipts ${id}`);
    return receipts ? [{ id, what, ...receipts }] : [];
  });
  if (!kept.length) return h("p", null, "No receipt has reached this browser yet.");
  const disputed = kept.flatMap(({ id, what, disowned }) =>
    disowned.map((note) => saving(`Save the earlier receipt for ${what}`, id, note)),
  );
  const warning = "The host's record no longer fits a receipt that it gave you. Save that one, and show a judge.";
  return h(
    "div",
    null,
    disputed.length > 0 && h("div.caution", null, h("p", null, warning), buttons(disputed)),
    h("p", null, "A receipt is the host's signature on the record so far. With it you can prove a later change."),
    buttons(kept.map(({ id, what, latest }) => saving(`Save the receipt for ${what}`, id, latest))),
    drawKey(kept[0].key),
  );
}

/**
 * A console's receipt. Entries that come while one is being fetched are covered by one more fetch.
 * @param {GameClient} client
 */
export function gameReceipt(client) {
  const body = h("div");
  const element = h("details.panel", null, h("summary", null, "Your receipt"), body);
  let reached = 0;
  let keeping = Promise.resolve();
  function draw() {
    show(body, drawReceipts([[client.id, "this game"]]));
    if (stored(`receipts ${client.id}`)?.disowned.length) element.setAttribute("open", "");
  }
  /** @type {(version: number, given?: string[]) => Promise<void>} */
  async function keep(version, given) {
    if (version <= reached) return;
    reached = await keepReceipt(client, given);
    draw();
  }
  /** Have a receipt for this version or a later one. @type {typeof keep} */
  const reach = (version, given) =>
    (keeping = keeping.then(() => keep(version, given)).catch((error) => void expected(error)));
  draw();
  return { element, reach };
}
