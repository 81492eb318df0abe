// Adding players from a file or a pasted list, which is shown as it was read before anyone is added.
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Office } from "./rounds.js" */
import { api } from "../../lib/api.js";
import { h, show } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { button, buttons, list } from "../basics.js";
import { counted } from "../club/words.js";
import { encodingChoice, NOT_UTF8 } from "../encodings.js";
import { area, choice, field, form } from "../forms.js";
import { Matches } from "./matches.js";

/** @param {Office} office */
export function addingList(office) {
  const file = field("Or a spreadsheet (CSV, .xlsx or .ods)", "file", {
    type: "file",
    onchange: ({ currentTarget: input }) => {
      const chosen = input.files?.[0];
      return chosen && new Preview(office, chosen).open().finally(() => (input.value = ""));
    },
  });
  const names = area("One name on each line", "pasted", { rows: 5, required: true });
  const paste = form(names, "Check the list", ({ pasted }, _, filled) => {
    const text = new File([pasted], "the pasted list", { type: "text/csv" });
    return new Preview(office, text, () => filled.reset()).open({ pasted: true });
  });
  return [file, h("details.pasting", null, h("summary", null, "Or paste a list"), paste)];
}

class Preview {
  choices = { charset: "", columns: /** @type {number[]} */ ([]), header: true, sheet: "" };
  /** @type {Set<number>} the rows of those who are unticked */
  unticked = new Set();
  /** @type {Set<number>} the rows that kept the list from being read */
  leftOut = new Set();
  /** @type {Schemas["Roster"] | null} */
  roster = null;
  /** @type {ReturnType<typeof expected> | null} */
  refusal = null;
  matches = new Matches();
  pasted = false;
  /** Counts the readings, so that a late answer cannot replace a newer one. */
  asked = 0;
  drawn = 0;
  dialog = h("dialog.panel.player-list", { "aria-label": "Check the list" });

  /**
   * @param {Office} office
   * @param {File} file
   * @param {() => void} [onadded]
   */
  constructor(office, file, onadded) {
    this.office = office;
    this.file = file;
    this.onadded = onadded;
  }

  async open({ pasted = false } = {}) {
    this.pasted = pasted;
    await this.read();
    if (pasted && this.refusal?.problem.field === "columns") await this.read({ header: false });
    this.dialog.addEventListener("close", () => this.dialog.remove());
    document.body.append(this.dialog);
    this.dialog.showModal();
  }

  /** @param {boolean} dry_run */
  send(dry_run) {
    // The preview keeps the unticked, so that they can be ticked again.
    const skip = [...this.leftOut, ...(dry_run ? [] : this.unticked)].join();
    const query = { ...this.choices, columns: this.choices.columns.join(), skip, only_new: true, dry_run };
    return this.office.client.upload("/players", this.file, { query });
  }

  /** @param {Partial<Preview["choices"]>} [change] */
  async read(change) {
    Object.assign(this.choices, change);
    const asked = ++this.asked;
    // What is added must be what was shown.
    this.dialog.querySelector("button.primary")?.setAttribute("disabled", "");
    const answer = await this.send(true).catch(expected);
    if (asked !== this.asked) return;
    this.roster = "names" in answer ? answer : null;
    this.refusal = answer instanceof Error ? answer : null;
    this.draw();
  }

  /** The server joins nobody by name, so members go as the players that were shown. */
  async enter() {
    const { client } = this.office;
    const players = this.roster && (await this.matches.players(api(client.token), this.roster, this.unticked));
    return players ? client.post("/players", { players }) : this.send(false);
  }

  async add() {
    const answer = await this.enter().catch(expected);
    if (answer instanceof Error) {
      this.refusal = answer;
      if (!answer.passing && !answer.problem.field?.includes("member")) this.roster = null;
      return this.draw();
    }
    this.dialog.close();
    this.onadded?.();
    await this.office.refresh();
  }

