// The tokens that this browser has been given. One that names no game, tournament or member is the admin key.
/** @import { Game } from "./types.js" */
import { store, stored } from "./storage.js";
import { changeTab, thisTab } from "./tab.js";

/**
 * The kinds of holder, the strongest first. A token's holder is one of these, with a number if there are several.
 * `roles` are those that the server may give it, and `#` in a name is its number.
 * @type {{ kind: string, name: string, roles: string[], writes: boolean }[]}
 */
const HOLDERS = [
  { kind: "admin", name: "the admin", roles: ["admin"], writes: true },
  { kind: "organiser", name: "the organiser", roles: ["organiser"], writes: true },
  { kind: "judge", name: "the judge", roles: ["judge"], writes: true },
  { kind: "scribe", name: "the scribe", roles: ["scribe"], writes: true },
  { kind: "table", name: "the scribe of table #", roles: ["scribe", "viewer"], writes: true },
  { kind: "seat", name: "player #", roles: ["seat"], writes: true },
  { kind: "member", name: "a member", roles: ["seat", "viewer"], writes: true },
  { kind: "viewer", name: "a viewer", roles: ["viewer"], writes: true },
  { kind: "share", name: "a viewer with a shared link", roles: ["viewer"], writes: false },
];
/** Having no key, or one of a kind that a later release made. */
const GUEST = { kind: "", name: "a guest", roles: ["viewer"], writes: false };

/** @param {string} token */
const parts = (token) =>
  token.match(/^([a-z0-9-]+)\.([a-z0-9]+)\.(\d+\.(?:[a-z0-9-]+\.)*)[0-9a-f]{40}$/) ?? [token, "", "admin", ""];

/** @param {string} token */
export const scopeOf = (token) => parts(token)[1];

/** @param {string} token */
export const holderOf = (token) => parts(token)[2];

/** @param {string | undefined} token */
const kindOf = (token) => HOLDERS.find(({ kind }) => token && kind === holderOf(token).replace(/\d+$/, "")) ?? GUEST;

/** @param {string} token */
const numberOf = (token) => Number(holderOf(token).match(/\d+$/));

/** The lower, the stronger. @param {string | undefined} token */
export const rankOf = (token) => [...HOLDERS, GUEST].indexOf(kindOf(token));

/** @param {string} token */
export const holderName = (token) => kindOf(token).name.replace("#", String(numberOf(token)));

/** Whether a key can add so much as a note. @param {string | undefined} token */
export const mayWrite = (token) => kindOf(token).writes;

/** @type {(token: string | undefined, game: Game) => string | undefined} */
export const seatOf = (token, game) =>
  token && kindOf(token).kind === "seat" ? game.seats[numberOf(token) - 1] : token && memberSeat(token, game.id);

/** A member's link does not say which seat it is in a game, so the browser remembers. @type {(token: string, game: string) => string | undefined} */
export const memberSeat = (token, game) =>
  stored("member seats")?.find((one) => one.slot === slotOf(token) && one.game === game)?.seat;

/** @type {(token: string, game: Game) => void} */
export function learnSeat(token, { id: game, you: { seat } }) {
  const slot = slotOf(token);
  const others = (stored("member seats") ?? []).filter((one) => one.slot !== slot || one.game !== game);
  store("member seats", seat ? [{ slot, seen: Date.now(), game, seat }, ...others] : others);
}

/** Whether a game's detail is as this key would be given it. @type {(token: string | undefined, game: Game) => boolean} */
export function seesAs(token, game) {
  const { kind, roles } = kindOf(token);
  const atTable = token && kind === "table" && numberOf(token) === game.seating?.table;
  const role = atTable || seatOf(token, game) ? roles[0] : roles.at(-1);
  return role === game.you.role && seatOf(token, game) === (game.you.seat ?? undefined);
}

/** @param {string} id */
export const isTournament = (id) => id.startsWith("t-");

/** @param {string} id */
export const isMember = (id) => id.startsWith("m-");

/** An application's key is for a program, and the pages do not take it. @param {string} token */
export const isAppKey = (token) => holderOf(token) === "app";

/** @param {string} token */
export const isForTournament = (token) => isTournament(scopeOf(token));

export const tokens = () => stored("tokens") ?? [];
export const adminKey = () => tokens().find((token) => !scopeOf(token));

/** Of two that are as strong, the newer comes first. */
export const strongestFirst = () => tokens().sort((one, other) => rankOf(one) - rankOf(other));

/** What a token stands for, which stays the same when it is replaced. @param {string} token */
export const slotOf = (token) => `${scopeOf(token)}.${holderOf(token)}`;

/** A token without its secret. It is all that a tab keeps, so a key that is forgotten is gone from every tab. */
export const markOf = (/** @type {string} */ token) => `${slotOf(token)}.${parts(token)[3]}`;

/** An earlier release's tabs kept a slot for a mark. @param {string} mark */
export const tokenFor = (mark) => tokens().find((token) => [markOf(token), slotOf(token)].includes(mark));

/**
 * Keep a key that is known to be valid, and use it in this tab for all that it covers.
 * @param {string} token
 */
export function signIn(token) {
  store("tokens", [token, ...tokens().filter((other) => slotOf(other) !== slotOf(token))]);
  const [scope, { links, roles }] = [scopeOf(token), thisTab()];
  changeTab({
    links: [markOf(token), ...links.filter((mark) => !mark.startsWith(`${scope}.`))],
    roles: roles.filter(({ id, tournament }) =>
      isMember(scope) ? isTournament(id) : ![id, tournament, ""].includes(scope),
    ),
  });
}

/** @param {string} token */
export function signOut(token) {
  const others = tokens().filter((other) => other !== token);
  store("tokens", others);
}

/** Let this tab go on without the keys that the browser no longer has. */
export function dropDeadLinks() {
  const { links, roles } = thisTab();
  changeTab({ links: links.filter(tokenFor), roles: roles.filter(({ mark }) => !mark || tokenFor(mark)) });
}
