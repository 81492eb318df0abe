// The router: it gives the page to the view that the address names.
/** @import { ApiError } from "./lib/errors.js" */
/** @import { Visit } from "./lib/types.js" */
import { heading, panel } from "./components/basics.js";
import { noticeFailures, notify } from "./components/notice.js";
import { h, show } from "./lib/dom.js";
import { expected } from "./lib/errors.js";
import { signIn, tokens } from "./lib/tokens.js";
import { present } from "./lib/values.js";
import { titleOf } from "./lib/wording.js";
import { accountView } from "./views/account.js";
import { boardView } from "./views/board.js";
import { gamesView } from "./views/games.js";
import { judgeView } from "./views/judge.js";
import { playView } from "./views/play.js";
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
  [/^\/tournaments\/([^/]+)\/statistics$/, statisticsView],
  [/^\/tournaments\/([^/]+)\/cards$/, cardsView],
  [/^\/tournaments\/([^/]+)\/slips$/, slipsView],
  [/^\/tournaments\/([^/]+)\/table$/, tableView],
  [/^\/rules\/?([^/]*)$/, rulesView],
  [/^\/account$/, accountView],
  [/^/, location.pathname === "/docs" ? referenceView : gamesView],
];

const main = present(document.querySelector("main"));
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const { path, query } = takeAddress();
  const [pattern, view] = present(ROUTES.find(([pattern]) => pattern.test(path)));
  const page = h("div", null, h("p.quiet", null, "Loading…"));
  main.replaceChildren(page);
  present(document.getElementById("account")).textContent = tokens().length ? "Keys" : "Sign in";
  notify();
  try {
    await view({ page, id: path.match(pattern)?.[1] ?? "", query, signal });
    if (!signal.aborted && !page.contains(document.activeElement)) main.focus({ preventScroll: true });
  } catch (error) {
    show(page, drawFailure(expected(error)));
  }
}

/** The path and query in the fragment. A token there signs the user in, and leaves the address. */
function takeAddress() {
  const [path, search = ""] = location.hash
    .slice(1)
    .replace(/^token=/, "/?token=")
    .split("?");
  const query = new URLSearchParams(search);
  const token = query.get("token");
  if (token !== null) {
    signIn(token);
    query.delete("token");
    history.replaceState(null, "", `#${path}${query.size ? `?${query}` : ""}`);
  }
  return { path, query };
}

/** @param {ApiError} error */
function drawFailure({ status, problem, message }) {
  const signing =
    [401, 403].includes(status) && h("p", null, h("a", { href: "#/account" }, "Sign in"), " with a link for it.");
  return [heading(titleOf(problem)), panel("", h("p", null, message), signing)];
}

noticeFailures();
addEventListener("hashchange", route);
route();
