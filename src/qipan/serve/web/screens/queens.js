// Queens: place some and block squares, then complete the board, count, or watch the search.

import { address, amend, go, items, visit } from "../core/address.js";
import { besideOn, Cells, withCell } from "../core/cells.js";
import {
  button,
  card,
  choice,
  columns,
  describedBy,
  examples,
  fault,
  field,
  headline,
  hint,
  noBoard,
  revealStage,
  row,
} from "../core/controls.js";
import { h, patch, redraw } from "../core/dom.js";
import { downloads, pictures } from "../core/downloads.js";
import { Frame } from "../core/drawn.js";
import { answered, ask } from "../core/jobs.js";
import { Opener } from "../core/opener.js";
import { proofCard } from "../core/proof.js";
import { progress, startOrStop } from "../core/work.js";
import { grouped, tr, trCounted } from "../pages/words.js";
import { attacks, conflicts, marks } from "./queens-board.js";

export const title = tr("screen::Queens");
export const purpose = tr("Put n queens on the board, so that none attacks another.");
export const opener = new Opener("queens", async (files) => {
  const { answer } = await answered("queens.read", {}, { files });
  visit(answer.puzzle);
  opener.error = answer.warnings[0] ?? null;
});

const LISTS = ["given", "blocked", "sums", "differences"];
const UNANSWERED = { complete: null, count: null, trace: null, at: null };

const picture = document.createElement("div");
const frame = new Frame();
const cells = new Cells(() => picture.querySelector(".marks"), mark);
let tool = "given";
let isAdding = true;
let drawnSide = null;

const puzzleOf = (query) => ({
  n: query.n ?? "8",
  ...Object.fromEntries(LISTS.map((name) => [name, items(query[name])])),
});

function mark(cell, isFirst) {
  if (!isFirst && tool === "given") return;
  const puzzle = puzzleOf(address.query);
  if (isFirst) isAdding = !puzzle[tool].includes(String(cell));
  const other = tool === "given" ? "blocked" : "given";
  (isFirst ? go : amend)({
    ...UNANSWERED,
    [tool]: withCell(puzzle[tool], cell, isAdding),
    [other]: withCell(puzzle[other], cell, !isAdding && puzzle[other].includes(String(cell))),
  });
}

function layoutOf({ n, given, blocked }) {
  const within = (value) => value >= 0 && value < n;
  return {
    count: n * n,
    cellAt: (x, y) => (within(x) && within(y) ? Math.floor(y) * n + Math.floor(x) : null),
    centre: (cell) => [(cell % n) + 0.5, Math.floor(cell / n) + 0.5],
    beside: (cell, key) => besideOn([1, n, n], cell, key),
    describe: (cell) => {
      const place = { row: Math.floor(cell / n) + 1, column: (cell % n) + 1 };
      if (given.includes(cell)) return tr("Row {row}, column {column}: a queen", place);
      if (blocked.includes(cell)) return tr("Row {row}, column {column}: blocked", place);
      return tr("Row {row}, column {column}", place);
    },
  };
}

function editor(puzzle, completion) {
  if (drawnSide !== puzzle.n) picture.innerHTML = puzzle.picture;
  drawnSide = puzzle.n;
  cells.layout = layoutOf(puzzle);
  const layer = picture.querySelector(".marks");
  patch(layer, [marks(puzzle, completion, JSON.parse(layer.dataset.symbols)), cells.cursorShape()]);
  const tools = [
    ["given", tr("Place queens")],
    ["blocked", tr("Block squares")],
  ];
  const isEmpty = LISTS.every((name) => puzzle[name].length === 0);
  return [
    row(
      choice("tool", tr("What a tap does"), tools, tool, (chosen) => {
        tool = chosen;
        redraw();
      }),
      button("clear", tr("Clear the board"), () => visit({ n: puzzle.n }), { available: !isEmpty }),
    ),
    h("div.board", { id: "board", "aria-label": tr("The board"), ...cells.properties }, picture),
    cells.announcement(),
    h("p.status", { id: "status", role: "status" }, standing(puzzle, completion)),
    h("p.hint.keys", tr("On the board, the arrows move and Enter marks a square.")),
  ];
}

function standing(puzzle, completion) {
  const { n, given } = puzzle;
  if (conflicts(puzzle).length)
    return tr("The queens in red attack each other, or stand where none may.");
  if (given.length === n || completion?.status === "solved")
    return tr("That is a solution: no queen attacks another.");
  if (given.length === 0) return tr("Tap a square to place a queen.");
  const free = Array.from({ length: n * n }).filter((_, cell) => !attacks(puzzle, cell)).length;
  const values = { placed: given.length, n };
  return trCounted(
    "{placed} of {n} queens stand, and {count} square is free. A dot marks an attacked one.",
    "{placed} of {n} queens stand, and {count} squares are free. A dot marks an attacked one.",
    free,
    values,
  );
}

