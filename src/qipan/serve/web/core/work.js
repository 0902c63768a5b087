// How a job looks: the button that starts and stops it, its progress, and what it leaves to save.

import { grouped, tr } from "../pages/words.js";
import { button, fault, hint } from "./controls.js";
import { h, redraw } from "./dom.js";
import { save } from "./files.js";
import { answered } from "./jobs.js";

/** `job` is null until it has been started. */
export function startOrStop(id, label, job, start, { isMain = true, ...properties } = {}) {
  if (job?.isBusy) {
    const text = job.stopping ? tr("Stopping…") : tr("Stop");
    return button(id, text, () => job.stop(), { class: "stop", available: !job.stopping });
  }
  const begin = () => {
    if (job && job.status !== "done") job.restart();
    start();
  };
  return button(id, label, begin, { class: isMain ? "primary" : null, ...properties });
}

/** Nothing once it is done. Without a count of its own, the bar shows the `allowed` seconds. */
export function progress(job, doing, allowed = null) {
  if (!job || job.status === "done") return null;
  if (job.error) return fault(null, job.error);
  const { done, total } = job.view ?? {};
  if (job.status === "stopped") return h("p.stopped", { role: "status" }, stopped(job));
  const share = total
    ? done / total
    : allowed && job.seconds < allowed
      ? job.seconds / allowed
      : null;
  const isQueued = job.status === "waiting" && job.id;
  return h(
    "div.progress",
    h("progress", {
      key: share === null,
      max: 1,
      "aria-label": doing,
      ...(share !== null && { value: share }),
    }),
    hint(
      h("span", isQueued ? tr("Waiting for other work to end…") : doing),
      h("span", tr("{count} s", { count: grouped(Math.floor(job.seconds)) })),
    ),
  );
}

function stopped({ view, seconds }) {
  const values = { count: grouped(Math.round(seconds)) };
  if (!view?.total) return tr("Stopped after {count} s.", values);
  const share = Math.floor((100 * view.done) / view.total);
  return tr("Stopped after {count} s, with {share}% done.", { ...values, share });
}

/** Runs one action of the reader's at a time, and remembers why the last one failed. */
export class Errand {
  isBusy = false;
  error = null;

  async run(action) {
    Object.assign(this, { isBusy: true, error: null });
    redraw();
    try {
      await action();
    } catch (error) {
      this.error = error.message;
    }
    this.isBusy = false;
    redraw();
  }
}

const errands = new Map();

/**
 * Each is a label, and the name of one of the job's files or "picture.png", "picture.svg" or
 * "picture.html". Those that the job lacks are left out.
 */
export function downloads(id, job, stem, list) {
  if (!job || job.isBusy || job.error) return null;
  if (!errands.has(id)) errands.set(id, new Errand());
  const errand = errands.get(id);
  const fetchAndSave = async (name) => {
    const [kind, form] = name.split(".");
    const uses = { result: [job, "result"] };
    const source = kind === "picture" ? await answered("draw.picture", { form }, { uses }) : job;
    const own = ["picture", "game"].includes(kind) ? `.${form}` : `-${name}`;
    save(await source.file(name), `${stem.slice(0, 80)}${own}`);
  };
  const links = list
    .filter((each) => each && (each[1].startsWith("picture.") || job.files.includes(each[1])))
    .map(([label, name]) =>
      button(
        `${id}-${name.replaceAll(".", "-")}`,
        label,
        () => errand.run(() => fetchAndSave(name)),
        {
          available: !errand.isBusy,
        },
      ),
    );
  return (
    links.length > 0 && [
      h(
        "div.downloads",
        { role: "group", "aria-label": tr("Download") },
        h("span", tr("Download")),
        links,
      ),
      fault(null, errand.error),
    ]
  );
}

export const pictures = () => [
  [tr("Picture"), "picture.png"],
  ["SVG", "picture.svg"],
];
