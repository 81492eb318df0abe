// What the outbox keeps, and what it needs of the storage and the server.
import type { Problem, Queued, Schemas } from "./types.js";

/** A move on record. An undo `to` that seq takes it back, with any move that the referee put in for it. */
export interface Recorded {
  seq: number;
  /** A queue that an earlier release kept has none. */
  hash?: string;
  id?: string;
  text: string;
  to: number;
}

/** Something that has come into the log. `own` marks a move by this very seat, which carries no id, or a correction made on this page; `bot`, a move that the service made. */
export type News =
  | ({ kind: "move"; own?: boolean; bot?: boolean } & Recorded)
  | { kind: "needless"; id: string }
  | { kind: "undo"; to: number }
  | { kind: "amendment"; reason: string; seq: number; own?: boolean }
  | { kind: "change" };

/** The record at one version: its last moves, and the news since the version that was asked about. */
export interface Sight {
  version: number;
  hash: string;
  line: Recorded[];
  news: News[];
  /** Only if the log no longer holds the version that was asked about: its every hash. All of it is then news. */
  log?: string[];
}

export interface Queue {
  moves: Queued[];
  /** The version that the moves follow on from; 0 before the record has been seen. */
  version: number;
  hash?: string;
  line: Recorded[];
  /** Ids in the order of entry, which is not that of play if a move was put before a refused one. */
  order: string[];
  /** The moves in requests that may yet arrive. */
  sent: Queued[];
  /** Moves that were taken back after being sent, until the record has been looked at for them. */
  doubts: string[];
  /** Recorded moves to take back, before anything else is sent. `again`: the ids of those that then go back on. */
  undo: { to: number; texts: string[]; again?: string[] } | null;
  repair: { edits: Schemas["OfferedEdit"][]; reason: string; settled: string[] } | null;
  /** What was entered elsewhere while moves waited here. Nothing is sent until a person has answered. */
  movedOn: { matched: string[]; others: string[]; changed: boolean } | null;
  /**
   * The record has lost what was seen here, as when a backup is restored. Nothing is sent until a person has answered.
   * `follows` is the hash of the move before the `lost` ones, "" at the game's start, and null if more may be lost.
   */
  wentBack: { lost: string[]; follows: string | null } | null;
  /** Moves that could not be taken back, because others had come after them. */
  stuck: string[];
}

export interface Shelf {
  load(): Partial<Queue>;
  save(queue: Queue): void;
}

/** One write. It holds only if the moves in force are still those of `version`, and the log still has its `hash`. */
export type Step = { version: number; hash?: string } & (
  | { kind: "moves"; moves: Queued[] }
  | { kind: "undo"; to: number }
  | { kind: "repair"; edits: Schemas["OfferedEdit"][]; reason: string }
);

/** `asked`: an undo now awaits consent. Without either field, the record tells what came of it. */
export interface Outcome {
  refusal?: Problem;
  asked?: boolean;
}

/** Both methods throw if there is no answer. */
export interface Courier {
  send(step: Step): Promise<Outcome>;
  look(after: number, hash?: string): Promise<Sight>;
}
