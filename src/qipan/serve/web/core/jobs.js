// Questions to the server. A screen asks for what it shows each time that it is drawn, and a job
// that it no longer asks for is abandoned.

import { tr } from "../pages/words.js";
import { redraw } from "./dom.js";
import { stored } from "./files.js";

const RETRY_MILLISECONDS = 1500;
const GONE = 410;
const TOO_LARGE = 413;

export const language = document.documentElement.lang;
export const connection = { isLost: false };

let isInsisting = false;

/** Does `action`. Any job that it leads to starts afresh if it was stopped when last asked. */
export function insisting(action) {
  isInsisting = true;
  action();
  redraw();
}

async function request(path, query = [], options = {}) {
  const url = `/_/${path}?${new URLSearchParams([["lang", language], ...query])}`;
  for (;;) {
    const response = await fetch(url, options).catch(() => null);
    if (connection.isLost !== !response) {
      connection.isLost = !response;
      redraw();
    }
    if (response) return response;
    await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
  }
}

/**
 * `uses` maps an argument to the job and the part that fill it. `files` is a list of uploads, or
 * the key of a stored one.
 */
export class Job {
  status = "waiting";
  view = null;
  files = [];
  seconds = 0;
  /** The answer to the question before this one, to show until this one has its own. */
  earlier = null;
  #asked;
  #isDropped = false;
  #mustStop = false;

  constructor(task, question, { uses = {}, files = null } = {}) {
    this.#asked = { task, question, uses: Object.entries(uses), files };
    this.restart(isInsisting);
  }

  get isBusy() {
    return this.status === "waiting" || this.status === "working";
  }

  get error() {
    return this.view?.error;
  }

  /** What it has to show, whether or not that is final. */
  get answer() {
    return this.error ? null : this.view;
  }

  get latest() {
    return this.answer ?? this.earlier;
  }

  restart(again = true) {
    Object.assign(this, { status: "waiting", stopping: false, seconds: 0, view: this.answer });
    this.#mustStop = false;
    this.ended = this.#follow(again)
      .catch((error) => Object.assign(this, { status: "failed", view: { error: error.message } }))
      .finally(redraw);
    redraw();
    return this.ended;
  }

  stop() {
    this.#mustStop = this.stopping = true;
    if (this.id) this.#tellToStop();
    redraw();
  }

  drop() {
    this.#isDropped = true;
    if (this.id && this.isBusy) this.#tellToStop();
  }

  /** One of its files, for which it works again if the server no longer has it. */
  async file(name) {
    let response = await request(`jobs/${this.id}/${name}`);
    if (response.status === GONE) {
      await this.restart(false);
      response = await request(`jobs/${this.id}/${name}`);
    }
    return (await accepted(response)).blob();
  }

  #tellToStop() {
    request(`jobs/${this.id}/stop`, this.#isDropped ? [["abandoned", 1]] : [], { method: "POST" });
  }

  async #follow(again) {
    let response = await this.#ask(again);
    if (response.status === GONE) {
      await Promise.all(this.#asked.uses.map(([, [job]]) => job.restart(false)));
      response = await this.#ask(again);
    }
    for (;;) {
      const state = await (await accepted(response)).json();
      const isOver = !["waiting", "working"].includes(state.status);
      if (isOver && state.abandoned && !this.#isDropped) return this.#follow(false);
      Object.assign(this, state, { stopping: !isOver && this.#mustStop });
      if (!isOver && !state.stopping && (this.#mustStop || this.#isDropped)) this.#tellToStop();
      if (isOver || this.#isDropped) return this;
      redraw();
      response = await request(`jobs/${this.id}`, [["seen", state.version]]);
      if (response.status === GONE) return this.#follow(false);
    }
  }

  async #ask(again) {
    const { task, question, uses, files } = this.#asked;
    const query = uses.map(([name, [job, part]]) => ["use", `${name}:${job.id}:${part}`]);
    const uploads = typeof files === "string" ? await stored(files) : files;
    const body = JSON.stringify({ ...question, ...(uploads && { files: uploads }) });
    return request(`ask/${task}`, again ? [...query, ["again", 1]] : query, {
      method: "POST",
      body,
    });
  }
}

async function accepted(response) {
  if (response.ok) return response;
  if (response.status === TOO_LARGE) throw new Error(tr("This is too large for the workbench."));
  throw new Error(
    tr("The server refused this, with status {status}.", { status: response.status }),
  );
}

/** A job outside any screen's description. Throws the library's message if it is refused. */
export async function answered(task, question, options) {
  const job = await new Job(task, question, options).ended;
  if (job.error) throw new Error(job.error);
  return job;
}

const jobsByScreen = new Map();
let kept = new Map();
let wanted = new Map();

/** The screen's job called `name`, which begins again whenever its question changes. */
export function ask(name, task, question, options = {}) {
  const uses = Object.values(options.uses ?? {}).map(([job, part]) => [job.id, part]);
  const key = JSON.stringify([task, question, uses, options.files]);
  let entry = wanted.get(name) ?? kept.get(name);
  if (entry?.key !== key) {
    const earlier = entry?.job.latest ?? null;
    entry = { key, job: Object.assign(new Job(task, question, options), { earlier }) };
  }
  wanted.set(name, entry);
  return entry.job;
}

/** Calls `describe`. The jobs of the other screens go on meanwhile. */
export function asking(screen, describe) {
  [kept, wanted] = [jobsByScreen.get(screen) ?? new Map(), new Map()];
  const description = describe();
  for (const [name, entry] of kept) if (wanted.get(name) !== entry) entry.job.drop();
  jobsByScreen.set(screen, wanted);
  isInsisting = false;
  return description;
}

export const isAtWork = (screen) =>
  [...(jobsByScreen.get(screen)?.values() ?? [])].some(({ job }) => job.isBusy);
