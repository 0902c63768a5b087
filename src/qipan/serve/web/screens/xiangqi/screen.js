// Xiangqi: a position, a game or a book. The start is the address's `fen`, or record `n` of its
// `text` or stored `file`.

import { address, amend, items, visit } from "../../core/address.js";
import { button, card, columns, examples, fault, hint, noBoard } from "../../core/controls.js";
import { h, redraw } from "../../core/dom.js";
import { store, textUpload } from "../../core/files.js";
import { answered, ask } from "../../core/jobs.js";
import { Opener } from "../../core/opener.js";
import { proofCard } from "../../core/proof.js";
import { Errand, progress, timeOf } from "../../core/work.js";
import { illegality } from "../../pages/rules.js";
import { parseMove, squareName } from "../../pages/squares.js";
import { sentences, tr, trCounted } from "../../pages/words.js";
import { Board } from "./board.js";
import { bookCard, bookTimeOf, numberOf, pager } from "./book.js";
import { EXAMPLES } from "./examples.js";
import { rulingsCard } from "./legal.js";
import {
  movesCard,
  movesOf,
  navigation,
  play,
  plyOf,
  revealCurrent,
  seek,
  standing,
} from "./line.js";
import { playCard, reply } from "./play.js";
import { Setup } from "./setup.js";
import { verdictCard } from "./verdict.js";

const LONGEST_TEXT_IN_ADDRESS = 1000;

export const title = tr("screen::Xiangqi");
export const purpose = tr("Prove who wins a position, or check a whole book.");
export const opener = new Opener("xiangqi", open, { takesSeveral: true });

async function open(files, text) {
  const { answer } = await answered("xiangqi.read", {}, { files });
  if (answer.fen) visit({ fen: answer.fen });
  else if (text && text.length <= LONGEST_TEXT_IN_ADDRESS) visit({ text });
  else visit({ file: await store(files), name: files.length === 1 && files[0].name });
}

/** The job that describes the position on the board, and the start that it was asked about. */
let shown = null;
const [dragging, typing] = [new Errand(), new Errand()];
const isSettingUp = () => Boolean(address.query.setup);
const board = new Board({
  canPick(square) {
    if (isSettingUp()) return !setup.held;
    const { turn, termination } = shown.job.latest;
    const isOwn = /[A-Z]/.test(board.position.at(square)) === (turn === "red");
    return isOwn && !termination && (address.query.side ?? turn) === turn;
  },
  onPick: (square) => (isSettingUp() ? setup.tap(square) : redraw()),
  onMove: (from, to) => (isSettingUp() ? setup.move(from, to) : to && drop(from, to)),
});
const setup = new Setup(board);

const stepTo = (ply) => shown && !isSettingUp() && seek(shown.job.latest, ply);
export const keys = {
  ArrowLeft: () => stepTo(plyOf(address.query) - 1),
  ArrowRight: () => stepTo(plyOf(address.query) + 1),
  Home: () => stepTo(0),
  End: () => stepTo(Infinity),
  Delete: () => isSettingUp() && setup.removeSelected(),
};

/** A refusal names the rule, since a board with numbered files has no names for its points. */
function drop(from, to) {
  const reason = illegality(board.position, from, to);
  if (!reason) return attempt(from + to, dragging);
  dragging.error = sentences(tr("That move is illegal."), reason);
  redraw();
}

/** The library reads the move, and says why if it cannot be played. */
const attempt = (text, errand) =>
  errand.run(async () => {
    const { job, fen, uses } = shown;
    const { answer: here } = await job.ended;
    const moves = movesOf(here).slice(0, here.ply);
    const move = Object.hasOwn(here.legal, text)
      ? text
      : (await answered("xiangqi.move", { fen, moves, text }, { uses })).answer.move;
    play(here, move);
  });

function markTargets({ legal = {}, check }) {
  const { position } = board;
  const moves = Object.keys(legal).map((move) => parseMove(move).map(squareName));
  position.mark({
    check,
    targets: moves.filter(([from]) => from === position.selected).map(([, to]) => to),
  });
}

function heading({ title, tags }) {
  const players =
    (tags.Red || tags.Black) &&
    tr("{red} (Red) against {black} (Black)", { red: tags.Red ?? "?", black: tags.Black ?? "?" });
  const details = [players, tags.Date, tags.Site, tags.Result].filter(Boolean).join(" · ");
  return h(
    "div.said",
    title && h("h2", { id: "record-title", title }, title),
    details && hint(details),
  );
}

