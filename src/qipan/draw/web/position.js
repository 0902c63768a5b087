// The pieces on a Xiangqi board from `draw.board`. A point is named as in "h2".

import { addShape, COLOURS, clamp, isClicked, onKeys } from "./common.js";
import { EMPTY, parseMove, pieceName, squareName } from "./squares.js";
import { tr } from "./words.js";

const DRAG_SLOP = 0.25;

/**
 * With `onMove`, a piece can be dragged, tapped and sent to a point, or moved by the keyboard. It
 * then goes back, and `onMove(from, to)` decides. `to` is null for a piece dropped off the board.
 * `canPick(square)` says which pieces can be lifted, and `onPick(square)` is told of any other tap.
 */
export class Position {
  /** FEN letters, by the names of their points. */
  pieces = new Map();
  /** The point of the piece that is lifted, or null. */
  selected = null;
  #shapes = new Map();
  #history = [];
  #marks = {};
  #cursor = { file: 0, rank: 0 };
  #drag = null;

  constructor(svg, { onMove, onPick = () => {}, canPick = () => true } = {}) {
    this.layer = svg.querySelector(".pieces");
    const { rows, ...setting } = JSON.parse(this.layer.dataset.board);
    Object.assign(this, setting, { svg, onMove, onPick, canPick });
    this.under = addShape(this.layer, "g");
    this.standing = addShape(this.layer, "g");
    this.over = addShape(this.layer, "g", { "pointer-events": "none" });
    this.load(rows);
    if (onMove) this.#listen();
  }

  /** How many moves have been played. */
  get ply() {
    return this.#history.length;
  }

  at(square) {
    return this.pieces.get(square) ?? null;
  }

  /** Each rank as letters and dots, from Black's edge. */
  rows() {
    return Array.from({ length: this.ranks }, (_, row) => {
      const letter = (file) => this.at(squareName({ file, rank: this.ranks - 1 - row })) ?? EMPTY;
      return Array.from({ length: this.files }, (_, file) => letter(file)).join("");
    });
  }

  load(rows) {
    for (const square of [...this.pieces.keys()]) this.set(square, null);
    rows.toReversed().forEach((row, rank) => {
      [...row].forEach((letter, file) => {
        if (letter !== EMPTY) this.set(squareName({ file, rank }), letter);
      });
    });
    this.#history = [];
    this.#changed();
  }

  /** Puts a piece on a point, or with null empties it. */
  set(square, letter) {
    this.#shapes.get(square)?.remove();
    this.#shapes.delete(square);
    this.pieces.delete(square);
    if (!letter) return;
    const href = `#${this.symbols[letter]}`;
    this.#put(square, letter, addShape(this.standing, "use", { href, class: "piece" }));
  }

  push(move) {
    const [from, to] = parseMove(move).map(squareName);
    this.#history.push({ from, to, taken: this.at(to) });
    this.#shift(from, to);
    this.#changed();
  }

  pop() {
    const { from, to, taken } = this.#history.pop();
    this.#shift(to, from);
    this.set(to, taken);
    this.#changed();
  }

  /** Rings `pieces` that can move, dots `targets`, and flags the general in `check`. */
  mark(marks) {
    this.#marks = marks;
    this.#drawMarks();
  }

  /** A piece as a picture of its own. */
  symbol(letter) {
    const svg = document.createElementNS(this.svg.namespaceURI, "svg");
    svg.setAttribute("viewBox", "-.5 -.5 1 1");
    addShape(svg, "use", { href: `#${this.symbols[letter]}` });
    return svg;
  }

  /** The point under a pointer event, or null off the board. */
  squareAt(event) {
    const { x, y } = this.#pointer(event);
    const [file, rank] = [x, -y].map((value) => Math.round(this.#sign * value));
    const isOn = file >= 0 && file < this.files && rank >= 0 && rank < this.ranks;
    return isOn ? squareName({ file, rank }) : null;
  }

  get #sign() {
    return this.flipped ? -1 : 1;
  }

  #spot(square) {
    const [{ file, rank }] = parseMove(square);
    return { x: this.#sign * file, y: -this.#sign * rank };
  }

  #pointer({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.layer.getScreenCTM().inverse());
  }

