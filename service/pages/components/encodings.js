// Choosing the encoding of a file that is not UTF-8.
import { h, show } from "../lib/dom.js";
import { button, buttons, list } from "./basics.js";
import { choice } from "./forms.js";

/** @type {[string, string][]} */
const ENCODINGS = [
  ["", "Unicode (UTF-8)"],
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
  ["shift_jis", "Japanese"],
  ["gb18030", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
  ["euc-kr", "Korean"],
  ["macintosh", "Western (old Mac)"],
];

export const NOT_UTF8 = "Some letters in this file cannot be read. Choose its alphabet below, and check the names.";

/** @type {(chosen: string, onchange: (charset: string) => unknown) => HTMLElement} */
export const encodingChoice = (chosen, onchange) =>
  choice("Alphabet (encoding)", "charset", ENCODINGS, chosen, onchange);

/**
 * Asks in a dialog, which shows the lines that depend on the choice. Gives null if it is dismissed.
 * @param {File} file
 * @returns {Promise<string | null>}
 */
export async function askEncoding(file) {
  const bytes = await file.arrayBuffer();
  return new Promise((resolve) => {
    const dialog = h("dialog.panel.player-list", { "aria-label": "Choose the alphabet" });
    const reading = h("div.read", { tabindex: 0, role: "group", "aria-label": "Lines with such letters" });
    let chosen = "";
    const done = button("Import", () => {
      resolve(chosen);
      dialog.close();
    });
    done.classList.add("primary");
    /** @param {string} charset */
    function read(charset) {
      chosen = charset;
      const lines = new TextDecoder(charset || "utf-8").decode(bytes).split(/[\r\n]+/);
      const shown = lines.filter((line) => /\P{ASCII}/u.test(line)).map((line) => line.slice(0, 200));
      show(reading, list("ul.bare", shown.slice(0, 20)));
      done.toggleAttribute("disabled", !charset);
    }
    read("");
    show(
      dialog,
      h("h2", null, `Import ${file.name}`),
      h("p.refusal", { role: "alert" }, `${NOT_UTF8} Or save it as UTF-8 text.`),
      h("div.choices", null, encodingChoice("", read)),
      reading,
      buttons(
        done,
        button("Cancel", () => dialog.close()),
      ),
    );
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(null);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}
