// The replay: the table beside the moves. All frames are loaded at once, so a step needs no request.
/** @import { Game, GameClient, Visit } from "../lib/types.js" */
import { button, buttons, folded } from "../components/basics.js";
import { area, ask, field, form } from "../components/forms.js";
import { gameHeading, sharing } from "../components/game-panels.js";
import { notify } from "../components/notice.js";
import { playback } from "../components/replay/playback.js";
import { Stepper } from "../components/replay/stepper.js";
import { h, show } from "../lib/dom.js";
import { reachGame } from "../lib/reach.js";
import { watchGame } from "../lib/streams.js";
import { loadFrames, Timeline } from "../lib/timeline.js";
import { signIn } from "../lib/tokens.js";

/** @param {Visit} visit */
export async function replayView({ page, id, query, signal }) {
  const [client, game] = await reachGame(id);
  const timeline = new Timeline(client, await loadFrames(client), game.version ?? 0);
  const stepper = new Stepper(game, timeline, ({ seq }) => {
    if (!signal.aborted) history.replaceState(null, "", `#/games/${id}?move=${seq}`);
  });
  const side = [
    h("div.dock", null, stepper.told, playback(stepper, signal)),
    stepper.chart,
    stepper.moves.element,
    extras(client, stepper),
    client.token && remarks(client, game, stepper),
    sharing(client, game),
  ];
  show(page, gameHeading(game, "Replay"), h("div.split", null, stepper.board, h("div.side", null, side)));
  const wanted = Number(query.get("move"));
  const usual = game.status === "playing" ? Infinity : 0;
  stepper.redraw(wanted ? timeline.frames.findLastIndex((frame) => frame.seq <= wanted) : usual);
  watchGame(client, { signal, include: "story" }, async (news) => {
    const { atEnd } = stepper;
    if (await timeline.add(news)) stepper.redraw(atEnd ? Infinity : stepper.index);
  });
}

/**
 * @param {GameClient} client
 * @param {Stepper} stepper
 */
function extras(client, stepper) {
  async function whatIf() {
    if (!client.token) return notify("Sign in to start a what-if game.");
    const fork = await client.post("/forks", { at: stepper.frame.seq });
    signIn(fork.tokens.judge);
    location.hash = `#/games/${fork.id}/play`;
  }
  return buttons(
    button("What if, from here", whatIf),
    button("Link to this move", () => ask("The link to this move", location.href, { readonly: true })),
  );
}

/**
 * @param {GameClient} client
 * @param {Game} game
 * @param {Stepper} stepper
 */
function remarks(client, game, stepper) {
  const fields = [area("Note or complaint", "text", { required: true }), field("Your name", "person")];
  const labels = game.you.role === "viewer" ? "Add the note" : ["Dispute it", "Add the note"];
  const remarking = form(fields, labels, async (values, pressed, filled) => {
    const [move, person] = [stepper.frame.seq, values.person || null];
    if (pressed === "Dispute it") await client.post("/disputes", { move, person, reason: values.text });
    else await client.post("/notes", { move, person, text: values.text });
    filled.reset();
  });
  return folded("A note on this move", remarking);
}