  #put(square, letter, shape) {
    this.pieces.set(square, letter);
    this.#shapes.set(square, shape);
    shape.dataset.square = square;
    Position.#moveShape(shape, this.#spot(square));
  }

  static #moveShape(shape, { x, y }) {
    shape.style.transform = `translate(${x}px, ${y}px)`;
  }

  #shift(from, to) {
    this.set(to, null);
    this.#put(to, this.at(from), this.#shapes.get(from));
    this.pieces.delete(from);
    this.#shapes.delete(from);
  }

  #changed() {
    this.#endDrag();
    this.selected = null;
    this.under.replaceChildren();
    if (this.ply) {
      const { from, to } = this.#history.at(-1);
      const [start, end] = [this.#spot(from), this.#spot(to)];
      const d = `M${start.x} ${start.y}L${end.x} ${end.y}`;
      addShape(this.under, "path", { d, stroke: COLOURS.blue, "stroke-width": 0.08 });
      this.#disc(this.under, from, 0.13, { fill: COLOURS.blue });
      this.#disc(this.under, to, 0.54, { fill: COLOURS.blue });
    }
    this.mark({});
  }

  #disc(layer, square, r, style) {
    const { x, y } = this.#spot(square);
    addShape(layer, "circle", { cx: x, cy: y, r, ...style });
  }

  #drawMarks() {
    const { pieces = [], targets = [], check } = this.#marks;
    const ring = (square, r, stroke, width, style) =>
      this.#disc(this.over, square, r, { fill: "none", stroke, "stroke-width": width, ...style });
    this.over.replaceChildren();
    if (check) ring(check, 0.58, COLOURS.vermilion, 0.12, { class: "check" });
    for (const square of pieces) {
      ring(square, 0.49, COLOURS.green, 0.09, { "stroke-dasharray": "0.2 0.108" });
    }
    if (this.selected) ring(this.selected, 0.5, COLOURS.green, 0.14);
    for (const square of targets) ring(square, 0.17, "white", 0.04, { fill: COLOURS.green });
    const { x, y } = this.#spot(squareName(this.#cursor));
    const box = { x: x - 0.5, y: y - 0.5, width: 1, height: 1, rx: 0.12, fill: "none" };
    if (this.onMove) addShape(this.over, "rect", { ...box, class: "cursor" });
  }

  #canLift(square) {
    return this.pieces.has(square) && this.canPick(square);
  }

  #select(square) {
    this.selected = this.#canLift(square) ? square : null;
    this.#marks = { ...this.#marks, targets: [] };
    this.#drawMarks();
    this.onPick(square);
  }

  #send(to) {
    const from = this.selected;
    this.selected = null;
    this.mark({ ...this.#marks, targets: [] });
    this.onMove(from, to);
  }

  /** Whether a tap on `square` would lift a piece, and not move the one that is lifted. */
  #wouldLift(square) {
    const isTarget = this.#marks.targets?.includes(square);
    return this.#canLift(square) && !(this.selected && isTarget);
  }

  #tap(square) {
    if (square === this.selected) this.#select(null);
    else if (this.selected && !this.#wouldLift(square)) this.#send(square);
    else this.#select(square);
  }

  #press(event) {
    const square = this.squareAt(event);
    if (event.button !== 0 || !event.isPrimary || !square) return;
    this.#drag = { square, start: this.#pointer(event), canLift: this.#wouldLift(square) };
    if (this.#drag.canLift) this.svg.setPointerCapture(event.pointerId);
  }

  #move(event) {
    if (!this.#drag?.canLift) return;
    const { square, start } = this.#drag;
    const here = this.#pointer(event);
    if (!this.#drag.shape && Math.hypot(here.x - start.x, here.y - start.y) > DRAG_SLOP) {
      this.#drag.shape = this.standing.appendChild(this.#shapes.get(square));
      this.#drag.shape.classList.add("dragged");
      this.#select(square);
    }
    if (this.#drag?.shape) Position.#moveShape(this.#drag.shape, here);
  }

  #release(event) {
    if (!this.#drag) return;
    const { square, shape } = this.#drag;
    const to = this.squareAt(event);
    if (shape && to !== square) this.#send(to);
    else if (!shape && to === square) this.#tap(square);
    this.#endDrag();
  }

  #endDrag() {
    const shape = this.#drag?.shape;
    this.#drag = null;
    shape?.classList.remove("dragged");
    if (shape) Position.#moveShape(shape, this.#spot(shape.dataset.square));
  }

  #steer(right, up) {
    this.#cursor = {
      file: clamp(this.#cursor.file + this.#sign * right, 0, this.files - 1),
      rank: clamp(this.#cursor.rank + this.#sign * up, 0, this.ranks - 1),
    };
    const point = squareName(this.#cursor);
    const piece = pieceName(this.at(point) ?? EMPTY);
    this.voice.textContent = tr("{point}: {piece}", { point, piece });
    this.#drawMarks();
  }

  #listen() {
    const { svg } = this;
    svg.setAttribute("tabindex", 0);
    svg.setAttribute("role", "application");
    svg.setAttribute("aria-label", tr("The board. Arrows choose a point; Enter lifts and drops."));
    this.voice = Object.assign(document.createElement("span"), { className: "spoken" });
    this.voice.setAttribute("aria-live", "polite");
    svg.after(this.voice);
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    svg.addEventListener("pointermove", (event) => this.#move(event));
    svg.addEventListener("pointerup", (event) => this.#release(event));
    svg.addEventListener("pointercancel", () => this.#endDrag());
    // A finger on a piece drags it. Anywhere else it still scrolls the page.
    const hold = (event) => this.#drag?.canLift && event.preventDefault();
    svg.addEventListener("touchstart", hold, { passive: false });
    const tap = () => this.#tap(squareName(this.#cursor));
    const keys = {
      ArrowLeft: () => this.#steer(-1, 0),
      ArrowRight: () => this.#steer(1, 0),
      ArrowUp: () => this.#steer(0, 1),
      ArrowDown: () => this.#steer(0, -1),
      Enter: tap,
      " ": tap,
      Escape: () => this.#select(null),
    };
    onKeys(keys, svg, () => !isClicked(svg));
    svg.addEventListener("keyup", () => svg.classList.toggle("steered", !isClicked(svg)));
    svg.addEventListener("pointerdown", () => svg.classList.remove("steered"));
  }
}
