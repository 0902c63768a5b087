// G3: a game of formulas, compiled to a Xiangqi position on which to play it.

import { address, go, items, visit } from "../core/address.js";
import {
  button,
  card,
  choice,
  columns,
  examples,
  facts,
  fault,
  headline,
  hint,
  noBoard,
  row,
  sideName,
} from "../core/controls.js";
import { h, redraw } from "../core/dom.js";
import { downloads, picture, pictures } from "../core/downloads.js";
import { Frame } from "../core/drawn.js";
import { answered, ask, insisting, Job } from "../core/jobs.js";
import { Opener } from "../core/opener.js";
import { Errand, progress, startOrStop, thinking } from "../core/work.js";
import { parseMove, squareName } from "../pages/squares.js";
import { grouped, listed, tr, trCounted } from "../pages/words.js";

export const title = "G3";
export const purpose = tr(
  "Compile a game of formulas into a Xiangqi position with the same winner.",
);
export const opener = new Opener("g3", async (files) => {
  const { answer } = await answered("g3.read", {}, { files });
  visit({ text: answer.text });
});

const FIGURE_7 = `red = ["x1", "x2"]
black = ["y"]
red_loses = "(x1 & ~x2 & ~y) | (~x1 & x2)"
black_loses = "(x1 & y) | ~y"
`;
const SHORT = `red = ["x"]
black = ["y"]
red_loses = "x & y"
black_loses = "~x"
`;
const EXAMPLES = [
  [tr("The paper's example"), tr("Figure 7 of Gao and Xu, which Black wins"), { text: FIGURE_7 }],
  [tr("Win it yourself"), tr("One variable each. You play Red"), { text: SHORT, side: "red" }],
  [
    tr("A quantified formula"),
    tr("In QDIMACS: every x1 has an x2 that differs"),
    { text: "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0\n" },
  ],
];

const watched = new Frame();
const played = new Frame(({ square }) => pick(square));
const acting = new Errand();
/** The compiled board, and the game on it as it stands. */
let current = {};
let selected = null;
/** The job that tries the reader's latest act. */
let trying = null;

const playOptions = () => ({
  uses: { result: [current.compiling, "result"], game: [current.compiling, "game"] },
});

/** An act enters the address only once the library has taken it. */
function act(text) {
  if (acting.isBusy || current.playing.isBusy) return;
  selected = null;
  acting.run(async () => {
    const { side, acts } = address.query;
    const question = { side, acts: [...items(acts), text] };
    insisting(() => {
      trying = new Job("g3.play", question, playOptions());
    });
    const { status, error } = await trying.ended;
    if (error) throw new Error(error);
    if (status === "done" && address.query.side === side && address.query.acts === acts)
      go(question);
  });
}

const legalMoves = () =>
  (current.playing?.answer?.legal ?? []).map((move) => parseMove(move).map(squareName));

function pick(square) {
  if (legalMoves().some(([from, to]) => from === selected && to === square))
    return act(selected + square);
  selected = legalMoves().some(([from]) => from === square) ? square : null;
  redraw();
}

function told({ first, notes }) {
  const mover = (ply) => sideName((ply % 2 === 0) === (first === "red") ? "red" : "black");
  return notes.map(
    (note, ply) => note && tr("story::{side} {deed}.", { side: mover(ply), deed: note }),
  );
}

function stage({ compiling, playing }) {
  if (compiling.isBusy) return h("div.placeholder", hint(tr("Compiling…")));
  if (compiling.status !== "done") return noBoard();
  const game = playing?.latest;
  if (!playing) return watched.view({ result: [compiling, "result"] }, tr("The board"));
  const marks = legalMoves().flatMap(([from, to]) =>
    selected ? (from === selected ? [from, to] : []) : [from],
  );
  const message = {
    qipan: "game",
    moves: game?.moves ?? [],
    comments: ["", ...(game ? told(game) : [])],
    clocks: [[null, null], ...(game?.clocks ?? [])],
    marks,
  };
  return played.view({ result: [compiling, "unplayed"] }, tr("The board"), message);
}

function winner({ winner, plies, move }) {
  const best = move && tr("The best first move flips {name}.", { name: move });
  if (winner === "draw") return headline("plain", tr("ruling::Draw"), best);
  const length = trCounted(
    "The game of formulas takes {count} ply.",
    "The game of formulas takes {count} plies.",
    plies,
  );
  return headline(winner, winner === "red" ? tr("Red wins") : tr("Black wins"), length, best);
}

function boardCard(compiling, text) {
  const board = compiling.status === "done" && compiling.answer;
  const solving = board?.isPlayable ? ask("solve", "g3.solve", { text }) : null;
  const busy = solving ?? compiling;
  return card(
    "reduction",
    tr("The Xiangqi position"),
    h("div", { role: "status" }, solving?.status === "done" && winner(solving.answer)),
    board && [
      facts([
        [tr("noun::Board"), `${board.size}×${board.size}`, "size"],
        [tr("Gadgets"), grouped(board.gadgets)],
        [tr("Moves in a race"), grouped(board.race)],
      ]),
      board.warnings.map((warning) => fault(null, warning)),
      !board.isPlayable && hint(tr("It has too many variables to solve or to play.")),
    ],
    busy.status !== "done" &&
      !busy.error &&
      row(startOrStop("compile", tr("Go on"), busy, () => {})),
    progress(busy, solving ? tr("Solving…") : tr("Compiling…")),
    board &&
      downloads("reduction", compiling, "g3", [
        ["FEN", "board.fen"],
        ...pictures(),
        picture(tr("Page"), "html"),
      ]),
  );
}