function completionCard(job, { complete, n = 8 }) {
  const found = job?.status === "done" && job.answer;
  const label = found?.status === "solved" ? tr("Try for another") : tr("verb::Complete");
  const seed = found?.status === "solved" ? Number(complete) + 1 : (complete ?? 1);
  return card(
    "completion",
    tr("Can it be completed?"),
    found?.status !== "impossible" &&
      row(startOrStop("complete", label, job, () => go({ complete: seed, trace: null, at: null }))),
    progress(job, tr("Searching…")),
    !job && hint(tr("Qipan finds the other queens, or proves that there is no way.")),
    h("div", { role: "status" }, found && verdict(found)),
    found && downloads("completion", job, `queens-${n}`, pictures()),
  );
}

const sentence = (statement) => statement && tr("{statement}.", { statement });

function verdict({ status, reason, starved }) {
  if (status === "solved")
    return headline("good", tr("Yes, it can."), tr("One way is on the board."));
  if (status === "unknown") return headline("open", tr("Unknown."), sentence(reason));
  const number = starved && starved[1] + 1;
  const line =
    starved?.[0] === "row"
      ? tr("Row {number} has no free square.", { number })
      : tr("Column {number} has no free square.", { number });
  return headline("bad", tr("No. It is impossible."), starved ? line : sentence(reason));
}

function countCard(job) {
  const found = job?.status === "done" && job.answer;
  const count = found && BigInt(found.count);
  const text = () =>
    found.complete
      ? trCounted("{total} solution", "{total} solutions", Number(count), { total: grouped(count) })
      : tr("At least {total} solutions", { total: grouped(count) });
  return card(
    "counting",
    tr("In how many ways?"),
    h("div", { role: "status" }, found && headline(found.complete ? "plain" : "open", text())),
    !found &&
      row(startOrStop("count", tr("verb::Count"), job, () => go({ count: 1 }), { isMain: false })),
    progress(job, tr("Counting…")),
  );
}

function showSearch(method) {
  go({ trace: method, at: null });
  revealStage();
}

const traceCard = () =>
  card(
    "backtracking",
    tr("How does backtracking find one?"),
    hint(tr("It fills an empty board row by row, and takes a queen back at each dead end.")),
    row(button("trace", tr("Step through it"), () => showSearch("arrays"))),
  );

function search(n, algorithm) {
  const job = ask("trace", "queens.trace", { n, algorithm });
  const methods = [
    ["arrays", tr("Mark lines in arrays")],
    ["pairwise", tr("Compare with each queen")],
  ];
  return [
    row(
      button("untrace", tr("Back to my board"), () => showSearch(null)),
      choice("method", tr("How it tests a square"), methods, algorithm, showSearch),
    ),
    job.status === "done"
      ? frame.view({ result: [job, "result"] }, tr("The search, step by step"))
      : h("div.placeholder", progress(job, tr("Drawing…"))),
  ];
}

const EXAMPLES = [
  [
    tr("Eight queens"),
    tr("The empty board, and its 92 solutions"),
    { n: 8, complete: 1, count: 1 },
  ],
  [
    tr("Nauck's puzzle of 1850"),
    tr("Two queens are given: place the other six"),
    { n: 8, given: [27, 33] },
  ],
  [
    tr("A corner too far"),
    tr("On 6×6 no solution has a queen in the corner. Why?"),
    { n: 6, given: [0], complete: 1 },
  ],
  [tr("Backtracking on 4×4"), tr("The whole search, step by step"), { n: 4, trace: "arrays" }],
];

export function view(query) {
  const puzzle = puzzleOf(query);
  const board = ask("board", "queens.board", { puzzle });
  const isSound = !board.error;
  const completion =
    isSound && query.complete
      ? ask("complete", "queens.complete", { puzzle, seed: query.complete })
      : null;
  const count = isSound && query.count ? ask("count", "queens.count", { puzzle }) : null;
  const resize = (n) => visit({ n, trace: query.trace });
  return columns({
    question: [
      card(
        "puzzle",
        tr("The board"),
        field("size", tr("Squares along a side"), puzzle.n, resize, {
          type: "number",
          min: 1,
          ...describedBy("size-fault", board.error),
        }),
        fault("size-fault", board.error),
        opener.view({
          label: tr("Or paste a puzzle: Q is a queen, and x is blocked"),
          placeholder: ".Q..\n....\nx...\n....",
          lines: 4,
        }),
      ),
      examples(opener, EXAMPLES),
    ],
    stage: !isSound
      ? noBoard()
      : query.trace
        ? search(puzzle.n, query.trace)
        : board.latest && editor(board.latest, completion?.status === "done" && completion.answer),
    answer: isSound &&
      !query.trace && [
        completionCard(completion, query),
        proofCard(completion, `queens-${puzzle.n}`, { isOpen: true }),
        countCard(count),
        traceCard(),
      ],
  });
}
