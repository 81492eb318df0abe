// What the files hold. The structs of the same names in service/publishing write it.
import type { Analysis, Entry, Retry, Schemas, Summary } from "../lib/types.js";

export interface ReplayContent {
  game: Summary;
  patches: Schemas["PatchOperation"][][];
  entries: Entry[];
  analysis: Analysis | null;
  retries: Record<string, Retry>;
  absent: string;
  links: [text: string, href: string][];
}

export interface ListedGame {
  summary: Summary;
  ruleset: string;
  page: string;
  file: string;
}

export interface ListedRound {
  round: number;
  top: number;
  closed: boolean;
  tables: ListedGame[];
  byes: string[];
}

export interface ListedTournament {
  name: string;
  standings: Schemas["Standing"][];
  rounds: ListedRound[];
  retired: ListedGame[];
  file: string;
}

export interface ListedLeague {
  name: string;
  standings: {
    rank: number;
    name: string;
    games: number;
    points: number;
    rating: number | null;
  }[];
}

export interface IndexContent {
  leagues: ListedLeague[];
  title: string;
  tournaments: ListedTournament[];
  games: ListedGame[];
}
