// Setting a position up. The address holds the side to move and the rows, as "red/....k..../…".

import { address, go, visit } from "../../core/address.js";
import { button, card, choice, fault, hint, row } from "../../core/controls.js";
import { h, redraw } from "../../core/dom.js";
import { pieceName } from "../../pages/squares.js";
import { tr } from "../../pages/words.js";

const START =
  "rnbakabnr/........./.c.....c./p.p.p.p.p/........./........./P.P.P.P.P/.C.....C./........./RNBAKABNR";
const DRAG_PIXELS = 6;

export class Setup {
  /** The letter of the piece that was tapped in the tray. */
  held = null;
  #board;
  #symbols = new WeakMap();

  constructor(board) {
    this.#board = board;
  }

  begin(turn) {
    this.#write({ turn });
  }

  /** `to` is null for a piece that leaves the board. */
  move(from, to) {
    const letter = this.#board.position.at(from);
    this.#change(
      to
        ? [
            [from, null],
            [to, letter],
          ]
        : [[from, null]],
    );
  }

  tap(square) {
    if (this.held && square) this.#change([[square, this.held]]);
    redraw();
  }

  removeSelected() {
    const { selected } = this.#board.position;
    if (selected) this.move(selected, null);
  }

  #change(changes) {
    this.held = null;
    this.#write({ rows: this.#board.edit(changes) });
  }

  #write({ turn = address.query.setup.split("/")[0], rows = this.#board.position.rows() }) {
    go({ setup: [turn, ...rows].join("/") });
  }

  tray(side) {
    const { position } = this.#board;
    if (!this.#symbols.has(position)) this.#symbols.set(position, {});
    const symbols = this.#symbols.get(position);
    const piece = (letter) => {
      symbols[letter] ??= position.symbol(letter);
      const hold = () => {
        this.held = this.held === letter ? null : letter;
        redraw();
      };
      return button(`tray-${side}-${letter.toLowerCase()}`, symbols[letter], hold, {
        "aria-label": pieceName(letter),
        "aria-pressed": this.held === letter,
        onpointerdown: (event) => this.#drag(event, letter),
      });
    };
    const letters = side === "red" ? "KABNRCP" : "kabnrcp";
    return h("div.tray", { key: side }, [...letters].map(piece));
  }

  #drag(start, letter) {
    if (start.button !== 0) return;
    const { position } = this.#board;
    const ghost = position.symbol(letter);
    ghost.classList.add("ghost");
    const dragging = new AbortController();
    const listen = (type, action) => addEventListener(type, action, { signal: dragging.signal });
    const end = () => {
      dragging.abort();
      ghost.remove();
    };
    listen("pointermove", ({ clientX, clientY }) => {
      if (Math.hypot(clientX - start.clientX, clientY - start.clientY) > DRAG_PIXELS)
        document.body.append(ghost);
      Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
    });
    listen("pointerup", (event) => {
      const square = ghost.isConnected && position.squareAt(event);
      if (square) this.#change([[square, letter]]);
      end();
    });
    listen("pointercancel", end);
  }

  card(job) {
    const { position } = this.#board;
    const { fen, fault: reason } = job.latest;
    const sides = [
      ["red", tr("Red to move")],
      ["black", tr("Black to move")],
    ];
    const bare = () =>
      this.#write({ rows: position.rows().map((each) => each.replace(/[^kK]/g, ".")) });
    const finish = async () => {
      const { answer } = await job.ended;
      if (answer?.fen) visit({ fen: answer.fen, flip: address.query.flip });
    };
    return card(
      "setup",
      tr("Set up a position"),
      hint(
        tr(
          "Drag pieces from the trays, or tap one and then a point. Drag a piece off the board to remove it.",
        ),
      ),
      choice("turn", tr("The side to move"), sides, job.latest.turn, (turn) =>
        this.#write({ turn }),
      ),
      row(
        button("bare", tr("Only the generals"), bare),
        position.files === 9 &&
          position.ranks === 10 &&
          button("initial", tr("All the pieces"), () => this.#write({ rows: START.split("/") })),
        button("remove", tr("Remove the chosen piece"), () => this.removeSelected(), {
          available: Boolean(position.selected),
        }),
      ),
      row(
        button("done", tr("Done"), finish, { class: "primary", available: Boolean(fen) }),
        button("cancel", tr("Cancel"), () => go({ setup: null })),
      ),
      fault("setup-fault", reason),
    );
  }
}
