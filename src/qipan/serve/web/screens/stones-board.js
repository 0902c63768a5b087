// A board of stones, layer beside layer, with the lines that are left.

import { besideOn, cellOf, placeOf } from "../core/cells.js";
import { h } from "../core/dom.js";
import { tr, trCounted } from "../pages/words.js";

const MARGIN = 0.9;
const NUMBERED_CELLS = 900;
const LARGEST_CELL_PIXELS = 80;

export const sidesOf = (shape) => [1, 1, ...shape].slice(-3);

export function layoutOf(board) {
  const sides = sidesOf(board.shape);
  const [layers, rows, columns] = sides;
  const [wide, high] = [columns + MARGIN + 0.2, rows + MARGIN + (layers > 1 ? 0.9 : 0.2)];
  const across = Math.min(layers, Math.max(1, Math.round(Math.sqrt((layers * high) / wide) + 0.3)));
  const corner = (layer) => [
    (layer % across) * wide + MARGIN,
    (Math.floor(layer / across) + 1) * high - rows - 0.2,
  ];
  return {
    sides,
    corner,
    width: across * wide,
    height: Math.ceil(layers / across) * high,
    count: layers * rows * columns,
    beside: (cell, key) => besideOn(sides, cell, key),
    centre(cell) {
      const [layer, row, column] = placeOf(sides, cell);
      const [left, top] = corner(layer);
      return [left + column + 0.5, top + row + 0.5];
    },
    cellAt(x, y) {
      const layer = Math.floor(y / high) * across + Math.floor(x / wide);
      const [left, top] = corner(layer);
      const place = [layer, Math.floor(y - top), Math.floor(x - left)];
      return place.every((value, axis) => value >= 0 && value < sides[axis])
        ? cellOf(sides, place)
        : null;
    },
    describe(cell) {
      const place = placeOf(sides, cell)
        .slice(-board.shape.length)
        .map((value) => value + 1)
        .join(", ");
      if (board.removed.includes(cell)) return tr("({place}): removed", { place });
      if (board.empty.includes(cell)) return tr("({place}): empty", { place });
      return trCounted(
        "({place}): on {count} line",
        "({place}): on {count} lines",
        board.through[cell],
        { place },
      );
    },
  };
}

/** `board` may have `through`, the lines on each cell, and `runs`, the ends of unbroken rows. */
export function stonesSvg(board, layout, ...over) {
  const { width, height, sides } = layout;
  const kinds = new Map(
    ["empty", "fixed", "removed"].flatMap((kind) => board[kind].map((cell) => [cell, kind])),
  );
  const flat = (board.runs ?? []).filter(
    (ends) => new Set(ends.map((end) => placeOf(sides, end)[0])).size === 1,
  );
  return h(
    "svg.stones",
    { id: "stones-svg", viewBox: `0 0 ${width} ${height}`, width: width * LARGEST_CELL_PIXELS },
    Array.from({ length: sides[0] }, (_, layer) => sheet(layout, layer)),
    h("path.runs", {
      d: flat.map(([from, to]) => `M${layout.centre(from)}L${layout.centre(to)}`).join(""),
    }),
    Array.from({ length: layout.count }, (_, cell) =>
      stone(layout, cell, kinds.get(cell), board.through?.[cell]),
    ),
    over,
  );
}

function sheet({ sides: [layers, rows, columns], corner }, layer) {
  const [left, top] = corner(layer);
  const numbers = (count, spot) =>
    Array.from(
      { length: count },
      (_, index) => (count <= 25 || index % 5 === 4) && h("text.axis", spot(index), index + 1),
    );
  return h(
    "g",
    { transform: `translate(${left} ${top})` },
    h("rect.sheet", { x: -0.08, y: -0.08, width: columns + 0.16, height: rows + 0.16, rx: 0.2 }),
    layers > 1 &&
      h("text.layer", { x: columns / 2, y: -1.05 }, tr("Layer {number}", { number: layer + 1 })),
    numbers(columns, (index) => ({ x: index + 0.5, y: -0.4 })),
    numbers(rows, (index) => ({ x: -0.45, y: index + 0.5 })),
  );
}

function stone(layout, cell, kind = "stone", lines = 0) {
  return h(
    "g",
    {
      class: lines ? `${kind} on-line` : kind,
      "data-cell": cell,
      transform: `translate(${layout.centre(cell)})`,
    },
    h("circle", { r: kind === "empty" ? 0.07 : 0.34 }),
    kind === "removed" && h("path", { d: "M-.14-.14L.14.14M-.14.14L.14-.14" }),
    lines > 0 && layout.count <= NUMBERED_CELLS && h("text", lines),
  );
}
