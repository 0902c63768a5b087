// A board of stones on a canvas, flat or solid, and the view of it: turned, zoomed and sliced.

import { COLOURS, clamp } from "./common.js";
import { fillDisc, sprite, strokeLine } from "./surface.js";
import { tr } from "./words.js";

const REACH_PIXELS = 20;
const RADIANS_A_PIXEL = 0.008;
const FLAT_BORDER = 52;
const MOST_BOLD_LINES = 8;

const ball = (fill, rim) => (context) => {
  fillDisc(context, 0, 0, 0.49, rim);
  fillDisc(context, 0, 0, 0.43, fill);
};
const crossed = (fill) => (context) => {
  ball(fill, COLOURS.paper)(context);
  for (const y of [-0.17, 0.17]) {
    const ends = [-1, 1].map((sign) => ({ x: 0.17 * sign, y: y * sign }));
    strokeLine(context, ends, COLOURS.paper, 0.1);
  }
};
export const PAINTERS = {
  stone: ball("#d9dee4", "#8793a0"),
  optional: ball("#d9dee4", "#8793a0"),
  empty: (context) => fillDisc(context, 0, 0, 0.1, COLOURS.muted),
  fixed: ball(COLOURS.ink, COLOURS.ink),
  never: ball(COLOURS.blue, COLOURS.blue),
  removed: crossed(COLOURS.vermilion),
  always: crossed(COLOURS.vermilion),
  given: crossed(COLOURS.ink),
  survivor: ball(COLOURS.yellow, COLOURS.ink),
};
const sprites = Object.fromEntries(
  Object.entries(PAINTERS).map(([name, paint]) => [name, sprite(96, paint)]),
);

export const axisName = (axis) => [tr("axis::layer"), tr("axis::row"), tr("axis::column")][axis];

export class Cube {
  /** The `axis` and `level` of the one slice that is shown in full, or null. */
  slice = null;
  /** How far apart the cells stand along each axis. */
  stretch = [1, 1, 1];
  #scale = 1;
  #project = null;

  /** `first` numbers the first cell, and `margin` is the cells of room round a flat board. */
  constructor(lattice, { first, dims, margin }) {
    Object.assign(this, { lattice, first, dims, margin, isSolid: lattice.sides[0] > 1 });
    this.reset();
  }

  reset() {
    const [turn, tilt] = this.isSolid ? [0.3, 0.4] : [0, Math.PI / 2];
    this.view = { turn, tilt, zoom: 1, x: 0, y: 0 };
  }

  drag(dx, dy) {
    const { view } = this;
    if (this.isSolid) {
      view.turn -= dx * RADIANS_A_PIXEL;
      view.tilt = clamp(view.tilt + dy * RADIANS_A_PIXEL, -Math.PI / 2, Math.PI / 2);
    } else {
      view.x += dx;
      view.y += dy;
    }
  }

  zoom(factor) {
    const ratio = clamp(this.view.zoom * factor, 0.5, 12) / this.view.zoom;
    for (const name of ["zoom", "x", "y"]) this.view[name] *= ratio;
  }

  inSlice(cell) {
    return !this.slice || cell.place[this.slice.axis] === this.slice.level;
  }

