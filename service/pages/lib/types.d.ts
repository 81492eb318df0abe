// Short names for the API's types, and the few that only the pages have. "#schema" is generated from openapi.json.
import type { components } from "#schema";
import type { Client } from "./api.js";
import type { Queue } from "./queue.js";

export type Schemas = components["schemas"];

export type AnalysedMove = Schemas["AnalysedMove"];
export type Analysis = Schemas["ToldAnalysis"];
export type Author = Schemas["Author"];
export type Card = Schemas["Card"];
export type Choice = Schemas["Choice"];
export type Entry = Schemas["LogEntry"];
export type Frame = Schemas["Frame"];
export type Game = Schemas["GameDetail"];
export type Legend = NonNullable<Schemas["Table"]["legend"]>;
export type Problem = Schemas["ProblemDocument"];
export type ResultDetails = Schemas["ResultDetails"];
export type Retry = Schemas["Retry"];
export type State = Schemas["State"];
export type StreamFrame = Schemas["StreamFrame"];
export type Summary = Schemas["Summary"];
export type Tournament = Schemas["TournamentDetail"];
export type TurningPoint = Schemas["TurningPoint"];
export type Zone = Schemas["Zone"];

/** The server sends every field, though each has a default. */
export type Audit = Required<Schemas["Audit"]>;

export type ApiClient = Client<"/v1">;
export type GameClient = Client<"/v1/games/{id}">;
export type TournamentClient = Client<"/v1/tournaments/{id}">;

/** What the router gives a view. `id` is the part of the path that varies, and `signal` ends when the user leaves. */
export interface Visit {
  page: HTMLElement;
  id: string;
  query: URLSearchParams;
  signal: AbortSignal;
}

/** What a replay has of its analysis. */
export interface AnalysisState {
  analysis?: Analysis;
  /** One is being worked out, and this share of it is done. */
  done?: number;
  /** One can be had, by calling this. */
  ask?: () => void;
  /** Why there is none. */
  absent?: string;
}

/** A move in the outbox. */
export type Queued = Schemas["QueuedMove"] & { text: string };

/** A game as its console last saw it, kept for opening the page offline. */
export interface LastTable {
  game: Game;
  state: State;
  /** The first steps of the moves that are this user's to enter. An earlier release kept none. */
  choices?: Choice[];
  recent?: Frame[];
}

/** What the browser stores, by key. */
export interface Stored {
  tokens: string[];
  "key names": { slot: string; seen: number; place: string; person?: string }[];
  /** The seat that a member's own link last had in a game. */
  "member seats": { slot: string; seen: number; game: string; seat: string }[];
  "last tables": (LastTable & { seen: number })[];
  /** The one table that an earlier release kept. */
  "last table": LastTable;
  /** The boxes that games were last opened with, the latest first, and at most one for each game. */
  "last boxes": string[];
  "judge's name": string;
  "phone address": { replaces: string; address: string };
  [player: `player ${string}`]: string;
  /** `disowned` are earlier receipts that the host's log no longer fits. */
  [receipts: `receipts ${string}`]: {
    key: string;
    latest: string;
    disowned: string[];
    seating?: { tournament: string; round: number };
  };
  [queue: `queue ${string}`]: Partial<Queue>;
  /** The two halves of a queue that an earlier release left. */
  [sending: `sending ${string}`]: Omit<Queue, "moves">;
  [outbox: `outbox ${string}`]: Queued[];
}

/** The parts of JSON Schema that the pages read. */
export interface JsonSchema {
  $ref?: string;
  type?: string;
  title?: string;
  minimum?: number;
  maximum?: number;
  description?: string;
  default?: string | number | boolean | null;
  enum?: (string | number)[];
  oneOf?: JsonSchema[];
  anyOf?: JsonSchema[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | false;
  required?: string[];
}
