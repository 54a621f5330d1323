// The moving parts of belts, gears and pushers.

import { SQUARE } from "./camera.js";
import { h, picture } from "./dom.js";

export class Machines {
  /** @param {HTMLElement} layer @param {import("./camera.js").Camera} camera */
  constructor(layer, camera) {
    this.layer = layer;
    this.camera = camera;
    /** @type {{machine: Machine, part: HTMLElement | SVGElement}[]} */
    this.all = [];
    this.running = "";
  }

  /** @param {Machine[]} machines */
  show(machines) {
    this.all = machines.map((machine) => ({ machine, part: picture(machine.art, "part") }));
    this.layer.replaceChildren(
      ...this.all.map(({ machine: { x, y, turn }, part }) =>
        h("div", { class: "machine", style: `transform:translate(${x * SQUARE}px,${y * SQUARE}px) ${turn}` }, part),
      ),
    );
  }

  /** Moves those in view, in step with the robots on them. @param {Scene} scene */
  run({ cue, beat, beat_ms }) {
    const before = this.running;
    this.running = `${cue} ${beat}`;
    if (!cue || this.running === before) return;
    for (const { machine, part } of this.all) {
      if (!machine.cues.includes(cue) || !this.camera.shows([machine.x, machine.y], -1)) continue;
      part.animate({ transform: machine.motion }, { duration: beat_ms, easing: "ease-in-out" });
    }
  }
}
