// A member's accuracy over time, and the costly choices that they make most.
/** @import { Client } from "../../lib/api.js" */
/** @import { Schemas } from "../../lib/types.js" */
import { dayInWords } from "../../lib/days.js";
import { h } from "../../lib/dom.js";
import { Resource } from "../../lib/resource.js";
import { last } from "../../lib/values.js";
import { grid, list, panel } from "../basics.js";
import { lineChart } from "./line-chart.js";
import { counted, rulesetName } from "./words.js";

const MILLISECONDS = { whileWorking: 500, onceDone: 60_000 };
const KINDS_SHOWN = 3;

/**
 * It is filled in as the server works through the games, and again whenever the member's results change.
 * @param {Client<"/v1">} client
 * @param {Resource<Schemas["MemberDetail"]>} member
 * @param {Schemas["RulesetSummary"][]} known
 * @param {AbortSignal} signal
 */
export function accuracyPanels(client, member, known, signal) {
  const results = () =>
    JSON.stringify(member.value.games.flatMap(({ game }) => (game.status === "finished" ? [game] : [])));
  let [working, readFor] = [false, results()];
  const source = {
    async read() {
      [working, readFor] = [false, results()];
      const analysis = await client.get("/members/{id}/analysis", { path: { id: member.value.id } });
      working = analysis.pending > 0;
      return analysis;
    },
    get every() {
      return working ? MILLISECONDS.whileWorking : MILLISECONDS.onceDone;
    },
    along: { follow: (/** @type {() => unknown} */ wake) => member.follow(() => readFor !== results() && wake()) },
  };
  const live = new Resource(signal, source, { games: [], kinds: [], left_out: [], pending: 0 });
  void live.wake();
  // Half the games would give other kinds, which would move under the reader's finger.
  return [
    live.part(drawProgress),
    live.part((analysis) => !analysis.pending && drawAnalysis(analysis, known), "div.club"),
  ];
}

/** @param {Schemas["MemberAnalysis"]} analysis */
function drawProgress({ games, left_out, pending }) {
  const done = games.length + left_out.length;
  const bar = h("progress", { value: done, max: done + pending });
  return pending > 0 && h("label.working", null, `Working out the accuracy: ${counted(pending, "game")} to go`, bar);
}

/**
 * @param {Schemas["MemberAnalysis"]} analysis
 * @param {Schemas["RulesetSummary"][]} known
 */
function drawAnalysis({ games, kinds, left_out }, known) {
  const panels = [...new Set(games.map(({ ruleset }) => ruleset).reverse())].map((ruleset) => {
    const own = games.filter((game) => game.ruleset === ruleset);
    const frequent = kinds.filter((kind) => kind.ruleset === ruleset).slice(0, KINDS_SHOWN);
    return panel(
      `Accuracy in ${rulesetName(known, ruleset)}`,
      drawAccuracy(own),
      drawGames(own),
      h("h3", null, frequent.length ? "Most frequent costly choices" : "No costly choices"),
      frequent.map((kind) => drawKind(kind, own)),
    );
  });
  const reasons = left_out.map(({ game, reason }) => [h("a", { href: `#/games/${game}` }, "This game"), `: ${reason}`]);
  return [
    panels.length > 0 && h("div.accuracy", null, panels),
    reasons.length > 0 && details(`${counted(reasons.length, "game")} could not be analysed`, list("ul", reasons)),
  ];
}

/** @type {(title: string, content: HTMLElement) => HTMLElement} */
const details = (title, content) => h("details", { "data-key": title }, h("summary", null, title), content);

/** @param {Schemas["AnalysedGame"][]} games */
function drawAccuracy(games) {
  const rated = games.filter(({ accuracy }) => accuracy !== null);
  const figures = rated.map(({ accuracy }) => Number(accuracy));
  if (!figures.length) return h("p.quiet", null, "There was too little to judge by.");
  const mean = Math.round(figures.reduce((sum, one) => sum + one) / figures.length);
  const label = `Accuracy over ${counted(figures.length, "game")}, last ${last(figures)}`;
  const several = figures.length > 1;
  return [
    h(
      "p",
      null,
      h("b", null, last(figures)),
      " out of 100 in the last game",
      several && `, and ${mean} on average over ${figures.length}`,
      ". It is an estimate of how good the choices were, whatever the luck.",
    ),
    several && lineChart(label, figures, rated, 100, String),
  ];
}

/** @param {Schemas["AnalysedGame"][]} games */
function drawGames(games) {
  const rows = games.map(({ game, played_on, accuracy, luck }) => [
    h("a", { href: `#/games/${game}` }, dayInWords(played_on)),
    accuracy ?? "–",
    luck,
  ]);
  return details("Game by game", grid("Game by game", ["Game", "Accuracy", "Luck"], rows.reverse()));
}

/**
 * @param {Schemas["KindOfChoice"]} kind
 * @param {Schemas["AnalysedGame"][]} games
 */
function drawKind({ kind, count, examples }, games) {
  const days = new Map(games.map(({ game, played_on }) => [game, dayInWords(played_on)]));
  const drawn = examples.map(({ game, move, made, better, gain }) => [
    h("a", { href: `#/games/${game}?move=${move}` }, `Move ${move} of the game on ${days.get(game)}`),
    h("p", null, made),
    h("p", null, h("b", null, "Better: "), better),
    h("p.quiet", null, gain),
  ]);
  return details(`${kind} (${count === 1 ? "once" : `${count} times`})`, list("ul.examples", drawn));
}
