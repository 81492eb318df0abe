// The router: it gives the page to the view that the address names.
/** @import { ApiError } from "./lib/errors.js" */
/** @import { Visit } from "./lib/types.js" */
import { button, heading, panel } from "./components/basics.js";
import { restore } from "./components/club/deleting.js";
import { noticeFailures, notify } from "./components/notice.js";
import { lossWarning, remainingReceipts } from "./components/receipts.js";
import { drawOtherRoles, drawRole } from "./components/role.js";
import { h, show } from "./lib/dom.js";
import { DeadLink, expected } from "./lib/errors.js";
import { admit, dropCopies, prune } from "./lib/keyring.js";
import { learnAddress } from "./lib/phones.js";
import { resumeTab } from "./lib/tab.js";
import { adminKey, tokens } from "./lib/tokens.js";
import { reloadIfUpgraded } from "./lib/upgrade.js";
import { present } from "./lib/values.js";
import { titleOf } from "./lib/wording.js";
import { accountView } from "./views/account.js";
import { appsView } from "./views/apps.js";
import { boardView } from "./views/board.js";
import { boxView } from "./views/box.js";
import { boxesView } from "./views/boxes.js";
import { dataView } from "./views/data.js";
import { floorView } from "./views/floor.js";
import { gamesView } from "./views/games.js";
import { judgeView } from "./views/judge.js";
import { leagueView } from "./views/league.js";
import { memberView } from "./views/member.js";
import { membersView } from "./views/members.js";
import { playView } from "./views/play.js";
import { playerView } from "./views/player.js";
import { referenceView } from "./views/reference.js";
import { replayView } from "./views/replay.js";
import { rulesView } from "./views/rules.js";
import { slipsView } from "./views/slips.js";
import { statisticsView } from "./views/statistics.js";
import { cardsView, tableView } from "./views/table-cards.js";
import { tournamentAuditView } from "./views/tournament-audit.js";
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
  [/^\/tournaments\/([^/]+)\/floor$/, floorView],
  [/^\/tournaments\/([^/]+)\/me$/, playerView],
  [/^\/tournaments\/([^/]+)\/statistics$/, statisticsView],
  [/^\/tournaments\/([^/]+)\/audit$/, tournamentAuditView],
  [/^\/tournaments\/([^/]+)\/cards$/, cardsView],
  [/^\/tournaments\/([^/]+)\/slips$/, slipsView],
  [/^\/tournaments\/([^/]+)\/table$/, tableView],
  [/^\/league$/, leagueView],
  [/^\/members$/, membersView],
  [/^\/members\/([^/]+)$/, memberView],
  [/^\/data$/, dataView],
  [/^\/apps$/, appsView],
  [/^\/boxes$/, boxesView],
  [/^\/boxes\/([^/]+)$/, boxView],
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
  const id = path.match(pattern)?.[1] ?? "";
  const log = /^\/(games|tournaments)\//.test(path) ? id : undefined;
  resumeTab();
  void reloadIfUpgraded();
  const page = h("div", null, h("p.quiet", null, "Loading…"));
  main.replaceChildren(page);
  if (log) hideWhileGone(page, log, signal);
  notify();
  const slow = setTimeout(() => page.querySelector("h1") || page.replaceChildren(drawSlow()), SLOW);
  try {
    if (token !== null) {
      // Until the key is checked it stays in the address, where trying again finds it.
      const valid = await admit(token);
      if (signal.aborted) return;
      if (!valid) return show(page, drawBadLink(path, query), log && lossWarning(log, token));
      history.replaceState(history.state, "", addressOf(path, query));
    }
    present(document.getElementById("account")).textContent = tokens().length ? "Keys" : "Sign in";
    await learnAddress();
    await view({ page, id, query, signal });
    if (log && !signal.aborted) main.prepend(drawRole(log, signal) ?? "");
    if (!signal.aborted && !page.contains(document.activeElement)) main.focus({ preventScroll: true });
  } catch (error) {
    show(page, drawFailure(expected(error), log));
  } finally {
    clearTimeout(slow);
  }
}

/**
 * A deleted log's page gives way to what a new visit would show, until the log is restored. A purge ends its view.
 * @param {HTMLElement} page
 * @param {string} log
 * @param {AbortSignal} signal
 */
function hideWhileGone(page, log, signal) {
  const instead = h("div");
  /** @type {ApiError["gone"]} */
  let gone;
  /** @param {Event} event */
  function follow(event) {
    const { detail: failure } = /** @type {CustomEvent<ApiError | null>} */ (event);
    if (!failure) {
      gone = undefined;
      instead.replaceWith(page);
    } else if (failure.gone && failure.gone !== gone) {
      gone = failure.gone;
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      show(instead, drawFailure(failure, log));
      page.replaceWith(instead);
      main.focus({ preventScroll: true });
      if (gone === "purged") leaving.abort();
    }
  }
  page.addEventListener("connection", follow, { signal });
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

/**
 * @param {ApiError} error
 * @param {string} [log] the game or tournament that was asked for
 */
function drawFailure(error, log) {
  const { status, problem, message, passing } = error;
  const dead = error instanceof DeadLink ? error.mark : undefined;
  const signing =
    [401, 403].includes(status) && h("p", null, h("a", { href: "#/account" }, "Sign in"), " with a link for it.");
  if (log && error.gone === "purged") dropCopies([log]);
  const restoring =
    log && error.gone === "deleted" && adminKey() && button("Restore it", () => restore(adminKey(), log).then(route));
  const others = signing && log && drawOtherRoles(log, dead);
  return [
    heading(dead ? "This link no longer works" : titleOf(problem)),
    log && !passing && lossWarning(log),
    panel("", h("p", null, message), signing, others, restoring, passing && button("Try again", route)),
    log && error.gone && remainingReceipts(log),
  ];
}

noticeFailures();
prune();
addEventListener("hashchange", route);
route();
