// Where this browser keeps each queue of unsent moves. A queue's name is its game's id, and its seat or role.
/** @import { Queue, Shelf } from "./queue.js" */
/** @import { Game } from "./types.js" */
import { officiates } from "./roles.js";
import { store, stored } from "./storage.js";

/** @type {(kind: string) => string[]} */
const namesOf = (kind) =>
  Object.keys(localStorage).flatMap((key) => (key.startsWith(`${kind} `) ? key.slice(kind.length + 1) : []));

/** @type {(game: Game) => Shelf} */
export function shelfFor({ id, you }) {
  const name = `${id} ${you.seat ?? `as ${you.role}`}`;
  moveOldQueues();
  if (officiates(you)) adoptSharedQueue(id, name);
  return { load: () => stored(`queue ${name}`) ?? {}, save: (queue) => store(`queue ${name}`, queue) };
}

/** The queues that still hold moves. */
export const namesWaiting = () => namesOf("queue").filter((name) => stored(`queue ${name}`)?.moves?.length);

/**
 * Earlier releases had one queue for all of a game's officials. It goes to the first of them to open the console.
 * @type {(id: string, name: string) => void}
 */
function adoptSharedQueue(id, name) {
  const shared = stored(`queue ${id}`);
  if (!shared) return;
  merge(name, shared, shared.moves ?? []);
  localStorage.removeItem(`queue ${id}`);
}

/** @type {(name: string, old: Partial<Queue> | null, oldMoves: Queue["moves"]) => void} */
function merge(name, old, oldMoves) {
  const queue = stored(`queue ${name}`);
  const moves = queue?.moves ?? [];
  const others = oldMoves.filter(({ id }) => !moves.some((move) => move.id === id));
  const busy = moves.length > 0 || queue?.undo || queue?.doubts?.length;
  store(`queue ${name}`, { ...(busy ? queue : (old ?? queue)), moves: [...moves, ...others] });
}

/** Earlier releases kept a queue under two keys. A tab that still runs one may write them again, so this merges. */
function moveOldQueues() {
  for (const name of new Set([...namesOf("outbox"), ...namesOf("sending")])) {
    merge(name, stored(`sending ${name}`), stored(`outbox ${name}`) ?? []);
    localStorage.removeItem(`outbox ${name}`);
    localStorage.removeItem(`sending ${name}`);
  }
}
