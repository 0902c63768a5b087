// k in a row: remove stones by hand, and then see the fewest that will do, with the proof.

import { address, amend, go, items, visit } from "../core/address.js";
import { Cells, cellOf, placeOf, withCell } from "../core/cells.js";
import {
  button,
  card,
  choice,
  columns,
  describedBy,
  examples,
  facts,
  fault,
  field,
  headline,
  hint,
  noBoard,
  row,
} from "../core/controls.js";
import { h, redraw } from "../core/dom.js";
import { downloads, madeBy, pictures } from "../core/downloads.js";
import { Frame, figure } from "../core/drawn.js";
import { answered, ask } from "../core/jobs.js";
import { Opener } from "../core/opener.js";
import { proofCard } from "../core/proof.js";
import { progress, timedSearch, timeOf } from "../core/work.js";
import { grouped, sentences, tr, trCounted } from "../pages/words.js";
import { layoutOf, sidesOf, stonesSvg } from "./stones-board.js";

export const title = tr("screen::Stones");
export const purpose = tr("Remove the fewest stones, so that no k are left in a row.");
export const opener = new Opener("stones", async (files) => {
  const { answer } = await answered("stones.read", { k: questionOf(address.query).k }, { files });
  visit({ ...answer.question, shape: answer.question.shape.join("x") });
  opener.error = answer.warnings[0] ?? null;
});

const KINDS = ["removed", "empty", "fixed"];
const UNSOLVED = { solve: null, at: null };

const cells = new Cells(() => document.getElementById("stones-svg"), mark);
// The pages count from 1.
const shifted = (place, by) => place.map((value) => value + by);
const cube = new Frame(({ place }) => mark(cellOf(cells.layout.sides, shifted(place, -1)), true));
const solved = new Frame();
let tool = "removed";
let isAdding = true;

const questionOf = ({ shape = "6x7", k = "5", empty, fixed }) => ({
  shape,
  k,
  empty: items(empty),
  fixed: items(fixed),
});

function mark(cell, isFirst) {
  const lists = Object.fromEntries(KINDS.map((kind) => [kind, items(address.query[kind])]));
  const kind = KINDS.find((each) => lists[each].includes(String(cell)));
  if (tool === "removed" && kind && kind !== "removed") return;
  if (isFirst) isAdding = kind !== tool;
  if (!isAdding && kind !== tool) return;
  const marked = KINDS.map((each) => [
    each,
    withCell(lists[each], cell, isAdding && each === tool),
  ]);
  (isFirst ? go : amend)({ ...Object.fromEntries(marked), ...(tool !== "removed" && UNSOLVED) });
}

function editor(job, isCube) {
  const board = job.latest;
  cells.layout = layoutOf(board);
  if (isCube) {
    tool = "removed";
    return inCube(board);
  }
  const tools = [
    ["removed", tr("Remove stones")],
    ["empty", tr("Cut holes")],
    ["fixed", tr("Fix stones")],
  ];
  const choose = (chosen) => {
    tool = chosen;
    redraw();
  };
  return [
    row(choice("tool", tr("What a tap does"), tools, tool, choose)),
    h(
      "div.board",
      { id: "board", "aria-label": tr("The board"), ...cells.properties },
      stonesSvg(board, cells.layout, cells.cursorShape()),
    ),
    cells.announcement(),
    hint(
      {
        removed: tr("Tap a stone to remove it. Its number is the lines that it lies on."),
        empty: tr("A hole has no stone to begin with, and is not counted."),
        fixed: tr("A fixed stone must stay."),
      }[tool],
    ),
    h(
      "p.hint.keys",
      sentences(
        tr("On the board, the arrows move and Enter marks a cell."),
        board.shape.length === 3 && tr("Page Up and Page Down change the layer."),
      ),
    ),
  ];
}

function inCube(board) {
  const full = ask("full", "stones.board", { question: questionOf(address.query), removed: [] });
  if (full.status !== "done") return null;
  const place = (cell) => shifted(placeOf(sidesOf(board.shape), cell), 1);
  const message = {
    qipan: "stones",
    removed: board.removed.map(place),
    lines: board.runs.map((ends) => ends.map(place)),
  };
  return cube.view({ result: [full, "result"] }, tr("The cube"), message);
}

function bestBoard(board, solving, shown) {
  const best = solving.answer;
  if (best?.isListed === false)
    return h("div.placeholder", hint(tr("This board is too large to draw.")));
  if (best && !solving.isBusy) {
    const uses = { result: [solving, "result"] };
    return shown === "figure"
      ? figure(uses, tr("The best board, and its proof"))
      : solved.view(uses, tr("The best board"));
  }
  if (!best || !board.isPainted)
    return h("div.placeholder", hint(tr("The best board will be shown here.")));
  const soFar = { ...board, removed: best.removed, through: null, runs: null };
  return h("div.board", { id: "so-far" }, stonesSvg(soFar, layoutOf(soFar)));
}

function stage(job, solving, query) {
  const board = job.latest;
  const views = [
    board.isPainted && ["mine", tr("My board")],
    board.isPainted && board.shape.length === 3 && ["cube", tr("My cube")],
    solving && ["best", tr("Best board")],
    solving && ["figure", tr("Figure and proof")],
  ].filter(Boolean);
  if (views.length === 0)
    return h(
      "div.placeholder",
      hint(tr("This board is too large to play on by hand, but Qipan can solve it.")),
    );
  const shown = views.find(([name]) => name === query.view)?.[0] ?? views[0][0];
  return [
    views.length > 1 &&
      h(
        "div.tabs",
        choice("view", tr("What is shown"), views, shown, (view) => go({ view, at: null })),
      ),
    ["mine", "cube"].includes(shown)
      ? editor(job, shown === "cube")
      : bestBoard(board, solving, shown),
  ];
}

