// The pages' board, kept in step with the position that the server last described.

import { Position } from "../../pages/position.js";

export class Board {
  element = Object.assign(document.createElement("div"), { id: "board", className: "board" });
  /** The pages' `Position`. A board of another shape gets a new one. */
  position = null;
  #handlers;
  #shape = "";
  #start = "";
  #played = [];

  constructor(handlers) {
    this.#handlers = handlers;
  }

  /** Only the moves that differ are played or taken back, so that the pieces glide. */
  show({ picture, shape, rows, line, ply }) {
    if (String(shape) !== this.#shape) {
      this.element.innerHTML = picture;
      this.position = new Position(this.element.querySelector("svg"), this.#handlers);
      [this.#shape, this.#start] = [String(shape), ""];
    }
    if (String(rows) !== this.#start) {
      this.position.load(rows);
      [this.#start, this.#played] = [String(rows), []];
    }
    const moves = line.slice(0, ply).map(({ move }) => move);
    while (this.#played.some((move, index) => move !== moves[index])) {
      this.#played.pop();
      this.position.pop();
    }
    for (const move of moves.slice(this.#played.length)) this.position.push(move);
    this.#played = moves;
  }

  /** Puts a piece on each point, or null. Returns the rows. */
  edit(changes) {
    for (const [square, letter] of changes) this.position.set(square, letter);
    this.#start = "";
    return this.position.rows();
  }
}
