// Marks the cells of a board in SVG: by a tap, by dragging the mouse, or by a keyboard's cursor.

import { h, redraw } from "./dom.js";

/**
 * `layout` has `count`, `cellAt(x, y)`, `centre(cell)`, `beside(cell, key)` and `describe(cell)`,
 * with one unit a cell. `mark(cell, first)` is given the cell at which the stroke began.
 */
export class Cells {
  layout = null;
  #cursor = 0;
  #stroke = null;

  constructor(layerOf, mark) {
    const cellUnder = ({ clientX, clientY }) => {
      const toBoard = layerOf().getScreenCTM().inverse();
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
      return this.layout.cellAt(x, y);
    };
    const paint = (cell) => {
      if (cell === null || this.#stroke.includes(cell)) return;
      this.#stroke.push(cell);
      this.#cursor = cell;
      mark(cell, this.#stroke.length === 1);
    };
    /** For the element that holds the board. A finger that moves is left to scroll the page. */
    this.properties = {
      tabindex: 0,
      role: "application",
      onpointerdown: (event) => {
        this.#stroke = event.button === 0 ? [] : null;
        if (this.#stroke && event.pointerType === "mouse") paint(cellUnder(event));
      },
      onpointermove: (event) => {
        if (event.buttons !== 1) this.#stroke = null;
        if (this.#stroke && event.pointerType === "mouse") paint(cellUnder(event));
      },
      onpointerup: (event) => {
        if (this.#stroke?.length === 0) paint(cellUnder(event));
        this.#stroke = null;
      },
      onkeydown: (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        const next = this.layout.beside(this.cursor, event.key);
        if (next !== null) this.#cursor = next;
        else if (event.key === " " || event.key === "Enter") mark(this.cursor, true);
        else return;
        event.preventDefault();
        redraw();
      },
    };
  }

  get cursor() {
    return Math.min(this.#cursor, this.layout.count - 1);
  }

  /** It shows only while the keyboard is on the board. */
  cursorShape() {
    const [x, y] = this.layout.centre(this.cursor);
    return h("rect.cursor", {
      key: "cursor",
      x: x - 0.5,
      y: y - 0.5,
      width: 1,
      height: 1,
      rx: 0.15,
    });
  }

  announcement() {
    return h("p.unseen", { "aria-live": "polite" }, this.layout.describe(this.cursor));
  }
}

/** The cell that an arrow or a page key leads to, on a board of layers, rows and columns. */
export function besideOn(sides, cell, key) {
  const [axis, step] =
    {
      PageUp: [0, -1],
      PageDown: [0, 1],
      ArrowUp: [1, -1],
      ArrowDown: [1, 1],
      ArrowLeft: [2, -1],
      ArrowRight: [2, 1],
    }[key] ?? [];
  if (!step) return null;
  const place = placeOf(sides, cell);
  place[axis] = Math.max(0, Math.min(sides[axis] - 1, place[axis] + step));
  return cellOf(sides, place);
}

export const placeOf = ([, rows, columns], cell) => [
  Math.floor(cell / (rows * columns)),
  Math.floor(cell / columns) % rows,
  cell % columns,
];

export const cellOf = ([, rows, columns], [layer, row, column]) =>
  (layer * rows + row) * columns + column;

/** `list` with or without `cell`, in order. */
export function withCell(list, cell, isIn) {
  const others = list.map(Number).filter((each) => each !== cell);
  return isIn ? [...others, cell].sort((one, other) => one - other) : others;
}