function ownCard(job, best, stem) {
  const { removed, lines, allLines } = job.latest;
  const count = removed.length;
  const isBest = best && count === Number(best.lower);
  const compared = isBest
    ? tr("That is the optimum.")
    : best &&
      count > Number(best.upper) &&
      tr("It can be done with {count}.", { count: best.upper });
  return card(
    "own",
    tr("Your try"),
    facts([
      [tr("Stones removed"), grouped(count), "removed"],
      [tr("Lines left"), [grouped(lines), h("small", ` / ${grouped(allLines)}`)], "lines"],
    ]),
    h("div", { role: "status" }, lines === 0 && headline("good", tr("No line is left."), compared)),
    count > 0 && row(button("restore", tr("Put them all back"), () => go({ removed: null }))),
    count > 0 && downloads("own", job, stem, [[tr("noun::Board"), "board.txt"]]),
  );
}

function optimum({ lower, upper, certified, optimal }, isFinal) {
  const [least, most, proved] = [lower, upper, certified].map((text) => grouped(BigInt(text)));
  const stones = Number(upper);
  const backing =
    isFinal &&
    certified !== lower &&
    tr("The lower bound rests on an exhaustive search. The proof shows {proved}.", { proved });
  if (optimal) {
    return headline(
      "good",
      trCounted("Remove {most} stone.", "Remove {most} stones.", stones, { most }),
      tr("That is optimal: no fewer will do."),
      backing,
    );
  }
  return headline(
    "open",
    trCounted(
      "The best so far removes {most} stone.",
      "The best so far removes {most} stones.",
      stones,
      { most },
    ),
    tr("The lower bound is {least}.", { least }),
    backing,
  );
}

function optimumCard(job, query, stem) {
  const time = timeOf(query);
  const start = () => go({ solve: 1, view: "best", at: null });
  const isProved = job?.status === "done" && job.answer.certified === job.answer.upper;
  return card(
    "optimum",
    tr("The fewest possible"),
    !isProved && timedSearch("solve", tr("Find the optimum"), job, start, time),
    progress(job, job?.answer?.optimal ? tr("Looking for a proof…") : tr("Searching…"), time),
    !job && hint(tr("Qipan finds the best board, and proves that no fewer stones will do.")),
    h("div", { role: "status" }, job?.answer && optimum(job.answer, !job.isBusy)),
    job?.answer &&
      downloads("optimum", job, stem, [
        ...(job.answer.isListed ? pictures() : []),
        [tr("noun::Board"), "board.txt"],
        ...(job.files.includes("proof.json") ? papers() : []),
      ]),
  );
}

const papers = () => [
  [tr("Write-up"), "paper.html", madeBy("stones.paper", { form: "html" })],
  ["LaTeX", "paper.tex", madeBy("stones.paper", { form: "tex" })],
];

const EXAMPLES = [
  [tr("6×7, five in a row"), tr("Can you do it with 8 stones?"), { shape: "6x7", k: 5 }],
  [
    tr("13×17, five in a row"),
    tr("The optimum, beside the lines that prove it"),
    { shape: "13x17", k: 5, solve: 1, view: "figure" },
  ],
  [
    tr("6×7×6, five in a row"),
    tr("Three dimensions, on a cube to turn"),
    { shape: "6x7x6", k: 5, solve: 1, view: "best" },
  ],
  [
    tr("A painted board"),
    tr("With two holes, and four stones that must stay"),
    { shape: "6x8", k: 4, empty: [10, 37], fixed: [19, 20, 27, 28] },
  ],
];

export function view(query) {
  const question = questionOf(query);
  const board = ask("board", "stones.board", { question, removed: items(query.removed) });
  const solving =
    !board.error && query.solve
      ? ask("solve", "stones.solve", { question, time: timeOf(query) })
      : null;
  const stem = `stones-${board.latest?.shape.join("x")}-k${question.k}`;
  const invalid = describedBy("shape-fault", board.error);
  return columns({
    question: [
      card(
        "question",
        tr("The board"),
        h(
          "div.row.fields",
          field(
            "shape",
            tr("Shape, as 6x7 or 6x7x6"),
            question.shape,
            (shape) => visit({ shape, k: question.k }),
            invalid,
          ),
          field("k", tr("In a row, k"), question.k, (k) => go({ k, ...UNSOLVED }), {
            type: "number",
            min: 2,
            ...invalid,
          }),
        ),
        fault("shape-fault", board.error),
        opener.view({
          label: tr("Or paste a board: o is a stone, . a hole, and # must stay"),
          placeholder: "oooooo\noo.o#o\noooooo",
        }),
      ),
      examples(opener, EXAMPLES),
    ],
    stage: board.error ? noBoard() : board.latest && stage(board, solving, query),
    answer: !board.error && [
      board.latest?.isPainted && ownCard(board, solving?.answer, stem),
      optimumCard(solving, query, stem),
      proofCard(solving, stem),
    ],
  });
}
