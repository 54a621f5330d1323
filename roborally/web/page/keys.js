// The window's keys, for a guest who has a keyboard.

import { closest } from "./dom.js";

/** For each key, the names of the buttons that it presses. The first that is on offer wins. */
const KEYS = {
  Enter: ["confirm", "keep-hand", "orders-done", "join", "ready", "start", "move-on", "play-on", "dismiss-option"],
  Escape: ["back", "orders-done", "keep-hand", "menu"],
  Backspace: ["take-back-card"],
  Delete: ["clear"],
  " ": ["redraw", "pause-playback"],
  ArrowUp: ["look:N", "face:N"],
  ArrowRight: ["look:E", "face:E", "choice:1"],
  ArrowDown: ["look:S", "face:S"],
  ArrowLeft: ["look:W", "face:W", "choice:-1"],
  ".": ["step"],
  ",": ["step-back"],
  "+": ["faster"],
  "=": ["faster"],
  "-": ["slower"],
  a: ["move:W", "for-good"],
  b: ["take-back"],
  c: ["option:crab_legs"],
  d: ["move:E", "option:dual_processor"],
  f: ["option:flywheel"],
  g: ["suggest"],
  h: ["sheet:settings"],
  i: ["sheet:ask"],
  j: ["agree"],
  k: ["dismiss-option", "dismiss"],
  l: ["leave-race"],
  m: ["give-time"],
  n: ["next-square", "option:recompile"],
  o: ["orders", "orders-done"],
  p: ["power", "stay-down"],
  q: ["play-on"],
  r: ["rewatch", "from-the-start"],
  s: ["move:S", "skip", "skip-tour", "stop"],
  t: ["sheet:log"],
  u: ["withdraw"],
  v: ["option:conditional_program"],
  w: ["move:N"],
  y: ["option:gyroscopic_stabilizer"],
};
const PLACES = "1234567890-";

/** @param {string} key @returns {string[]} */
function namesFor(key) {
  const place = key.length === 1 ? PLACES.indexOf(key) : -1;
  const names = /** @type {Record<string, string[]>} */ (KEYS)[key.length === 1 ? key.toLowerCase() : key] ?? [];
  return place >= 0 ? [`card:${place}`, `pick:${place}`, ...names] : names;
}

export function watchKeys() {
  // Enter and Space belong to a button only if it was reached with Tab, and not if it was merely clicked.
  let isTabbing = false;
  document.addEventListener("pointerdown", () => {
    isTabbing = false;
  });
  document.addEventListener("keydown", (event) => {
    isTabbing ||= event.key === "Tab";
    if (event.key === "Escape") closest(event.target, "input")?.blur();
    if (event.ctrlKey || event.metaKey || event.altKey || closest(event.target, "input")) return;
    if (isTabbing && ["Enter", " "].includes(event.key) && closest(event.target, "button")) return;
    const chat = document.querySelector(".chat input");
    if (event.key.toLowerCase() === "t" && chat instanceof HTMLElement) {
      event.preventDefault();
      chat.focus();
      return;
    }
    for (const name of namesFor(event.key)) {
      const button = document.querySelector(`[data-name="${name}"]`);
      if (!(button instanceof HTMLElement)) continue;
      event.preventDefault();
      if (!event.repeat) button.click();
      return;
    }
  });
}