  draw() {
    const { roster, refusal } = this;
    const add = roster?.names.length ? button("Add", () => this.add()) : null;
    add?.classList.add("primary");
    const recount = () => {
      if (!(add && roster)) return;
      const count = roster.rows.filter((row) => !this.unticked.has(row)).length;
      add.textContent = `Add ${counted(count, roster.already_entered.length ? "new player" : "player")}`;
      add.toggleAttribute("disabled", !count || this.drawn !== this.asked);
    };
    this.drawn = this.asked;
    recount();
    const advice = add
      ? "Check the names, and untick anyone who is not playing. Nobody has been added yet."
      : "Everybody on this list is entered already.";
    show(
      this.dialog,
      h("h2", null, `Players in ${this.file.name}`),
      refusal ? h("p.refusal", { role: "alert" }, this.inWords(refusal)) : h("p.quiet", null, advice),
      h("div.choices", null, this.sheetChoice(), this.columnChoices(), this.encodingChoice()),
      roster && drawRoster(roster, this.unticked, this.matches, recount),
      add && this.office.tournament.you.role === "admin" && !this.office.tournament.app && this.matches.drawMaking(),
      buttons(
        add,
        this.leavingOut(),
        !roster && refusal?.passing && button("Try again", () => this.read()),
        button("Cancel", () => this.dialog.close()),
      ),
    );
  }

  /** @param {ReturnType<typeof expected>} refusal */
  inWords({ problem, message }) {
    if (problem.field === "columns") return "Choose the column that has the players' names.";
    if (problem.field === "charset") return `${NOT_UTF8} Or save it as .xlsx.`;
    return message;
  }

  leavingOut() {
    const { line, field } = this.refusal?.problem ?? {};
    if (!line || field || this.leftOut.has(line)) return null;
    return button(`Leave out row ${line}`, () => {
      this.leftOut.add(line);
      return this.read();
    });
  }

  sheetChoice() {
    const { sheet, sheets = [] } = this.roster ?? this.refusal?.problem ?? {};
    if (!sheets.length) return null;
    const box = choice("Sheet", "sheet", sheets, sheet, (sheet) => {
      this.unticked.clear();
      this.leftOut.clear();
      return this.read({ sheet, columns: [], header: true });
    });
    box.classList.add("wide");
    return box;
  }

  columnChoices() {
    const titles = this.roster?.columns ?? this.refusal?.problem.columns ?? [];
    if (!titles.length) return null;
    const taken = this.roster?.taken ?? this.choices.columns;
    /** @type {[number, string][]} */
    const options = titles.map((title, place) => [place + 1, title || `Column ${place + 1}`]);
    /** @type {(label: string, place: number) => HTMLElement} */
    const part = (label, place) =>
      choice(label, `part${place}`, [[0, place ? "Nothing" : "Choose…"], ...options], taken[place] ?? 0, (value) =>
        this.read({ columns: Object.assign([...taken], { [place]: Number(value) }).filter(Boolean) }),
      );
    const bare = h("input", {
      type: "checkbox",
      checked: !this.choices.header,
      onchange: ({ currentTarget }) => this.read({ header: !currentTarget.checked }),
    });
    return [
      part("Names are in", 0),
      titles.length > 1 && part("Followed by", 1),
      taken.length > 2 && part("And then", 2),
      h("label.tick", null, bare, "The first row is a player too"),
    ];
  }

  encodingChoice() {
    if (this.pasted || this.roster?.encoding === null || /\.(xlsx?|ods)$/i.test(this.file.name)) return null;
    return encodingChoice(this.choices.charset, (charset) => this.read({ charset }));
  }
}

/**
 * @param {Schemas["Roster"]} roster
 * @param {Set<number>} unticked
 * @param {Matches} matches
 * @param {() => void} ontick
 */
function drawRoster(roster, unticked, matches, ontick) {
  const { names, rows, already_entered, passed_over } = roster;
  const players = rows.map((row, place) => {
    const input = h("input", {
      type: "checkbox",
      checked: !unticked.has(row),
      onchange: ({ currentTarget }) => {
        if (currentTarget.checked) unticked.delete(row);
        else unticked.add(row);
        ontick();
      },
    });
    return [h("label.tick", null, input, names[place]), matches.draw(roster, place)];
  });
  const others = passed_over.map(({ row, text, why }) => [`Row ${row}, ${why}: `, h("q", null, text)]);
  /** @type {(label: string, content: HTMLElement) => HTMLElement} */
  const box = (label, content) => h("div.read", { tabindex: 0, role: "group", "aria-label": label }, content);
  return [
    names.length > 0 && box("Names", list("ul.bare", players)),
    already_entered.length > 0 && [
      h("h3", null, `${already_entered.length} already entered`),
      h("p.quiet", null, "They stay as they are. If one is somebody else of the same name, add them with an initial."),
      box("Already entered", list("ul.bare.quiet", already_entered)),
    ],
    others.length > 0 && [
      h("h3", null, `${counted(others.length, "row")} passed over`),
      box("Passed over", list("ul.bare.quiet", others)),
    ],
  ];
}
