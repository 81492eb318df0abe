// What one tab remembers of its roles. Each step in its history has a copy, so Back returns to the role of that page.

/**
 * @typedef {object} Tab
 * @property {string[]} links the marks of the keys that came by a link or by choice, the newest first
 * @property {{ id: string, tournament?: string, mark: string }[]} roles the key that each game or tournament was
 *   first opened with. The mark is empty if it took none.
 */

/** @returns {Tab} */
export const thisTab = () => ({
  links: JSON.parse(sessionStorage.getItem("tab keys") ?? "[]"),
  roles: JSON.parse(sessionStorage.getItem("tab roles") ?? "[]"),
});

/** @param {Tab} tab */
export function changeTab(tab) {
  sessionStorage.setItem("tab keys", JSON.stringify(tab.links));
  sessionStorage.setItem("tab roles", JSON.stringify(tab.roles));
  history.replaceState({ tab }, "");
}

/** On coming to a step in the history: an old one has its roles, and a new one takes over the last page's. */
export const resumeTab = () => changeTab(history.state?.tab ?? thisTab());
