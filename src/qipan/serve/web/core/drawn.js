// A result as `qipan.draw` shows it: a figure, or one of its pages in a frame.

import { tr } from "../pages/words.js";
import { address, amend } from "./address.js";
import { h } from "./dom.js";
import { ask } from "./jobs.js";
import { progress } from "./work.js";

const waiting = (job) => h("div.placeholder", progress(job, tr("Drawing…")));

const fileOf = (job) => `/_/jobs/${job.id}/${job.files[0]}`;

/** One that `isOptional` is left out if there can be none. */
export function figure(uses, description, { isOptional = false } = {}) {
  const job = ask("figure", "draw.picture", { form: "svg" }, { uses });
  if (isOptional && job.error) return null;
  if (job.status !== "done") return waiting(job);
  const link = { href: fileOf(job), target: "_blank", title: tr("Open it at full size") };
  return h("a.figure", link, h("img", { id: "figure", src: fileOf(job), alt: description }));
}

/** Where the reader is in the page is kept in the address, as `at`. */
export class Frame {
  #element = null;
  #source = null;
  #message = null;
  #isReady = false;

  /** `onPick` hears of a tap on the page's board. */
  constructor(onPick = () => {}) {
    addEventListener("message", ({ source, data }) => {
      if (source !== this.#element?.contentWindow) return;
      if (data.qipan === "height") this.#resize(data.height);
      if (data.qipan === "state") amend({ at: data.state });
      if (data.qipan === "pick") onPick(data);
    });
  }

  /** `message` is for the page, and is sent whenever it changes. */
  view(uses, title, message = null) {
    const job = ask("page", "draw.picture", { form: "html" }, { uses });
    if (job.status !== "done") return waiting(job);
    if (this.#source !== job.id || !this.#element.isConnected) this.#load(job, title, message);
    if (JSON.stringify(message) !== JSON.stringify(this.#message)) {
      this.#message = message;
      if (this.#isReady) this.#send();
    }
    return this.#element;
  }

  // A new element, as a new address in the old one would add to the browser's history.
  #load(job, title, message) {
    const state = message ? "" : (address.query.at ?? "");
    this.#element = Object.assign(document.createElement("iframe"), { id: "page", title });
    this.#element.sandbox = "allow-scripts";
    this.#element.src = `${fileOf(job)}#${state}`;
    [this.#source, this.#isReady] = [job.id, false];
  }

  // A page first tells its height when its script has run.
  #resize(height) {
    this.#element.style.height = `${Math.ceil(height)}px`;
    if (!this.#isReady) this.#send();
    this.#isReady = true;
  }

  #send() {
    if (this.#message) this.#element.contentWindow.postMessage(this.#message, "*");
  }
}