const flipButton = ({ flip }) =>
  button("flip", "⇅", () => amend({ flip: !flip && 1 }), {
    title: tr("Turn the board"),
    "aria-label": tr("Turn the board"),
  });

const nothing = (job) => ({
  stage: job.error ? noBoard() : h("div.placeholder", progress(job, tr("Reading…"))),
  answer: [],
});

function settingUp({ job }, query) {
  const [above, below] = query.flip ? ["red", "black"] : ["black", "red"];
  return {
    stage: [setup.tray(above), board.element, setup.tray(below)],
    answer: setup.card(job),
  };
}

function studying({ job, fen, uses }, query, titles, judgingBook) {
  const here = job.latest;
  const stem = here.title ?? "xiangqi";
  const question = {
    fen,
    moves: items(query.moves).slice(0, Number(query.judged)),
    time: timeOf(query),
  };
  const judging = query.judged ? ask("judge", "rulings.judge", question, { uses }) : null;
  const fromBook = judgingBook?.latest?.rows[numberOf(query) - 1];
  const replying = reply(job, judging, query);
  return {
    stage: [
      h(
        "div.bar",
        titles.length > 1 && pager(titles, judgingBook, query),
        heading(here),
        button("set-up", tr("Set up"), () => setup.begin(here.turn)),
        flipButton(query),
      ),
      board.element,
      h(
        "div.bar",
        navigation(here),
        h(
          "div.said",
          fault("move-fault", dragging.error) ??
            h("p", { id: "status", role: "status" }, standing(here)),
        ),
      ),
    ],
    answer: [
      query.side
        ? playCard(here, replying, judging, query)
        : verdictCard(here, judging, fromBook, query, stem),
      movesCard({ job, fen, uses }, stem, typing, attempt),
      rulingsCard(here, query),
      proofCard(judging, stem),
    ],
  };
}

function warnings({ warnings, warningCount }) {
  const summary = trCounted(
    "{count:,} thing could not be read as it stands",
    "{count:,} things could not be read as they stand",
    warningCount,
  );
  return (
    warningCount > 0 &&
    h(
      "details.warnings",
      { id: "warnings", open: warningCount <= 2 },
      h("summary", summary),
      h(
        "ul",
        warnings.map((each) => h("li", each)),
      ),
    )
  );
}

function position(reading, query) {
  const start = {
    fen: query.fen ?? "",
    uses: reading ? { game: [reading, String(numberOf(query))] } : {},
  };
  const question = {
    fen: start.fen,
    moves: items(query.moves),
    ply: query.ply ?? null,
    flipped: Boolean(query.flip),
    goes_on: !query.side,
    setup: query.setup ?? null,
  };
  const job = ask("position", "xiangqi.position", question, { uses: start.uses });
  if (job !== shown?.job) dragging.error = typing.error = null;
  return { job, ...start };
}

export function view(query) {
  const files = query.file ?? (query.text && [textUpload(query.text)]);
  const reading = files ? ask("read", "xiangqi.read", {}, { files }) : null;
  const isRead = !reading || reading.status === "done";
  const titles = reading?.answer?.titles ?? [];
  if (isRead && query.n && !Object.hasOwn(titles, query.n - 1)) amend({ n: null });
  const isBook = isRead && titles.length > 1;
  const judgingBook =
    isBook && query.book
      ? ask(
          "book",
          "rulings.book",
          { time: bookTimeOf(query) },
          { uses: { book: [reading, "book"] } },
        )
      : null;
  const asked = isRead ? position(reading, query) : null;
  const here = asked?.job.error ? null : asked?.job.latest;
  shown = here ? asked : null;
  if (here) {
    board.show(here);
    markTargets(here);
  }
  const error = reading?.error ?? asked?.job.error;
  const show = here?.legal ? studying : settingUp;
  const middle = here ? show(shown, query, titles, judgingBook) : nothing(asked?.job ?? reading);
  const label = tr("Paste a FEN or a game");
  return columns({
    ...middle,
    question: [
      isBook && bookCard(reading, judgingBook, query),
      card(
        "input",
        tr("Position, game or book"),
        opener.view({
          label,
          placeholder: "1. 炮二平五 马8进7",
          shown: here?.fen ?? query.fen,
          error,
        }),
        reading?.answer && warnings(reading.answer),
        hint(tr("Or drop files or a folder anywhere: PGN, XQF, CBR, CBL, DhtmlXQ or plain text.")),
      ),
      examples(opener, EXAMPLES),
    ],
  });
}

export function drawn() {
  for (const id of ["moves", "records"]) revealCurrent(document.getElementById(id));
}
