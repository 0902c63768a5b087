// How a job looks: the button that starts and stops it, and its progress.

import { grouped, tr } from "../pages/words.js";
import { go } from "./address.js";
import { button, fault, hint, row, timeChoice } from "./controls.js";
import { h, redraw } from "./dom.js";
import { insisting } from "./jobs.js";

const SEARCH_SECONDS = [10, 60, 600, 3600];

export const timeOf = (query) => query.time ?? "10";

/** `job` is null until it has been started. */
export function startOrStop(id, label, job, start, { isMain = true, ...properties } = {}) {
  if (job?.isBusy) {
    const text = job.stopping ? tr("Stopping…") : tr("Stop");
    return button(id, text, () => job.stop(), { class: "stop", available: !job.stopping });
  }
  const begin = () => {
    if (job && job.status !== "done") job.restart();
    insisting(start);
  };
  return button(id, label, begin, { class: isMain ? "primary" : null, ...properties });
}

/** The controls of a search that has `time` seconds. Once those are spent, it can be given more. */
export function timedSearch(id, label, job, start, time, options) {
  const longer = SEARCH_SECONDS.find((seconds) => seconds > time);
  const searchLonger = () => insisting(() => go({ time: longer }));
  return row(
    job?.status === "done"
      ? button(id, tr("Search longer"), searchLonger, { available: Boolean(longer) })
      : startOrStop(id, label, job, start, options),
    timeChoice("time", tr("for up to"), SEARCH_SECONDS, time, (time) => go({ time })),
  );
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

/** For a job that starts unasked. A quick one shows nothing, so that the page keeps still. */
export function thinking(job, doing = tr("Qipan is thinking…"), id = "think") {
  if (!job || job.status === "done" || (job.isBusy && !job.id)) return null;
  return [!job.error && row(startOrStop(id, tr("Go on"), job, () => {})), progress(job, doing)];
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
