// Draws the floor and the scene, and moves each sprite through its poses.

import { markOf } from "./blocks.js";
import { Camera, SQUARE } from "./camera.js";
import { art, byId, classes, fill, h, hue, imageSource, picture, playbackArt } from "./dom.js";
import { Machines } from "./machines.js";

const RIM = 8; // pixels of the floor's picture beyond the board
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{element: HTMLElement | SVGElement, look: string, motion: string, layer?: number, animation?: Animation}} ShownSprite */

/** @param {Pose} pose */
function styleOf([x, y, angle, size, opacity]) {
  return { transform: `translate(${x * SQUARE}px, ${y * SQUARE}px) rotate(${angle}deg) scale(${size})`, opacity };
}

/** Paths that a robot takes get a dark edge, under all of them. @param {Stroke[]} strokes */
function pathsOf(strokes) {
  /** @param {Stroke} stroke @param {string} [layer] */
  const pathOf = (stroke, layer) => h("path", { d: stroke.path, class: classes(stroke.look, hue(stroke.hue), layer) });
  const edged = strokes.filter(({ look }) => look === "driven" || look === "carried");
  return [...edged.map((each) => pathOf(each, "edge")), ...strokes.map((each) => pathOf(each))];
}

/** @param {Tag} tag */
function tagOf({ x, y, mark }) {
  const style = `left:${(x + 0.5) * SQUARE}px;top:${Math.max(0.4, y) * SQUARE}px`;
  return h("div", { class: "tag", style }, markOf(mark, "pill"));
}

/** The board, as the camera sees it. */
export class Board {
  /** @param {(square: Point) => void} tapped */
  constructor(tapped) {
    this.camera = new Camera(byId("board"), (glides) => this.place(glides), tapped);
    /** @type {Map<string, ShownSprite>} */
    this.sprites = new Map();
    /** @type {Map<string, string>} */
    this.drawn = new Map();
    this.machines = new Machines(byId("machines"), this.camera);
    /** @type {Tag | undefined} */
    this.goal = undefined;
  }

  /** @param {Floor | null} floor */
  showFloor(floor) {
    for (const [id, svg] of [["floor", floor?.svg], ["cover", floor?.cover]]) {
      const image = /** @type {HTMLImageElement} */ (byId(String(id)));
      image.hidden = !svg;
      if (!floor || !svg) continue;
      image.src = imageSource(svg);
      image.width = floor.columns * SQUARE + 2 * RIM;
      image.height = floor.rows * SQUARE + 2 * RIM;
    }
    this.machines.show(floor?.machines ?? []);
    if (floor) this.camera.setBoard(floor.columns, floor.rows);
  }

  /** @param {Scene | null} scene @param {string} title */
  showScene(scene, title) {
    const { sprites = [], strokes = [], tags = [], focus = [] } = scene ?? {};
    const meaning = `${title}. ${scene?.meaning ?? ""}`;
    if (this.isNew("meaning", meaning)) byId("world").setAttribute("aria-label", meaning);
    if (this.isNew("strokes", strokes)) fill(byId("strokes"), pathsOf(strokes));
    if (this.isNew("tags", tags)) fill(byId("tags"), tags.map(tagOf));
    for (const [key, { element }] of this.sprites) {
      if (sprites.some((sprite) => sprite.key === key)) continue;
      element.remove();
      this.sprites.delete(key);
    }
    sprites.forEach((sprite, layer) => {
      this.showSprite(sprite, layer, scene?.beat ?? 0, scene?.beat_ms ?? 0);
    });
    if (scene && !prefersStillness.matches) this.machines.run(scene);
    this.goal = scene?.goal;
    this.camera.follow(focus, scene?.is_close_up ?? false);
    if (this.isNew("goal", this.goal)) this.pointToGoal();
  }

  /** Whether that part of the scene differs from what was last drawn. @param {string} part @param {unknown} content */
  isNew(part, content) {
    const before = this.drawn.get(part);
    return this.drawn.set(part, JSON.stringify(content)).get(part) !== before;
  }

  /** @param {Sprite} sprite @param {number} layer @param {number} beat @param {number} duration */
  showSprite({ key, poses, ...looks }, layer, beat, duration) {
    /** @type {ShownSprite} */
    const shown = this.sprites.get(key) ?? { element: byId("sprites").appendChild(h("div", {})), look: "", motion: "" };
    this.sprites.set(key, shown);
    const { element } = shown;
    const last = poses[poses.length - 1];
    const look = JSON.stringify([looks, looks.text && last[2]]);
    const motion = `${poses} ${poses.length > 1 && beat}`;
    if (layer !== shown.layer) element.style.zIndex = String(layer);
    shown.layer = layer;
    if (look !== shown.look) {
      shown.look = look;
      element.setAttribute("class", classes("sprite", looks.look, hue(looks.hue)));
      fill(element, [
        looks.look === "robot" && picture("headlight", "headlight"),
        looks.art && playbackArt(looks.art, "art"),
        looks.text && h("b", { style: `rotate:${-last[2]}deg` }, looks.text),
        ...(looks.marks ?? []).map((mark) => markOf(mark)),
      ]);
    }
    if (motion === shown.motion) return;
    shown.motion = motion;
    shown.animation?.cancel();
    Object.assign(element.style, styleOf(last));
    if (poses.length === 1 || prefersStillness.matches) return;
    shown.animation = element.animate(poses.map(styleOf), { duration, easing: "ease-in-out" });
  }

  /** @param {boolean} glides */
  place(glides) {
    const { x, y, size, width, height } = this.camera;
    const world = byId("world");
    const [left, top] = [width / 2 - (x + 0.5) * size, height / 2 - (y + 0.5) * size].map(Math.round);
    world.classList.toggle("glides", glides);
    world.classList.toggle("magnified", size > SQUARE);
    world.style.transform = `translate(${left}px, ${top}px) scale(${size / SQUARE})`;
    byId("tags").style.setProperty("--unzoom", String(SQUARE / size));
    this.pointToGoal();
  }

  /** At the edge of the view, shows the way to a goal that lies beyond it. */
  pointToGoal() {
    const { goal, camera } = this;
    const pointer = byId("pointer");
    pointer.hidden = !goal || camera.shows([goal.x, goal.y], 0);
    if (!goal || pointer.hidden) return;
    const [dx, dy] = [(goal.x - camera.x) * camera.size, (goal.y - camera.y) * camera.size];
    const share = Math.min((camera.width / 2 - 38) / Math.abs(dx), (camera.height / 2 - 18) / Math.abs(dy));
    pointer.style.translate = `calc(${dx * share}px - 50%) calc(${dy * share}px - 50%)`;
    fill(pointer, [markOf(goal.mark), art("icon-arrow", "icon", `rotate:${Math.atan2(dy, dx)}rad`)]);
  }
}
