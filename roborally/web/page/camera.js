// Which part of the board is in view, and the fingers and wheel that change it.

export const SQUARE = 64; // pixels, before zooming
const SIZES = { least: 32, most: 52, closeUp: 66, whole: 80, zoomed: 120 };
const MARGIN = 0.8; // squares round whatever is kept in view
const TAP_PIXELS = 8;

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** A centre, in squares, and the size of a square in pixels. It follows the focus unless it is moved by hand. */
export class Camera {
  /**
   * @param {HTMLElement} frame
   * @param {(glides: boolean) => void} moved
   * @param {(square: Point) => void} tapped
   */
  constructor(frame, moved, tapped) {
    this.frame = frame;
    this.moved = moved;
    this.tapped = tapped;
    this.x = this.y = this.width = this.height = 0;
    this.size = SIZES.most;
    this.columns = this.rows = 1;
    /** @type {Point[]} */
    this.focus = [];
    this.isCloseUp = false;
    /** @type {"following" | "moved" | "whole"} */
    this.mode = "following";
    /** @type {Map<number, Point>} */
    this.fingers = new Map();
    this.travel = 0;
    new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
      this.reframe(false);
    }).observe(frame);
    frame.addEventListener("pointerdown", (event) => this.touch(event));
    frame.addEventListener("pointermove", (event) => this.drag(event));
    frame.addEventListener("pointerup", (event) => this.lift(event));
    frame.addEventListener("pointercancel", (event) => this.fingers.delete(event.pointerId));
    // Otherwise Chromium takes a quick drag for a fling, and swallows the next tap to stop it.
    frame.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    frame.addEventListener("wheel", (event) => this.roll(event), { passive: false });
  }

  get wholeSize() {
    return Math.min(this.width / (this.columns + 0.4), this.height / (this.rows + 0.4), SIZES.whole);
  }

  /** @param {number} columns @param {number} rows */
  setBoard(columns, rows) {
    if (columns === this.columns && rows === this.rows) return;
    Object.assign(this, { columns, rows, mode: "following" });
    this.reframe(false);
  }

  /** @param {Point[]} focus @param {boolean} isCloseUp */
  follow(focus, isCloseUp) {
    const isNewKind = isCloseUp !== this.isCloseUp || (this.focus.length === 0) !== (focus.length === 0);
    const hasChanged = String(focus) !== String(this.focus);
    Object.assign(this, { focus, isCloseUp });
    if (this.mode === "whole" || this.fingers.size > 0) return;
    if (isNewKind || (hasChanged && !this.framed().points.every((point) => this.shows(point, 0.5)))) {
      this.mode = "following";
      this.reframe(true);
    }
  }

  toggleWhole() {
    this.mode = this.mode === "whole" ? "following" : "whole";
    this.reframe(true);
  }

  /** @param {Point} point @param {number} margin */
  shows([x, y], margin) {
    const [across, down] = [this.width / this.size / 2, this.height / this.size / 2];
    return Math.abs(x - this.x) + margin <= across && Math.abs(y - this.y) + margin <= down;
  }

  /** As much of the focus as fits at the least size, with its middle and the size at which it fits. */
  framed() {
    for (let points = this.focus; points.length > 0; points = points.slice(0, -1)) {
      const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
      const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
      const size = Math.min(this.width / (right - left + 2 * MARGIN), this.height / (bottom - top + 2 * MARGIN));
      if (size >= SIZES.least * 0.75 || points.length === 1) {
        return { points, size, x: (left + right) / 2, y: (top + bottom) / 2 };
      }
    }
    return { points: [], size: this.wholeSize, x: 0, y: 0 };
  }

  /** @param {boolean} glides */
  reframe(glides) {
    if (!this.width || !this.height) return;
    if (this.mode === "whole" || this.focus.length === 0 || (this.mode === "following" && this.wholeSize >= SIZES.least)) {
      this.size = this.wholeSize;
    } else if (this.mode === "following") {
      const { size, x, y } = this.framed();
      // A low board shows smaller squares, so that there is something to see round the robot.
      const most = this.isCloseUp ? SIZES.closeUp : clamp(this.height / 6.5, SIZES.least, SIZES.most);
      Object.assign(this, { x, y, size: Math.floor(Math.min(size, most)) });
    }
    this.settle(glides);
  }

  /** Keeps the board in the frame. @param {boolean} glides */
  settle(glides) {
    /** @param {number} at @param {number} squares @param {number} pixels */
    const within = (at, squares, pixels) => {
      const half = pixels / this.size / 2 - 0.9;
      return pixels >= squares * this.size ? (squares - 1) / 2 : clamp(at, half, squares - 1 - half);
    };
    this.x = within(this.x, this.columns, this.width);
    this.y = within(this.y, this.rows, this.height);
    this.moved(glides);
  }

  /** The place on the board under a point of the window. @param {number} left @param {number} top @returns {Point} */
  placeAt(left, top) {
    const box = this.frame.getBoundingClientRect();
    return [this.x + (left - box.x - box.width / 2) / this.size, this.y + (top - box.y - box.height / 2) / this.size];
  }

  /** @param {number} factor @param {number} left @param {number} top */
  zoom(factor, left, top) {
    const [x, y] = this.placeAt(left, top);
    const size = clamp(this.size * factor, this.wholeSize, SIZES.zoomed);
    this.x = x - ((x - this.x) * this.size) / size;
    this.y = y - ((y - this.y) * this.size) / size;
    this.size = size;
  }

  /** @param {PointerEvent} event */
  touch(event) {
    this.travel = this.fingers.size > 0 ? TAP_PIXELS : 0;
    this.fingers.set(event.pointerId, [event.clientX, event.clientY]);
    this.frame.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  drag({ pointerId, clientX, clientY }) {
    const from = this.fingers.get(pointerId);
    if (!from) return;
    const other = [...this.fingers].find(([id]) => id !== pointerId)?.[1];
    this.fingers.set(pointerId, [clientX, clientY]);
    this.travel += Math.hypot(clientX - from[0], clientY - from[1]);
    if (this.travel < TAP_PIXELS) return;
    if (other) {
      const before = Math.hypot(from[0] - other[0], from[1] - other[1]) || 1;
      this.zoom(Math.hypot(clientX - other[0], clientY - other[1]) / before, ...other);
    } else {
      this.x -= (clientX - from[0]) / this.size;
      this.y -= (clientY - from[1]) / this.size;
    }
    this.mode = "moved";
    this.settle(false);
  }

  /** @param {PointerEvent} event */
  lift(event) {
    if (!this.fingers.delete(event.pointerId) || this.travel >= TAP_PIXELS) return;
    const [x, y] = this.placeAt(event.clientX, event.clientY).map(Math.round);
    if (x >= 0 && y >= 0 && x < this.columns && y < this.rows) this.tapped([x, y]);
  }

  /** @param {WheelEvent} event */
  roll(event) {
    event.preventDefault();
    this.zoom(Math.exp(-event.deltaY / 500), event.clientX, event.clientY);
    this.mode = "moved";
    this.settle(false);
  }
}
