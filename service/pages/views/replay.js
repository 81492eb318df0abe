// The replay: the table beside the moves. One position is shown first; then all are loaded, so a step needs no request.
/** @import { Stepper } from "../components/replay/stepper.js" */
/** @import { Timeline } from "../lib/timeline.js" */
/** @import { Frame, Game, GameClient, Visit } from "../lib/types.js" */
import { openWhatIf, playOnAgainstBots } from "../components/against-bots.js";
import { button, buttons } from "../components/basics.js";
import { ask } from "../components/forms.js";
import { gameHeading, sharing } from "../components/game-panels.js";
import { notify } from "../components/notice.js";
import { Remarks } from "../components/replay/remarks.js";
import { Viewer, wantedMove } from "../components/replay/viewer.js";
import { drawTable } from "../components/table/table.js";
import { staleBanner } from "../components/unreachable.js";
import { AnalysisFetcher } from "../lib/analysis.js";
import { h, show } from "../lib/dom.js";
import { reachGame } from "../lib/reach.js";
import { judges } from "../lib/roles.js";
import { followGame } from "../lib/sources.js";
import { loadTimeline } from "../lib/timeline.js";
import { linkWith } from "../lib/phones.js";
import { mayWrite } from "../lib/tokens.js";
import { last } from "../lib/values.js";

/** @param {Visit} visit */
export async function replayView({ page, id, query, signal }) {
  const [client, game] = await reachGame(id);
  const wanted = wantedMove(query);
  const drawTop = () => gameHeading(game, "Replay");
  const first = await firstState(client, game, wanted);
  const waiting = h("div.side", null, h("p.quiet", { role: "status" }, "Fetching the moves…"));
  show(page, drawTop(), h("div.split", null, h("div.board", null, first && drawTable(game, first, {})), waiting));

  /** @type {(game: Game, known?: Timeline) => Promise<Timeline>} */
  const load = (now, known) => loadTimeline(client, now, known);
  const live = await followGame([client, game], signal, load);
  const timeline = live.value;
  const start = wanted ? timeline.locate(wanted) : { index: game.status === "playing" ? Infinity : 0 };
  const whatIf = forker(client, game);
  /** @param {number} seq */
  const loadRetry = (seq) => client.get("/analysis/retries/{seq}", { path: { seq }, signal, slow: true });
  const viewer = new Viewer(game, timeline, signal, loadRetry, mayWrite(client.token) ? whatIf : undefined);
  const { stepper } = viewer;
  const keepAnalysed = analyser(client, game, stepper, signal);
  const remarks = mayWrite(client.token) ? new Remarks(client, game, stepper) : undefined;
  viewer.onstep = () => remarks?.draw();
  const under = [extras(client, game, stepper, whatIf), remarks?.element, sharing(client, game, live)];
  show(page, live.part(drawTop), staleBanner(live), viewer.draw(under));
  viewer.open(start);
  await live.draws((now) => {
    viewer.moveOn(now);
    keepAnalysed(last(now.frames));
  });
}

/**
 * @param {GameClient} client
 * @param {Game} game
 * @param {number} wanted
 */
async function firstState(client, game, wanted) {
  if (!wanted && game.status === "playing") return client.get("/state");
  const { frames } = await client.get("/replay", { query: { from: wanted || 1, limit: 1 } });
  return frames.at(0)?.state;
}

/**
 * Gives a function to call with the game's last frame. A judge must ask for the analysis of a game in play, since the
 * players may be looking at the same screen.
 * @param {GameClient} client
 * @param {Game} game
 * @param {Stepper} stepper
 * @param {AbortSignal} signal
 */
function analyser(client, game, stepper, signal) {
  const fetcher = new AnalysisFetcher(client, signal, (state) => stepper.setAnalysis(state));
  let analysed = "";
  /** @param {Frame} frame */
  return ({ seq, story, state }) => {
    // A ruling can change the result and leave the moves as they are.
    const ending = JSON.stringify([seq, story, game.names, state.scores, state.winners, state.places]);
    if (ending === analysed) return;
    analysed = ending;
    if (state.status === "finished") fetcher.renew("fetch");
    else if (judges(game.you)) fetcher.renew("offer");
    else fetcher.renew("drop");
  };
}

/**
 * Gives a function that opens a what-if game from a frame, and makes the move `text` in it if there is one.
 * @param {GameClient} client
 * @param {Game} game
 */
function forker(client, game) {
  let forking = false;
  /**
   * @param {Frame} frame
   * @param {string} [text]
   */
  return async ({ seq }, text) => {
    if (!mayWrite(client.token)) return notify("You can only watch. A what-if game takes a link from the organiser.");
    if (forking) return;
    forking = true;
    try {
      await openWhatIf(client, game, seq, text);
    } catch (error) {
      forking = false;
      throw error;
    }
  };
}

/**
 * @param {GameClient} client
 * @param {Game} game
 * @param {Stepper} stepper
 * @param {(frame: Frame) => Promise<void>} whatIf
 */
function extras(client, game, stepper, whatIf) {
  async function link() {
    const { origin } = stepper.frame;
    const path = `/games/${game.id}?move=${origin}`;
    if (game.public) return ask(`The link to move ${origin}`, linkWith(path), { readonly: true });
    const { token } = await client.post("/shares", undefined);
    if (document.querySelector("dialog[open]")) return;
    const label = `The link to move ${origin}. Whoever has it can watch this game, and change nothing.`;
    return ask(label, linkWith(path, token), { readonly: true });
  }
  const againstBots =
    mayWrite(client.token) &&
    game.seats.length > 1 &&
    button("Play on against bots", () => playOnAgainstBots(client, game, stepper.frame.seq));
  const fromHere = button("What if, from here", () => whatIf(stepper.frame));
  return buttons(fromHere, againstBots, button("Link to this move", link));
}
