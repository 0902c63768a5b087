// The playback controls: play, step, seek and speed, by button, slider and key.

import { byId, clamp, onKeys, setAvailable } from "./common.js";
import { grouped, tr } from "./words.js";

const SPEEDS = [1, 2, 4, 8, 16, 32, 64, 250, 1000, 4000];
const LONGEST_FRAME_SECONDS = 0.25;

/** A position from 0 to `length`, which may change. `show` is called with each new position. */
export class Player {
  position = 0;
  #frame = null;

  constructor(length, speed, show) {
    this.length = length;
    this.show = show;
    byId("position").addEventListener("input", (event) => this.seek(event.target.valueAsNumber));
    byId("speed").max = SPEEDS.length - 1;
    byId("speed").value = SPEEDS.indexOf(speed);
    byId("speed").addEventListener("input", () => this.#changeSpeed(0));
    this.#changeSpeed(0);

    const keys = { "[": () => this.#changeSpeed(-1), "]": () => this.#changeSpeed(1) };
    for (const [id, key, action] of [
      ["first", "Home", () => this.seek(0)],
      ["back", "ArrowLeft", () => this.seek(this.position - 1)],
      ["play", " ", () => (this.playing ? this.#pause() : this.#play())],
      ["step", "ArrowRight", () => this.seek(this.position + 1)],
      ["last", "End", () => this.seek(this.length)],
    ]) {
      byId(id).addEventListener("click", action);
      keys[key] = action;
    }
    onKeys(keys, document, () => this.length > 0);
  }

  get playing() {
    return this.#frame !== null;
  }

  /** Steps a second. */
  get speed() {
    return SPEEDS[byId("speed").valueAsNumber];
  }

  seek(position) {
    this.#pause();
    this.#moveTo(position);
  }

  #moveTo(position) {
    this.position = clamp(position, 0, this.length);
    Object.assign(byId("position"), { max: this.length, value: this.position });
    byId("position-text").textContent = `${grouped(this.position)}/${grouped(this.length)}`;
    for (const id of ["first", "back"]) setAvailable(id, this.position > 0);
    for (const id of ["step", "last"]) setAvailable(id, this.position < this.length);
    this.show(this.position);
  }

  #changeSpeed(notches) {
    byId("speed").valueAsNumber += notches;
    byId("speed-text").textContent = tr("{steps:,} a second", { steps: this.speed });
  }

  #play() {
    if (this.position === this.length) this.#moveTo(0);
    let owed = 1;
    let then = null;
    const tick = (now) => {
      owed += Math.min((now - (then ?? now)) / 1000, LONGEST_FRAME_SECONDS) * this.speed;
      then = now;
      this.#frame = requestAnimationFrame(tick);
      if (owed >= 1) this.#moveTo(this.position + Math.floor(owed));
      owed %= 1;
      if (this.position === this.length) this.#pause();
    };
    this.#frame = requestAnimationFrame(tick);
    this.#announce();
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#announce();
  }

  #announce() {
    byId("play").textContent = this.playing ? tr("playback::Pause") : tr("playback::Play");
    // A screen reader could not keep up with the steps as they play.
    byId("status").setAttribute("aria-live", this.playing ? "off" : "polite");
  }
}