  /** The nearest of `cells` to a pixel, if it is within reach. */
  nearest(cells, x, y) {
    let [best, least] = [null, Math.max(REACH_PIXELS, this.#scale / 2)];
    for (const cell of this.#project ? cells : []) {
      const spot = this.#project(cell.place);
      const distance = Math.hypot(spot.x - x, spot.y - y);
      if (distance < least) [best, least] = [cell, distance];
    }
    return best;
  }

  /** `standing` are whole lines. Either a `line` is lit, or a `cell` with the lines through it. */
  draw(context, width, height, { standing, cell, line }) {
    this.#fit(width, height);
    this.context = context;
    this.#drawFrame();
    const sliced = standing.filter((cells) => cells.every((each) => this.inSlice(each)));
    const bold = standing.length > MOST_BOLD_LINES ? [] : standing;
    // Many bold lines would hide the stones.
    for (const cells of bold.length ? [] : sliced)
      this.#stroke(cells, `${COLOURS.orange}80`, 0.025);
    for (const each of this.#farToNear(this.lattice.cells)) {
      context.globalAlpha = cell || line || !this.inSlice(each) ? 0.28 : 1;
      this.#drawStone(each, false);
    }
    context.globalAlpha = 1;
    for (const cells of bold) this.#stroke(cells, COLOURS.ink, 0.1);
    for (const each of this.#farToNear(bold.flat())) this.#drawStone(each, true, "survivor");
    if (line) this.#drawLine(line);
    else if (cell) this.#drawCuts(cell);
  }

  #drawLine(line) {
    this.#stroke(line, COLOURS.green, this.isSolid ? 0.62 : 0.98);
    for (const cell of this.#farToNear(line)) this.#drawStone(cell, true);
  }

  #drawCuts(cell) {
    const { context } = this;
    const cuts = this.lattice.cuts(cell);
    for (const { run, alone } of cuts) {
      context.setLineDash([this.#scale * 0.05, this.#scale * 0.12]);
      this.#stroke(run, COLOURS.ink, 0.04);
      context.setLineDash([]);
      for (const line of alone) this.#stroke(line, COLOURS.blue, 0.11);
    }
    for (const each of this.#farToNear(cuts.flatMap(({ run }) => run))) {
      this.#drawStone(each, !this.isSolid);
    }
    const { x, y } = this.#project(cell.place);
    fillDisc(context, x, y, this.#scale * (this.isSolid ? 0.33 : 0.48), COLOURS.ink);
    this.#drawStone(cell, true);
  }

  #farToNear(cells) {
    for (const cell of cells) Object.assign(cell, this.#project(cell.place));
    return cells.toSorted((one, other) => one.near - other.near);
  }

  #stroke(cells, colour, width) {
    const ends = cells.map(({ place }) => this.#project(place));
    strokeLine(this.context, ends, colour, this.#scale * width);
  }

  #drawStone(cell, isLit, name = cell.kind.name) {
    // In the whole cube the stones that stay are small, so that the removed ones show through.
    const isSmall =
      this.isSolid && !isLit && (this.slice ? !this.inSlice(cell) : !cell.kind.removal);
    const size = this.#scale * (isSmall ? 0.17 : this.isSolid ? 0.5 : 0.82);
    this.context.drawImage(sprites[name], cell.x - size / 2, cell.y - size / 2, size, size);
  }

  /** Sets the scale to fit the canvas, and the function from a place to its spot there. */
  #fit(width, height) {
    const { view, stretch } = this;
    const { sides } = this.lattice;
    const extent = sides.map((side, axis) => (side - 1) * stretch[axis] + 1);
    const room = (pixels, axis) =>
      Math.min(
        (pixels - 2 * FLAT_BORDER) / extent[axis],
        pixels / (extent[axis] + 2 * this.margin),
      );
    const fit = this.isSolid
      ? (Math.min(width, height) - 30) / (0.92 * Math.hypot(...extent) + 0.3)
      : Math.min(room(width, 2), room(height, 1));
    this.#scale = Math.min(fit, 90) * view.zoom;
    const [sinTurn, cosTurn] = [Math.sin(view.turn), Math.cos(view.turn)];
    const [sinTilt, cosTilt] = [Math.sin(view.tilt), Math.cos(view.tilt)];
    this.#project = (place) => {
      const [layer, row, column] = place.map((v, i) => (v - (sides[i] - 1) / 2) * stretch[i]);
      const forward = row * cosTurn + column * sinTurn;
      return {
        x: width / 2 + view.x + this.#scale * (column * cosTurn - row * sinTurn),
        y: height / 2 + view.y + this.#scale * (layer * cosTilt + forward * sinTilt),
        near: forward * cosTilt - layer * sinTilt,
      };
    };
  }

  /** Strokes the outline of the board's cross-section at `level` on `axis`. */
  #outline(axis, level, colour) {
    const others = [0, 1, 2].filter((other) => other !== axis);
    const corners = [0, 1, 3, 2, 0].map((corner) =>
      others
        .map((other, bit) => ((corner >> bit) & 1) * this.lattice.sides[other] - 0.5)
        .toSpliced(axis, 0, level),
    );
    strokeLine(this.context, corners.map(this.#project), colour, 1);
  }

  #drawFrame() {
    const { context, slice } = this;
    for (const axis of this.isSolid ? [0, 1] : [0]) {
      for (const level of [-0.5, this.lattice.sides[axis] - 0.5]) {
        this.#outline(axis, level, COLOURS.rule);
      }
    }
    if (slice) {
      this.#outline(slice.axis, slice.level, COLOURS.blue);
      context.fillStyle = `${COLOURS.blue}14`;
      context.fill();
    }
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    for (const axis of [0, 1, 2].slice(this.isSolid ? 0 : this.dims > 1 ? 1 : 2))
      this.#drawAxis(axis);
  }

  /** Numbers the cells along one edge, and names the axis farther out. */
  #drawAxis(axis) {
    const { context, stretch } = this;
    const { sides } = this.lattice;
    const isFar = this.isSolid ? [true, true, axis !== 0] : [false, false, false];
    const write = (text, level, pixels) => {
      const place = sides.map((side, other) => {
        const out = 0.5 + pixels / this.#scale / stretch[other];
        return isFar[other] ? side - 1 + out : -out;
      });
      const { x, y } = this.#project(place.with(axis, level));
      context.fillText(text, x, y);
    };
    Object.assign(context, { font: "12px system-ui, sans-serif", fillStyle: COLOURS.muted });
    const stride = Math.ceil(20 / (this.#scale * stretch[axis]));
    for (let level = 0; level < sides[axis]; level += stride) {
      write(level + this.first[axis], level, 10);
    }
    Object.assign(context, { font: "600 13px system-ui, sans-serif", fillStyle: COLOURS.ink });
    write(axisName(axis), (sides[axis] - 1) / 2, this.isSolid || axis === 1 ? 36 : 28);
  }
}
