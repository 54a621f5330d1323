// The page draws the views that the laptop sends, and sends gestures back. It knows nothing about the race.

import { barOf, blockOf, buttonOf, lineOf, podiumOf } from "./blocks.js";
import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { art, byId, classes, closest, fill, h, hue } from "./dom.js";
import { watchDrags } from "./drag.js";
import { watchKeys } from "./keys.js";
import { carriedTicket } from "./moving.js";

const TICKET_BYTES = 32;
const DOUBLE_TAP_MS = 350;
/** @type {Record<string, number[]>} */
const BUZZES = { turn: [120, 60, 120], waiting: [200], tick: [40], chat: [30] };
const wide = matchMedia("(min-width: 1100px) and (min-height: 560px)");

/** @type {View | undefined} */
let view;
let status = "connected";
let confirmedAt = -DOUBLE_TAP_MS;

/**
 * Reads what the browser keeps, after storing a new value if one is given.
 * @param {string} key @param {string} [value]
 */
function kept(key, value) {
  try {
    if (value) localStorage.setItem(key, value);
    return localStorage.getItem(key) ?? "";
  } catch {
    return value ?? ""; // Storage is switched off, so the value lasts until a reload.
  }
}

const newTicket = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(TICKET_BYTES))));
const ticket = kept("ticket", carriedTicket()) || kept("ticket", newTicket());
// Without storage, the address is all that outlasts a reload.
if (location.hash && kept("ticket") === ticket) history.replaceState(null, "", location.pathname);

const board = new Board(([x, y]) => view && connection.send({ type: "point", scope: view.scope, x, y }));
const connection = new Connection(
  () => ({
    type: "hello",
    ticket,
    languages: navigator.languages.slice(0, 8),
    name: kept("name"),
    wide: wide.matches,
    backup: view?.backup ?? "",
  }),
  show,
  showStatus,
);

/** @param {Partial<View>} news @param {boolean} isWhole */
function show(news, isWhole) {
  view = /** @type {View} */ ({ ...view, ...news });
  const { words } = view;
  if (news.language) document.documentElement.lang = news.language;
  if (news.name) kept("name", news.name);
  if (news.layout || "hue" in news) byId("screen").className = classes("screen", view.layout, hue(view.hue));
  if (news.bar) fill(byId("bar"), barOf(news.bar));
  if ("hero" in news || news.podium) fill(byId("hero"), [view.hero ? art(view.hero) : podiumOf(view.podium)]);
  if ("line" in news || news.words) fill(byId("line"), view.line ? lineOf(view.line, words.fit) : []);
  for (const part of /** @type {const} */ (["banner", "tray", "side"])) {
    if (news[part]) fill(byId(part), view[part].map(blockOf));
  }
  for (const part of /** @type {const} */ (["actions", "extras"])) {
    if (news[part]) fill(byId(part), view[part].map(buttonOf));
  }
  if ("floor" in news) board.showFloor(view.floor);
  if ("scene" in news) board.showScene(view.scene, words.board);
  if ("news" in news) byId("news").textContent = view.news;
  const buzz = news.alert && !isWhole && BUZZES[news.alert[1]];
  if (buzz && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(buzz);
}

/** @param {import("./connection.js").Status} reported */
function showStatus(reported) {
  const now = view?.is_over ? "connected" : reported;
  if (!view || now === status) return;
  status = now;
  const { words } = view;
  const [title, text, label] =
    now === "lost" ? [words.lost, words.lostText, words.retry] : [words.elsewhere, words.elsewhereText, words.playHere];
  const retry = h("button", { type: "button", class: "button main", "data-name": "reconnect" }, label);
  byId("screen").inert = now !== "connected";
  fill(byId("trouble"), now === "connected" ? [] : [art("icon-away"), h("h1", {}, title), h("p", {}, text), retry]);
}

/** Sends what has been typed, if it is new. A line of chat then leaves its field. @param {HTMLInputElement} input */
function write(input) {
  if (input.value === input.defaultValue) return;
  connection.send({ type: "write", control: input.name, text: input.value });
  if (input.closest(".chat")) input.value = "";
  else input.defaultValue = input.value;
}

document.addEventListener("click", (event) => {
  const button = closest(event.target, "[data-name]");
  if (!button || !view) return;
  const { name, press } = button.dataset;
  if (name === "fit") board.camera.toggleWhole();
  if (name === "reconnect") connection.connect();
  if (!press) return;
  // The second tap of a double tap must not press whatever takes the main button's place.
  if (button.classList.contains("main") && event.detail > 0) {
    if (event.timeStamp - confirmedAt < DOUBLE_TAP_MS) return;
    confirmedAt = event.timeStamp;
  }
  // On iOS, a tap on a button does not take the focus from a field.
  const typing = document.querySelector(".form:not(.chat) input");
  if (typing instanceof HTMLInputElement) write(typing);
  connection.send({ type: "press", scope: view.scope, control: press });
});
document.addEventListener("submit", (event) => {
  event.preventDefault();
  const input = closest(event.target, "form")?.querySelector("input");
  if (!input) return;
  write(input);
  if (input.closest(".chat")) return;
  input.blur();
  /** @type {HTMLElement | null} */ (document.querySelector("#actions .main"))?.click();
});
wide.addEventListener("change", () => connection.send({ type: "resize", wide: wide.matches }));
watchDrags((control, card) => view && connection.send({ type: "drop", scope: view.scope, control, card }));
watchKeys();

async function loadArt() {
  try {
    const text = await (await fetch("/art.svg")).text();
    byId("art").append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
  } catch {
    setTimeout(loadArt, 1000);
  }
}
loadArt();
