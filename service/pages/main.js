// The router: it gives the page to the view that the address names.
/** @import { ApiError } from "./lib/errors.js" */
/** @import { Visit } from "./lib/types.js" */
import { button, heading, panel } from "./components/basics.js";
import { useStrongestKey } from "./components/game-panels.js";
import { noticeFailures, notify } from "./components/notice.js";
import { h, show } from "./lib/dom.js";
import { expected } from "./lib/errors.js";
import { admit } from "./lib/keyring.js";
import { learnAddress } from "./lib/phones.js";
import { tabKeys, tokens } from "./lib/tokens.js";
import { present } from "./lib/values.js";
import { titleOf } from "./lib/wording.js";
import { accountView } from "./views/account.js";
import { boardView } from "./views/board.js";
import { gamesView } from "./views/games.js";
import { judgeView } from "./views/judge.js";
import { playView } from "./views/play.js";
import { playerView } from "./views/player.js";
import { referenceView } from "./views/reference.js";
import { replayView } from "./views/replay.js";
import { rulesView } from "./views/rules.js";
import { slipsView } from "./views/slips.js";
import { statisticsView } from "./views/statistics.js";
import { cardsView, tableView } from "./views/table-cards.js";
import { tournamentView } from "./views/tournament.js";
import { tournamentsView } from "./views/tournaments.js";

/** @type {[RegExp, (visit: Visit) => void | Promise<void>][]} */
const ROUTES = [
  [/^\/games\/([^/]+)$/, replayView],
  [/^\/games\/([^/]+)\/play$/, playView],
  [/^\/games\/([^/]+)\/judge$/, judgeView],
  [/^\/tournaments$/, tournamentsView],
  [/^\/tournaments\/([^/]+)$/, tournamentView],
  [/^\/tournaments\/([^/]+)\/board$/, boardView],
  [/^\/tournaments\/([^/]+)\/me$/, playerView],
  [/^\/tournaments\/([^/]+)\/statistics$/, statisticsView],
  [/^\/tournaments\/([^/]+)\/cards$/, cardsView],
  [/^\/tournaments\/([^/]+)\/slips$/, slipsView],
  [/^\/tournaments\/([^/]+)\/table$/, tableView],
  [/^\/rules\/?([^/]*)$/, rulesView],
  [/^\/account$/, accountView],
  [/^/, location.pathname === "/docs" ? referenceView : gamesView],
];

/** Milliseconds after which a page that is still loading says why. */
const SLOW = 4000;

const main = present(document.querySelector("main"));
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const { path, query, token } = readAddress();
  const [pattern, view] = present(ROUTES.find(([pattern]) => pattern.test(path)));
  const page = h("div", null, h("p.quiet", null, "Loading…"));
  main.replaceChildren(page);
  notify();
  const slow = setTimeout(() => page.querySelector("h1") || page.replaceChildren(drawSlow()), SLOW);
  try {
    if (token !== null) {
      // Until the key is checked it stays in the address, where trying again finds it.
      const valid = await admit(token);
      if (signal.aborted) return;
      if (!valid) return show(page, drawBadLink(path, query));
      history.replaceState(null, "", addressOf(path, query));
    }
    present(document.getElementById("account")).textContent = tokens().length ? "Keys" : "Sign in";
    await learnAddress();
    await view({ page, id: path.match(pattern)?.[1] ?? "", query, signal });
    if (!signal.aborted && !page.contains(document.activeElement)) main.focus({ preventScroll: true });
  } catch (error) {
    show(page, drawFailure(expected(error)));
  } finally {
    clearTimeout(slow);
  }
}

/** The path and query in the fragment, and the token that a link has there. */
function readAddress() {
  const [path, search = ""] = location.hash
    .slice(1)
    .replace(/^token=/, "/?token=")
    .split("?");
  const query = new URLSearchParams(search);
  const token = query.get("token")?.trim() ?? null;
  query.delete("token");
  return { path, query, token };
}

/** @type {(path: string, query: URLSearchParams) => string} */
const addressOf = (path, query) => `#${path}${String(query) && `?${query}`}`;

const drawSlow = () =>
  panel(
    "",
    h("p", { role: "status" }, "The server has not answered yet. Check the network."),
    button("Try again", route),
  );

/** @type {(path: string, query: URLSearchParams) => HTMLElement[]} */
const drawBadLink = (path, query) => [
  heading("This link does not work"),
  panel(
    "",
    h("p", null, "It may have been cut off, or replaced by a newer one. Ask for it again. Your keys are as they were."),
    h("p", null, h("a", { href: addressOf(path, query) }, "Go on without it")),
  ),
];

/** @param {ApiError} error */
function drawFailure({ status, problem, message, passing }) {
  const signing =
    [401, 403].includes(status) && h("p", null, h("a", { href: "#/account" }, "Sign in"), " with a link for it.");
  const others = signing && tabKeys().length > 0 && tokens().length > 1 && button("Try my other keys", useStrongestKey);
  return [
    heading(titleOf(problem)),
    panel("", h("p", null, message), signing, others, passing && button("Try again", route)),
  ];
}

noticeFailures();
addEventListener("hashchange", route);
route();
