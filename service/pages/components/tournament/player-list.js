// Adding players from a file or a pasted list, which is shown as it was read before anyone is added.
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Office } from "./rounds.js" */
import { h, show } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { button, buttons, list } from "../basics.js";
import { area, choice, field, form } from "../forms.js";

/** @type {[string, string][]} */
const ENCODINGS = [
  ["", "Work it out"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["iso-8859-2", "Central European (ISO)"],
  ["windows-1251", "Cyrillic"],
  ["koi8-r", "Cyrillic (KOI8)"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1257", "Baltic"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["cp932", "Japanese"],
  ["gb18030", "Chinese, simplified"],
  ["big5hkscs", "Chinese, traditional"],
  ["cp949", "Korean"],
  ["mac-roman", "Western (old Mac)"],
  ["cp850", "Western (DOS)"],
];

/** @type {(count: number, thing: string) => string} */
const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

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
  choices = { charset: "", columns: /** @type {number[]} */ ([]), header: true };
  /** @type {Schemas["Roster"] | null} */
  roster = null;
  /** @type {ReturnType<typeof expected> | null} */
  refusal = null;
  pasted = false;
  /** Counts the readings, so that a late answer cannot replace a newer one. */
  asked = 0;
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
    const query = { ...this.choices, columns: this.choices.columns.join(), dry_run };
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

  async add() {
    const answer = await this.send(false).catch(expected);
    if (answer instanceof Error) {
      this.refusal = answer;
      if (!answer.passing) this.roster = null;
      return this.draw();
    }
    this.dialog.close();
    this.onadded?.();
    await this.office.refresh();
  }

  draw() {
    const { roster, refusal } = this;
    const add = roster && button(`Add ${counted(roster.names.length, "player")}`, () => this.add());
    add?.classList.add("primary");
    show(
      this.dialog,
      h("h2", null, `Players in ${this.file.name}`),
      refusal
        ? h("p.refusal", { role: "alert" }, this.inWords(refusal))
        : h("p.quiet", null, "Check the names. Nobody has been added yet."),
      h("div.choices", null, this.columnChoices(), this.encodingChoice()),
      roster && drawRoster(roster),
      buttons(
        add,
        !roster && refusal?.passing && button("Try again", () => this.read()),
        button("Cancel", () => this.dialog.close()),
      ),
    );
  }

  /** @param {ReturnType<typeof expected>} refusal */
  inWords({ problem, message }) {
    if (problem.field === "columns") return "Choose the column that has the players' names.";
    if (problem.field === "charset") return "Some letters in this file are unclear. Choose its alphabet below.";
    return message;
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
    const found = !this.choices.charset && this.roster?.encoding;
    const label = found ? `Alphabet (read as ${found})` : "Alphabet (encoding)";
    return choice(label, "charset", ENCODINGS, this.choices.charset, (charset) => this.read({ charset }));
  }
}

/** @param {Schemas["Roster"]} roster */
function drawRoster({ names, passed_over }) {
  const rows = passed_over.map(({ row, text, why }) => [`Row ${row}, ${why}: `, h("q", null, text)]);
  /** @type {(label: string, content: HTMLElement) => HTMLElement} */
  const box = (label, content) => h("div.read", { tabindex: 0, role: "group", "aria-label": label }, content);
  return [
    box("Names", list("ol", names)),
    rows.length > 0 && [
      h("h3", null, `${counted(rows.length, "row")} passed over`),
      box("Passed over", list("ul.bare.quiet", rows)),
    ],
  ];
}
