// Bringing a queue up to date with the record. Only this takes a sent move off it, so a lost answer changes nothing.
/** @import { News, Queue, Recorded, Sight } from "./queue.js" */
/** @import { Queued } from "./types.js" */

// crypto.randomUUID, like service workers, is not there over plain HTTP.
const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(9))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @type {(text: string) => Queued} */
export const newMove = (text) => ({ id: newId(), observed: new Date().toISOString(), text });

/**
 * The server passes over an id that it has had, so a move that is changed, or must be stored again, needs a new one.
 * @param {Queue} queue
 * @param {string} id
 * @param {Partial<Queued>} [changes]
 */
export function renew(queue, id, changes) {
  const fresh = newId();
  queue.moves = queue.moves.map((move) => (move.id === id ? { ...move, ...changes, id: fresh } : move));
  queue.order = queue.order.map((other) => (other === id ? fresh : other));
}

/**
 * The moves that were to go back on after the undo are still on record, so they must not be sent.
 * @param {Queue} queue
 */
export function abandonUndo(queue) {
  queue.moves = queue.moves.filter(({ id }) => !queue.undo?.again?.includes(id));
  queue.undo = null;
}

/**
 * @param {Queue} queue
 * @param {Sight} sight
 */
export function reconcile(queue, { version, hash, line, news, log }) {
  if (queue.version && !log) for (const item of news) absorb(queue, item);
  else queue.moves = queue.moves.filter(({ id }) => !news.some((item) => "id" in item && item.id === id));
  if (log) goBack(queue, log, line);
  // Once the moves in force have changed, the server turns down every earlier request that is still on its way.
  if (news.some((item) => item.kind !== "needless")) queue.sent = [];
  Object.assign(queue, { version, hash, line, doubts: [] });
}

/**
 * The log is no longer the one that the queue follows on from.
 * @param {Queue} queue
 * @param {string[]} log the hash of each entry that it has now
 * @param {Recorded[]} line its last moves
 */
function goBack(queue, log, line) {
  const { undo, wentBack: earlier } = queue;
  /** @param {Recorded} move */
  const isKept = ({ seq, hash }) => seq <= log.length && (!hash || hash === log[seq - 1]);
  const wanted = queue.line.filter(({ seq }) => !undo || seq <= undo.to);
  const lost = wanted.filter((move) => !isKept(move));
  if (undo && queue.line.some((move) => move.seq > undo.to && isKept(move))) {
    queue.stuck.push(...undo.texts);
    abandonUndo(queue);
  }
  Object.assign(queue, { undo: null, repair: null, sent: [] });
  const lastKept = wanted.findLast(isKept);
  const endsAlike = lastKept?.seq === line.at(-1)?.seq;
  if (!lost.length && (endsAlike || !queue.moves.length)) return;
  const unbroken = !earlier || earlier.follows === (queue.line.at(-1)?.hash ?? "");
  const follows = lastKept ? log[lastKept.seq - 1] : lost[0]?.to === 1 ? "" : null;
  queue.wentBack = {
    lost: [...lost.map(({ text }) => text), ...(earlier?.lost ?? [])],
    follows: unbroken ? follows : null,
  };
}

/**
 * @param {Queue} queue
 * @param {News} item
 */
function absorb(queue, item) {
  const { undo, repair } = queue;
  if (item.kind === "needless") {
    queue.moves = queue.moves.filter(({ id }) => id !== item.id);
  } else if (item.kind === "undo" && item.to === undo?.to) {
    queue.undo = null;
  } else if (item.kind === "undo" && undo && item.to > undo.to) {
    undo.texts = undo.texts.slice(
      0,
      Math.max(1, queue.line.filter(({ seq }) => seq > undo.to && seq <= item.to).length),
    );
  } else if (item.kind === "amendment" && item.reason === repair?.reason) {
    queue.moves = queue.moves.filter(({ id }) => !repair.settled.includes(id));
  } else if (item.kind === "amendment" && item.own && !undo) {
    // Whoever made it had the waiting moves before their eyes.
  } else if (item.kind === "move" && item.bot && undo) {
    // The undo takes a bot's replies with it.
  } else if (item.kind === "move") {
    const sent = queue.sent.find((move) => move.id === item.id || (item.own && isShortFor(move.text, item.text)));
    if (sent) arrived(queue, sent.id, item);
    else cameFromElsewhere(queue, item.text);
  } else {
    if (item.kind === "undo") queue.undo = null;
    cameFromElsewhere(queue, null);
  }
  if (item.kind !== "needless") queue.repair = null;
}

/**
 * A move that is no longer the next one wanted is taken back, and so is whatever arrived behind it.
 * @param {Queue} queue
 * @param {string} id
 * @param {Recorded} recorded
 */
function arrived(queue, id, { text, to }) {
  queue.sent = queue.sent.filter((move) => move.id !== id);
  if (!queue.undo && queue.moves[0]?.id === id) return void queue.moves.shift();
  queue.undo ??= { to, texts: [] };
  if (queue.moves.some((move) => move.id === id)) renew(queue, id);
  else queue.undo.texts.push(text);
}

/**
 * @param {Queue} queue
 * @param {string | null} text of a move; null for an undo, redo or amendment
 */
function cameFromElsewhere(queue, text) {
  const overtaken = queue.undo;
  queue.stuck.push(...(overtaken?.texts ?? []));
  abandonUndo(queue);
  if (!queue.moves.length) return;
  const movedOn = (queue.movedOn ??= { matched: [], others: [], changed: false });
  if (overtaken || text === null) movedOn.changed = true;
  if (text === null) return;
  // Once the two have parted, a like move further on may well be another one.
  const inStep = !queue.wentBack && !movedOn.changed && !movedOn.others.length;
  if (inStep && isSame(queue.moves[0].text, text)) {
    queue.moves.shift();
    movedOn.matched.push(text);
  } else movedOn.others.push(text);
}

/** @param {string} text */
const words = (text) => text.trim().toLowerCase().split(/\s+/);

/**
 * A card or roll that was missed here is the same as whatever was seen there.
 * @param {string} typed
 * @param {string} recorded
 */
function isSame(typed, recorded) {
  const [ours, theirs] = [words(typed), words(recorded)];
  if (ours.at(-1) === "?") return ours.slice(0, -1).every((word, place) => word === theirs[place]);
  return ours.join(" ") === theirs.join(" ");
}

/** @type {(typed: string, recorded: string) => boolean} */
const isShortFor = (typed, recorded) => words(typed).every((word) => words(recorded).includes(word));
