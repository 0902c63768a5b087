// The list of a line's moves, two to a numbered row. Each is a button that goes to its ply.

import { addElement, byId, isClicked } from "./common.js";

export class MoveList {
  #list = byId("moves");

  constructor({ turn, firstMove }, seek) {
    Object.assign(this, { turn, firstMove });
    this.#list.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button) seek(Number(button.value));
    });
  }

  /** Each of `moves` has a `name`, and may have a `note`. Buttons are reused, to keep the focus. */
  show(moves, ply) {
    const list = this.#list;
    const hadFocus = list.contains(document.activeElement);
    const buttons = [...list.querySelectorAll("button")];
    while (buttons.length > moves.length) this.#remove(buttons.pop());
    while (buttons.length < moves.length) buttons.push(this.#add(buttons.length));
    moves.forEach(({ name, note = "" }, index) => {
      const button = buttons[index];
      if (button.textContent !== name) button.textContent = name;
      button.dataset.note = note;
      button.setAttribute("aria-current", index === ply - 1);
      // One stop for the Tab key is enough, since the arrows go through the moves.
      button.tabIndex = index === Math.max(0, ply - 1) ? 0 : -1;
    });
    const current = buttons[Math.max(0, ply - 1)];
    if (hadFocus && !isClicked(document.activeElement)) {
      (current ?? byId("step")).focus({ preventScroll: true });
    }
    if (current) this.#reveal(current);
  }

  #add(index) {
    const column = index + (this.turn === "black" ? 1 : 0);
    if (index === 0 || column % 2 === 0) {
      const number = this.firstMove + Math.floor(column / 2);
      addElement(this.#list, "span", `${number}.`, { class: "number" });
    }
    if (index === 0 && column === 1) addElement(this.#list, "span", "…");
    return addElement(this.#list, "button", "", { type: "button", value: index + 1, lang: "zh" });
  }

  #remove(button) {
    while (button.previousSibling?.matches("span")) button.previousSibling.remove();
    button.remove();
  }

  /** Scrolls the list alone, and only as far as it must. */
  #reveal({ offsetTop, offsetHeight }) {
    const list = this.#list;
    const least = offsetTop + offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(offsetTop, Math.max(least, list.scrollTop));
  }
}
