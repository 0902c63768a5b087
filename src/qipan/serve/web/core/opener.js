// Where a screen's input comes in: typed, pasted, chosen or dropped.

import { tr } from "../pages/words.js";
import { button, describedBy, fault, revealStage, row } from "./controls.js";
import { h, redraw } from "./dom.js";
import { textUpload, uploadsOf } from "./files.js";
import { Errand } from "./work.js";

/** `open(uploads, text)` asks the new question, or throws the reason why it cannot. */
export class Opener extends Errand {
  #key;
  #open;
  #takesSeveral;

  constructor(screen, open, { takesSeveral = false } = {}) {
    super();
    this.screen = screen;
    this.#key = `draft ${screen}`;
    this.#open = open;
    this.#takesSeveral = takesSeveral;
  }

  /** What was typed and not yet opened. It outlasts a reload. */
  get draft() {
    return sessionStorage.getItem(this.#key);
  }

  set draft(text) {
    if (text === null) sessionStorage.removeItem(this.#key);
    else sessionStorage.setItem(this.#key, text.slice(0, 500_000));
    redraw();
  }

  openText(text) {
    return this.run(async () => {
      if (!text.trim()) throw new Error(tr("Type or paste something first."));
      await this.#open([textUpload(text)], text);
      this.#opened();
    });
  }

  openFiles(files) {
    return this.run(async () => {
      const uploads = await uploadsOf(await files);
      if (uploads.length > 1 && !this.#takesSeveral)
        throw new Error(tr("Open one file at a time."));
      await this.#open(uploads, null);
      this.#opened();
    });
  }

  #opened() {
    this.draft = null;
    if (!this.error) revealStage();
  }

  /** `shown` is the text while nothing else has been typed. `error` is a fault found later. */
  view({ label, placeholder, action, shown = "", lines = 3, error = null }) {
    const message = this.error ?? error;
    const submit = () => this.openText(document.getElementById("source").value);
    const onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit();
    };
    const oninput = ({ target }) => {
      this.error = null;
      this.draft = target.value;
    };
    return [
      h(
        "label.field",
        h("span", label),
        h("textarea", {
          ...{ id: "source", rows: lines, placeholder, spellcheck: "false", onkeydown, oninput },
          ...describedBy("source-fault", message),
          value: this.draft ?? shown,
        }),
      ),
      fault("source-fault", message),
      row(
        button("open", this.isBusy ? tr("Reading…") : (action ?? tr("verb::Open")), submit, {
          class: action || this.draft ? "primary" : null,
        }),
        this.chooser("file", tr("File…"), { multiple: this.#takesSeveral }),
        this.#takesSeveral && this.chooser("folder", tr("Folder…"), { webkitdirectory: true }),
      ),
    ];
  }

  chooser(id, label, properties = {}, look = null) {
    const onchange = ({ target }) => {
      this.openFiles([...target.files]);
      target.value = "";
    };
    return [
      button(`choose-${id}`, label, () => document.getElementById(id).click(), { class: look }),
      h("input", { id, type: "file", hidden: true, onchange, ...properties }),
    ];
  }
}
