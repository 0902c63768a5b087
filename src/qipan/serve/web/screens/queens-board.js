// What stands on the queens' board, and what it attacks.

import { h } from "../core/dom.js";

const placeOf = (n, cell) => [Math.floor(cell / n), cell % n];

function inLine(n, one, other) {
  const [[row, column], [otherRow, otherColumn]] = [placeOf(n, one), placeOf(n, other)];
  const [down, across] = [Math.abs(row - otherRow), Math.abs(column - otherColumn)];
  return down === 0 || across === 0 || down === across;
}

function isForbidden({ n, blocked, sums, differences }, cell) {
  const [row, column] = placeOf(n, cell);
  return (
    blocked.includes(cell) || sums.includes(row + column) || differences.includes(row - column)
  );
}

/** Whether no further queen may stand on the cell. */
export const attacks = (puzzle, cell) =>
  puzzle.given.some((queen) => inLine(puzzle.n, queen, cell)) || isForbidden(puzzle, cell);

/** Each queen that is in the wrong, with a queen that attacks it, or else with itself. */
export function conflicts(puzzle) {
  return puzzle.given.flatMap((queen) => {
    const rival = puzzle.given.find((other) => other !== queen && inLine(puzzle.n, queen, other));
    return rival !== undefined || isForbidden(puzzle, queen) ? [[queen, rival ?? queen]] : [];
  });
}

export function marks(puzzle, completion, symbols) {
  const { n, given } = puzzle;
  const centre = (cell) =>
    placeOf(n, cell)
      .map((value) => value + 0.5)
      .reverse();
  const put = (name) => (cell) => {
    const [x, y] = centre(cell);
    return h("use", { key: `${name} ${cell}`, class: name, href: `#${symbols[name]}`, x, y });
  };
  const all = Array.from({ length: n * n }, (_, cell) => cell);
  const found = (completion?.queens ?? []).filter((cell) => !given.includes(cell));
  const attacked = all.filter((cell) => attacks(puzzle, cell) && !isForbidden(puzzle, cell));
  const clashes = conflicts(puzzle);
  return [
    completion?.starved && starvedLine(n, ...completion.starved),
    found.length === 0 &&
      h("path.attacked", { d: attacked.map((cell) => `M${centre(cell)}h0`).join("") }),
    all.filter((cell) => isForbidden(puzzle, cell)).map(put("blocked")),
    h("path.clash", { d: clashes.map(([from, to]) => `M${centre(from)}L${centre(to)}`).join("") }),
    found.map(put("queen")),
    given.map(put("given")),
    clashes.map(([queen]) => put("conflict")(queen)),
  ];
}

const starvedLine = (n, kind, number) =>
  h(
    "rect.starved",
    kind === "row" ? { y: number, width: n, height: 1 } : { x: number, width: 1, height: n },
  );
