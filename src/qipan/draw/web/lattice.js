// The cells of a k-in-a-row board, and the lines through them. A place is [layer, row, column].

const STEPS = [0, 1, -1];

/** The steps along which lines run, on a board with `dims` axes. Opposite ones come later. */
export function directions(dims) {
  const all = STEPS.flatMap((a) => STEPS.flatMap((b) => STEPS.map((c) => [a, b, c])));
  const forward = all.filter(
    (step) => step.find(Boolean) === 1 && !step.slice(0, 3 - dims).some(Boolean),
  );
  return [...forward, ...forward.map((step) => step.map((value) => 0 - value))];
}

const FORWARD = directions(3).slice(0, 13);

function placeOf(index, [, rows, columns]) {
  return [
    Math.floor(index / (rows * columns)),
    Math.floor(index / columns) % rows,
    index % columns,
  ];
}

function indexIn(sides, place) {
  if (place.some((value, axis) => value < 0 || value >= sides[axis])) return -1;
  return (place[0] * sides[1] + place[1]) * sides[2] + place[2];
}

export const stepped = (place, step, times) => place.map((at, axis) => at + times * step[axis]);

/**
 * `cells` are those that are drawn. Where the board goes on, `surroundings` is a larger box with
 * its `corner` and `sides`, and for each kind but the plain stone, its cells' `indices` there.
 */
export class Lattice {
  #outside = new Map();
  #outerKinds = new Map();

  constructor({ sides, marks, kinds, k, surroundings }) {
    Object.assign(this, { sides, kinds, k, surroundings });
    this.cells = Array.from(marks, (mark, index) => ({
      place: placeOf(index, sides),
      kind: kinds[mark],
    }));
    for (const [mark, indices] of Object.entries(surroundings?.indices ?? {})) {
      for (const index of indices) this.#outerKinds.set(index, kinds[mark]);
    }
  }

  /** The cell at a place, drawn or not, or undefined off the board. */
  at(place) {
    const cell = this.cells[indexIn(this.sides, place)];
    if (cell || !this.surroundings) return cell;
    const index = indexIn(this.surroundings.sides, stepped(place, this.surroundings.corner, -1));
    if (index >= 0 && !this.#outside.has(index)) {
      this.#outside.set(index, { place, kind: this.#outerKinds.get(index) ?? this.kinds[0] });
    }
    return this.#outside.get(index);
  }

  isDrawn(place) {
    return indexIn(this.sides, place) >= 0;
  }

  /** The k cells from `place` onwards, or null if they leave the board. */
  line(place, step) {
    const cells = Array.from({ length: this.k }, (_, gone) => this.at(stepped(place, step, gone)));
    return cells.includes(undefined) ? null : cells;
  }

  /**
   * For each direction in which `cell` lies on lines of k stones: its `step`, those `lines`, the
   * `run` of cells that they cover, and the ones that it cuts `alone`.
   */
  cuts(cell) {
    return FORWARD.flatMap((step) => {
      const run = [...this.#ray(cell, step, -1).reverse(), cell, ...this.#ray(cell, step, 1)];
      const lines = run.slice(this.k - 1).map((_, start) => run.slice(start, start + this.k));
      const isAlone = (line) => line.every((other) => other.kind.removal === (other === cell));
      return lines.length ? [{ step, run, lines, alone: lines.filter(isAlone) }] : [];
    });
  }

  #ray({ place }, step, sign) {
    const ray = [];
    for (let distance = 1; distance < this.k; distance++) {
      const cell = this.at(stepped(place, step, sign * distance));
      if (!cell || cell.kind.name === "empty") break;
      ray.push(cell);
    }
    return ray;
  }
}
