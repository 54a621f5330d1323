// Dragging a card to a register, or back to the hand.

import { byId, closest } from "./dom.js";

const DRAG_PIXELS = 12; // a finger that moves less has tapped

/** @param {(control: string, card: number) => void} dropped */
export function watchDrags(dropped) {
  /** @type {{card: HTMLElement, number: number, pointer: number, x: number, y: number, ghost?: HTMLElement} | null} */
  let drag = null;
  let hasJustDropped = false;

  /** @param {PointerEvent} event */
  const targetAt = (event) => closest(document.elementFromPoint(event.clientX, event.clientY), "[data-drop]");

  /** @param {HTMLElement | null} target */
  function highlight(target) {
    document.querySelector(".target")?.classList.remove("target");
    target?.classList.add("target");
  }

  function end() {
    drag?.ghost?.remove();
    drag = null;
    highlight(null);
  }

  document.addEventListener("pointerdown", (event) => {
    const card = closest(event.target, "[data-card]");
    end();
    hasJustDropped = false;
    if (card) drag = { card, number: Number(card.dataset.card), pointer: event.pointerId, x: event.clientX, y: event.clientY };
  });
  document.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.ghost && Math.hypot(dx, dy) < DRAG_PIXELS) return;
    drag.ghost ??= ghostOf(drag.card);
    drag.ghost.style.translate = `${dx}px ${dy}px`;
    highlight(targetAt(event));
  });
  document.addEventListener("pointerup", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    if (drag.ghost) {
      const control = targetAt(event)?.dataset.drop;
      // A finger that slips, but stays on its card, has tapped it.
      if (drag.card.contains(document.elementFromPoint(event.clientX, event.clientY))) drag.card.click();
      else if (control) dropped(control, drag.number);
      hasJustDropped = true;
    }
    end();
  });
  document.addEventListener("pointercancel", end);
  // Otherwise Chromium takes a quick drag for a fling, and swallows the next tap to stop it.
  document.addEventListener("touchmove", (event) => drag?.ghost && event.preventDefault(), { passive: false });
  // The browser may follow a drag with a click of its own.
  document.addEventListener(
    "click",
    (event) => {
      if (hasJustDropped && event.detail > 0) event.stopPropagation();
    },
    { capture: true },
  );
}

/** @param {HTMLElement} card */
function ghostOf(card) {
  const { x, y, width, height } = card.getBoundingClientRect();
  const ghost = document.createElement("div");
  ghost.className = "card ghost";
  ghost.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
  ghost.append(...[...card.children].map((child) => child.cloneNode(true)));
  return byId("screen").appendChild(ghost);
}
