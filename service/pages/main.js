// The router. A view gets the page, its path's parts, its query, and a signal that ends when the user leaves it.

import { accountView } from "./views/account.js";
import { signIn, tokens } from "./lib/api.js";
import { guarded, h, heading, notify, panel, show } from "./lib/dom.js";
import { boardView, cardsView, slipsView, statisticsView, tableView } from "./views/tournament-sheets.js";
import { gamesView } from "./views/games.js";
import { judgeView } from "./views/judge.js";
import { playView } from "./views/play.js";
import { referenceView, rulesView } from "./views/reference.js";
import { replayView } from "./views/replay.js";
import { tournamentsView, tournamentView } from "./views/tournament.js";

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

let leaving = new AbortController();

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [path, search = ""] = location.hash
    .slice(1)
    .replace(/^token=/, "/?token=")
    .split("?");
  const query = new URLSearchParams(search);
  if (query.has("token")) {
    signIn(query.get("token"));
    query.delete("token");
    history.replaceState(null, "", `#${path}${query.size ? `?${query}` : ""}`);
  }
  const [pattern, view] = ROUTES.find(([pattern]) => pattern.test(path));
  const page = h("div", null, h("p.quiet", null, "Loading…"));
  document.querySelector("main").replaceChildren(page);
  document.getElementById("account").textContent = tokens().length ? "Keys" : "Sign in";
  notify();
  try {
    await view(page, path.match(pattern)[1], query, signal);
    if (!signal.aborted && !page.contains(document.activeElement))
      document.querySelector("main").focus({ preventScroll: true });
  } catch (error) {
    if (error.status === undefined) throw error;
    const signing =
      [401, 403].includes(error.status) &&
      h("p", null, h("a", { href: "#/account" }, "Sign in"), " with a link or token for it.");
    show(page, heading(error.title ?? "No connection"), panel("", h("p", null, error.message), signing));
  }
}

addEventListener("hashchange", guarded(route));
guarded(route)();