function variables(game, side, owner) {
  const chip = (name) => {
    const label = `${name} = ${Number(game.values[name])}`;
    if (owner !== side) return h("span.chip", label);
    return button(`flip-${name}`, label, () => act(`~${name}`), { available: Boolean(game.legal) });
  };
  const holds = (clause) => clause.every(([name, value]) => game.values[name] === value);
  const written = (clause, index) => [
    index > 0 && " ∨ ",
    h(
      holds(clause) ? "mark" : "span",
      `(${clause.map(([name, value]) => (value ? name : `¬${name}`)).join(" ∧ ")})`,
    ),
  ];
  const formula = game.formulas[owner];
  const [tone, state] = formula.some(holds)
    ? ["bad", tr("its losing formula is true")]
    : ["plain", tr("its losing formula is false")];
  return h(
    "div.stack",
    h("p", h("b", sideName(owner)), h("span.badge", { class: tone }, state)),
    row(game.owned[owner].map(chip)),
    h("p.formula", formula.map(written)),
  );
}

function playCard(job, { side, acts }) {
  const game = job?.latest;
  const sides = [
    ["", tr("Watch")],
    ["red", tr("Play as Red")],
    ["black", tr("Play as Black")],
  ];
  const can = { available: Boolean(game?.legal) };
  const story = game ? told(game).filter(Boolean) : [];
  const ending =
    game && !game.legal && tr("Checkmate after {count:,} plies.", { count: game.moves.length });
  return card(
    "play",
    tr("Play on the board"),
    choice("side", tr("Who plays"), sides, side ?? "", (side) =>
      go({ side, acts: null, at: null }),
    ),
    !job &&
      hint(
        tr(
          "Each side flips one of its variables in turn, by moving an elephant. Leave your own formula true, and the other side attacks and mates.",
        ),
      ),
    game && [
      h(
        "div",
        { role: "status" },
        ending &&
          headline(
            game.winner === side ? "good" : "bad",
            game.winner === side ? tr("You have won.") : tr("Qipan has won."),
            ending,
          ),
      ),
      ["red", "black"].map((owner) => variables(game, side, owner)),
      row(
        button("attack", tr("verb::Attack"), () => act("/attack"), can),
        button("defend", tr("verb::Defend"), () => act("/defend"), can),
        button("take-back", tr("Take back"), () => go({ acts: items(acts).slice(0, -1) }), {
          available: Boolean(acts),
        }),
      ),
      game.legal &&
        h(
          "select",
          {
            id: "any-move",
            key: game.moves.length,
            "aria-label": tr("Any legal move…"),
            onchange: ({ target }) => act(target.value),
          },
          h("option", { value: "" }, tr("Any legal move…")),
          game.legal.map((move) => h("option", move)),
        ),
      fault("act-fault", acting.error),
      story.length > 0 &&
        h(
          "ol.story",
          { id: "story", reversed: true, "aria-live": "polite" },
          story
            .slice(-6)
            .reverse()
            .map((line) => h("li", line)),
        ),
      !ending &&
        hint(
          tr(
            "Tap a variable to flip it, or move a ringed piece on the board. Attack when the other side's formula is true.",
          ),
        ),
      !ending &&
        game.added.length > 0 &&
        hint(
          tr(
            "The compiler adds {names}, so that nobody is attacked before moving. After the first move, each side must set its own, and then leave it.",
            { names: listed(game.added) },
          ),
        ),
      downloads("play", job, "g3", [["PGN", "game.pgn"]]),
    ],
    thinking(acting.isBusy ? trying : job),
  );
}

export function view(query) {
  const { text = FIGURE_7, side, acts } = query;
  current = { compiling: ask("compile", "g3.compile", { text }) };
  const isPlayable = current.compiling.status === "done" && current.compiling.answer.isPlayable;
  if (isPlayable && side)
    current.playing = ask("play", "g3.play", { side, acts: items(acts) }, playOptions());
  const label = tr("A game of G3, or a formula in DIMACS or QDIMACS");
  return columns({
    question: [
      card(
        "formula",
        tr("The formula"),
        opener.view({
          label,
          action: tr("Compile"),
          shown: text,
          lines: 8,
          error: current.compiling.error,
        }),
        hint(
          tr(
            "In a game, & is and, | is or, and ~ is not. A side loses when its formula is true after its own move.",
          ),
        ),
      ),
      examples(opener, EXAMPLES),
    ],
    stage: stage(current),
    answer: [
      !current.compiling.error && boardCard(current.compiling, text),
      isPlayable && playCard(current.playing, query),
    ],
  });
}
