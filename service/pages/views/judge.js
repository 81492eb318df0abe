// The judge's desk, which prints as a report.

import { Client, judges, officiates, reach } from "../lib/api.js";
import { area, badge, button, choice, field, folded, form, h, panel, ruleLink, show } from "../lib/dom.js";
import { concluding, gameHeading } from "../components/game-panels.js";
import { loadFrames } from "./replay.js";
import { reportOf, who } from "../components/desk/report.js";
import { named, nameOf } from "../components/seats.js";
import { drawTable } from "../components/table/table.js";

const HOWS = [
  ["replace", "Replace it"],
  ["insert_after", "Insert a move after it"],
  ["delete", "Delete it"],
];

export async function judgeView(page, id, query, signal) {
  const [client, first] = await reach("games", id);
  const { rules } = await new Client().get(`/rulesets/${first.ruleset}`);
  const [summary, picker, inspector, previewed, report] = [
    h("div"),
    h("div"),
    h("div"),
    h("div", { "aria-live": "polite" }),
    h("div"),
  ];
  const appeal = h("div.fields");
  let [game, audit, frames, move] = [first, null, [], Number(query.get("move"))];

  async function refresh() {
    [game, audit, frames] = await Promise.all([client.get(), client.get("/audit"), loadFrames(client)]);
    const open = audit.disputes.filter((one) => one.in_force);
    const act = (label, path) => button(label, () => client.post(path).then(refresh));
    show(
      summary,
      panel(
        "",
        h(
          "p",
          null,
          ["chain", "deal", "rules"].map((check) =>
            badge(`${check} ${audit[check]}`, { ok: "good", failed: "warn" }[audit[check]]),
          ),
          badge(audit.result.completeness),
          game.held && badge("on hold", "warn"),
          audit.confirmed && badge("confirmed", "good"),
          audit.fault,
        ),
        h(
          "div.buttons",
          null,
          judges(game.you) && [
            game.held ? act("Resume the game", "/resume") : act("Hold the game", "/hold"),
            game.status === "finished" && !audit.confirmed && act("Confirm the result", "/confirmations"),
          ],
          button("Print the report", () => print()),
        ),
      ),
      h(
        "div.screen",
        null,
        panel(
          "Open disputes",
          open.length
            ? h(
                "ul.bare",
                null,
                open.map((one) =>
                  h(
                    "li",
                    null,
                    `${who(one.by)}: ${named(game, one.story)} `,
                    button("Look at it", () => inspect(one.move)),
                  ),
                ),
              )
            : h("p.quiet", null, "None."),
        ),
      ),
    );
    const inForce = audit.rulings
      .filter((one) => one.in_force)
      .map((one) => [one.seq, `${one.seq}. ${named(game, one.story)}`]);
    show(
      appeal,
      inForce.length > 0 &&
        choice(
          "On appeal, it supersedes",
          "supersedes",
          [["", "No ruling"], ...inForce],
          Number(appeal.querySelector("select")?.value),
          {
            onchange: ({ target }) =>
              target.value && inspect(audit.rulings.find((one) => one.seq === Number(target.value)).move),
          },
        ),
    );
    show(report, reportOf(game, audit));
    await inspect(move || open[0]?.move || frames.at(-1).seq);
  }

  async function inspect(seq, instead) {
    move = frames.findLast((frame) => frame.replaces === seq)?.seq ?? seq;
    const listed = frames.map((frame) => [frame.seq, `${frame.seq}. ${named(game, frame.text) || "setup"}`]);
    if (!frames.some((frame) => frame.seq === move)) listed.push([move, `${move}. (no longer in force)`]);
    show(picker, choice("Move", "move", listed, move, { onchange: (event) => inspect(Number(event.target.value)) }));
    if (move === 1) return show(inspector);
    const {
      before,
      after,
      legal,
      story,
      instead: other,
    } = (await client.get(`/audit?${new URLSearchParams({ move, instead: instead ?? "" })}`)).move;
    show(
      inspector,
      h("p", null, named(game, story)),
      h(
        "div.columns.compact",
        null,
        h("div", null, h("h3", null, "Before"), drawTable(game, before, { level: "h4" })),
        h("div", null, h("h3", null, "After"), drawTable(game, after, { before, level: "h4" })),
      ),
      h("details", null, h("summary", null, `${legal.length} moves were legal`), h("p", null, legal.join(" · "))),
      form(
        field("Would another move have been legal?", "text", { value: instead, required: true }),
        "Check",
        ({ text }) => inspect(move, text),
      ),
      other &&
        h(
          "p",
          { role: "status" },
          other.legal
            ? "Yes, it would have been legal."
            : [`No: ${other.message} `, ruleLink(other.rule, game.ruleset)],
        ),
    );
  }

  const correction = ({ how, text }) => ({ [how]: move, text: how === "delete" ? null : text });

  async function amend(values, pressed) {
    const body = { ...correction(values), reason: values.reason };
    show(previewed);
    if (pressed !== "Preview") return client.post("/amendments", body).then(refresh);
    const { complete, moves, state } = await client.post("/amendments?dry_run=true", body);
    show(
      previewed,
      h(
        "p",
        null,
        complete
          ? `It holds, with ${moves.length} moves judged again. The game would then stand so:`
          : `It holds for ${moves.length} moves. The preview stops there, at a card that is still sealed.`,
      ),
      state && h("div.board", null, drawTable(game, state, { before: frames.at(-1).state, level: "h3" })),
    );
  }

  async function rule(values, _, filled) {
    const { type, seat, points } = values;
    const remedy = {
      type,
      ...({
        amendment: correction(values),
        adjustment: { seat, points: Number(points) },
        warning: { seat },
        forfeit: { seat },
      }[type] ?? {}),
    };
    await client.post("/rulings", {
      move,
      rule: values.rule,
      reasons: values.reasons,
      judge: values.judge,
      remedy,
      supersedes: Number(values.supersedes) || null,
    });
    filled.elements.reasons.value = "";
    await refresh();
  }

  const needs = {
    seat: ["warning", "adjustment", "forfeit"],
    points: ["adjustment"],
    how: ["amendment"],
    text: ["amendment"],
  };
  const ruling = form(
    [
      field("Rule", "rule", { required: true, list: "rules" }),
      h(
        "datalist",
        { id: "rules" },
        rules.map((one) => h("option", { value: one.id })),
      ),
      field("Judge's name", "judge", { required: true }),
      area("Reasons", "reasons", { required: true }),
      choice("Remedy", "type", ["none", "warning", "rewind", "amendment", "adjustment", "forfeit"], "none", {
        onchange: (event) => showNeeded(event.target.value),
      }),
      choice(
        "Player",
        "seat",
        game.seats.map((seat) => [seat, nameOf(game, seat)]),
      ),
      field("Points", "points", { type: "number" }),
      choice("Correction", "how", HOWS),
      field("Corrected move", "text"),
      appeal,
    ],
    "Give the ruling",
    rule,
  );
  const showNeeded = (type) =>
    Object.entries(needs).forEach(
      ([name, types]) => (ruling.elements[name].closest("label").hidden = !types.includes(type)),
    );
  showNeeded("none");

  await refresh();
  const amending = panel(
    "Amend this move",
    form(
      [
        choice("How", "how", HOWS),
        field("The move as it should be", "text"),
        field("Reason", "reason", { required: true }),
      ],
      ["Preview", "Amend"],
      amend,
    ),
    previewed,
  );
  show(
    page,
    gameHeading(game, judges(game.you) ? "Judge" : "Audit"),
    summary,
    h(
      "div.screen",
      null,
      panel("A move, before and after", picker, inspector),
      h(
        "div.columns",
        null,
        judges(game.you) && panel("Rule on this move", ruling),
        officiates(game.you) && h("div", null, amending, concluding(client, game, refresh)),
      ),
    ),
    report,
  );
  client.watch(
    "",
    signal,
    (entries) => entries.some((entry) => !entry.action && entry.seq > audit.version) && refresh(),
    audit.version,
  );
}
