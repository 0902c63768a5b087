// Replays a backtracking search from its recorded steps.

import { addShape, byId, COLOURS, onKeys, setAvailable } from "./common.js";
import { data, onState, tellState } from "./page.js";
import { Player } from "./player.js";
import { grouped, tr } from "./words.js";

const FIELDS = 5;

const steps = Array.from({ length: data.steps.length / FIELDS }, (_, index) => {
  const [kind, row, column, attacker, tests] = data.steps.slice(
    index * FIELDS,
    (index + 1) * FIELDS,
  );
  return { kind: data.kinds[kind], row, column, attacker, tests };
});
const lastSolution = steps.findLastIndex((step) => step.kind === "solution");

const marks = document.querySelector(".marks");
const symbols = JSON.parse(marks.dataset.symbols);
const queens = [];
const totals = { place: 0, reject: 0, backtrack: 0, solution: 0, tests: 0 };
let taken = 0;

/** Takes a step if `sign` is 1, or takes it back if it is -1. */
function apply(step, sign) {
  totals[step.kind] += sign;
  totals.tests += sign * step.tests;
  const change = sign * ({ place: 1, backtrack: -1 }[step.kind] ?? 0);
  if (change > 0) queens.push(step.column);
  if (change < 0) queens.pop();
}

function isAttacked(row, column) {
  return queens.some((other, above) => [0, row - above].includes(Math.abs(column - other)));
}

/** The columns by which the line from the attacking queen moves right with each row. */
const slope = (step) => Math.sign(step.column - queens[step.attacker]);

function drawBoard(step) {
  const put = (name, row, column, opacity = 1) => {
    const href = `#${symbols[name]}`;
    addShape(marks, "use", { href, x: column + 0.5, y: row + 0.5, opacity, class: name });
  };
  marks.replaceChildren();
  let dots = "";
  for (let row = queens.length; row < data.n; row++) {
    for (let column = 0; column < data.n; column++) {
      if (isAttacked(row, column)) dots += `M${column + 0.5} ${row + 0.5}h0`;
    }
  }
  const pen = { "stroke-linecap": "round", "stroke-width": 0.1 };
  addShape(marks, "path", { d: dots, stroke: COLOURS.muted, ...pen });
  if (step?.kind === "reject") {
    for (let row = 0; row < data.n; row++) {
      const x = step.column + slope(step) * (row - step.row);
      const shade = { width: 1, height: 1, fill: COLOURS.vermilion, opacity: 0.18 };
      if (x >= 0 && x < data.n) addShape(marks, "rect", { x, y: row, ...shade });
    }
    const from = `${queens[step.attacker] + 0.5} ${step.attacker + 0.5}`;
    const d = `M${from}L${step.column + 0.5} ${step.row + 0.5}`;
    addShape(marks, "path", { d, stroke: COLOURS.vermilion, ...pen });
    put("blocked", step.row, step.column);
    put("conflict", step.row, step.column);
  }
  if (step?.kind === "backtrack") put("latest", step.row, step.column, 0.25);
  queens.forEach((column, row) => {
    const isLatest = step.kind === "place" && row === step.row;
    put(step.kind === "solution" ? "solved" : isLatest ? "latest" : "queen", row, column);
  });
}

function squareText(row, column) {
  return tr("row {row}, column {column}", { row: row + data.origin, column: column + data.origin });
}

function rejection(step) {
  const [row, column] = [step.row + data.origin, step.column + data.origin];
  const line = [
    tr("the diagonal where row + column = {sum}", { sum: row + column }),
    tr("line::column {column}", { column }),
    tr("the diagonal where row − column = {difference}", { difference: row - column }),
  ][slope(step) + 1];
  return tr("Reject {square}: the queen on {attacker} attacks it along {line}.", {
    square: squareText(step.row, step.column),
    attacker: squareText(step.attacker, queens[step.attacker]),
    line,
  });
}

function narrate(step) {
  if (!step) return tr("The board is empty. Press Play, or Step.");
  if (step.kind === "reject") return rejection(step);
  const square = squareText(step.row, step.column);
  const columns = queens.map((column) => column + data.origin).join(" ");
  return {
    place: tr("Place a queen on {square}.", { square }),
    backtrack: tr("Backtrack: lift the queen from {square}.", { square }),
    solution: tr("Solution {number}: {columns}", { number: totals.solution, columns }),
  }[step.kind];
}

function show(position) {
  while (taken < position) apply(steps[taken++], 1);
  while (taken > position) apply(steps[--taken], -1);
  drawBoard(steps[position - 1]);
  byId("status").textContent = narrate(steps[position - 1]);
  for (const [name, total] of Object.entries(totals)) {
    byId(`${name}-total`).textContent = grouped(total);
  }
  setAvailable("next-solution", position <= lastSolution);
  tellState(position);
}

const player = new Player(steps.length, 4, show);

function seekSolution() {
  const found = steps.findIndex((step, index) => index >= taken && step.kind === "solution");
  if (found >= 0) player.seek(found + 1);
}

byId("next-solution").addEventListener("click", seekSolution);
onKeys({ s: seekSolution });
onState(([position = 0]) => player.seek(position));
