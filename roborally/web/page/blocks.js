// Turns the blocks of a view into elements.

import { art, classes, h, hue, imageSource, isRobot, playbackArt } from "./dom.js";

/** @param {Button | undefined} button */
function pressable(button) {
  return {
    type: "button",
    "data-name": button?.name,
    "data-press": button?.control,
    // A disabled button would lose the focus, so it only says that it is.
    "aria-disabled": button?.control ? null : true,
  };
}

/** @param {Button} button */
export function buttonOf(button) {
  const { look = "plain", label, icon, on, detail } = button;
  const state = look === "switch" ? { role: "switch", "aria-checked": on } : { "aria-pressed": on };
  return h(
    "button",
    { ...pressable(button), ...state, class: `button ${look}`, hidden: look === "key" ? "" : null },
    icon && art(icon),
    h("span", { class: look === "icon" ? "unseen" : null }, label, detail && h("small", {}, detail)),
  );
}

/** @param {Mark} mark @param {string} [look] */
export function markOf({ icon, text, hue: name, meaning }, look = "mark") {
  return h(
    "span",
    { class: classes(look, hue(name)), title: meaning },
    icon && art(icon),
    meaning && h("span", { class: "unseen" }, `${meaning} `),
    text && h("span", {}, text),
  );
}

/** @param {Bar} bar */
export function barOf({ title, text, icon, menu, marks = [], clock }) {
  const words = h("span", { class: "words" }, h("b", {}, title), h("small", {}, text));
  if (!menu) return [h("h1", {}, art("logo", "logo"), h("span", { class: "unseen" }, "RoboRally")), words];
  const who = h(
    "button",
    { ...pressable(menu), class: "who" },
    icon && art(icon, "portrait"),
    menu.detail ? h("span", { class: "corner unread" }, menu.detail) : art("icon-menu", "corner"),
    words,
    h("span", { class: "unseen" }, menu.label),
  );
  const look = classes("clock", clock?.is_urgent && "urgent");
  return [
    h("h1", { class: "unseen" }, "RoboRally"),
    who,
    ...marks.map((mark) => markOf(mark, "mark stat")),
    clock &&
      h("span", { class: look, role: "timer", "aria-label": clock.meaning, style: `--left:${clock.share}` }, `${clock.seconds}`),
  ];
}

/** @param {Line} line @param {string} fit */
export function lineOf({ mark, detail, button }, fit) {
  return [
    h(
      "p",
      { class: classes("line", hue(mark.hue), detail !== undefined && "tall") },
      mark.icon && playbackArt(mark.icon, "icon"),
      h("span", {}, mark.text && h("b", {}, mark.text), detail && h("small", {}, detail)),
      button && buttonOf(button),
    ),
    h("button", { type: "button", class: "fit", "data-name": "fit", "aria-label": fit }, art("icon-fit")),
  ];
}

/** The list of places says the same to a screen reader. @param {PodiumStep[]} steps */
export function podiumOf(steps) {
  /** @param {PodiumStep} step */
  const stepOf = ({ place, name, robots }) =>
    h(
      "div",
      { class: `podium-step place-${place}`, style: `--robots:${robots.length}` },
      h("div", { class: "standing" }, ...robots.map((robot) => art(robot, "robot"))),
      h("div", { class: "plinth" }, h("b", {}, `${place}`), h("span", {}, name)),
    );
  return steps.length > 0 && h("div", { class: "podium", "aria-hidden": true }, art("sunburst", "rays"), ...steps.map(stepOf));
}

/** @param {Face} face */
const symbolOf = (face) => h("span", { class: `face ${face.kind}` }, art(face.art));

/** @param {Slot} slot */
function slotOf({ meaning, face, number, states = [], option, paired, press, drop }) {
  const attributes = {
    ...(press && pressable(press)),
    class: classes("card", !face && "empty", ...states),
    "data-card": press && face?.priority,
    "data-drop": drop,
  };
  /** @param {string} look @param {import("./dom.js").Child[]} children */
  const part = (look, ...children) => h("span", { class: look, "aria-hidden": true }, ...children);
  const parts = face
    ? [
        part("priority", states.includes("locked") && art("icon-lock"), `${face.priority}`),
        part("faces", symbolOf(face), paired && symbolOf(paired)),
        part("title", face.title),
        option ? part("number stored", art(option)) : number && part("number", number),
      ]
    : [part("blank", number)];
  return h(press ? "button" : "div", attributes, h("span", { class: "unseen" }, meaning), ...parts);
}

/** @param {HandBlock} hand */
function handOf({ title, slots, drop, options, option_icons = [], note }) {
  const columns = Math.max(5, Math.ceil((slots.length + (options ? 1 : 0)) / 2));
  return h(
    "div",
    { class: classes("hand", columns > 6 && "crowded"), role: "group", "aria-label": title, "data-drop": drop, style: `--columns:${columns}` },
    ...slots.map(slotOf),
    note && markOf(note, "mark note"),
    options &&
      h(
        "button",
        { ...pressable(options), class: "options" },
        h("span", {}, ...option_icons.map((icon) => art(icon))),
        options.label,
      ),
  );
}

/** @param {Choice} choice */
function choiceOf({ button, hue: name, angle, face, badge }) {
  return h(
    "button",
    { ...pressable(button), class: classes("choice", hue(name)), "aria-pressed": button.on },
    badge && h("span", { class: "default" }, badge),
    face ? symbolOf(face) : button.icon && art(button.icon, classes("icon", isRobot(button.icon) && "robot"), `rotate:${angle ?? 0}deg`),
    h("span", { class: "words" }, button.label),
  );
}

/** @param {Row} row */
function rowOf({ title, text, icon, hue: name, lead, marks = [], buttons = [], is_own, detail }) {
  return h(
    "li",
    { class: classes("row", hue(name), is_own && "own") },
    lead && h("b", { class: "lead" }, lead),
    icon && art(icon, isRobot(icon) ? "portrait" : "icon"),
    h("div", { class: "words" }, title && h("b", {}, title), text && h("small", {}, text)),
    ...marks.map((mark) => markOf(mark)),
    buttons.length > 0 && h("div", { class: "segments", role: "group", "aria-label": title }, ...buttons.map(buttonOf)),
    detail && h("small", { class: "detail" }, detail),
  );
}

/** @param {CardBlock} card */
function optionCardOf({ title, icon, hue: name, kind, text, orders_title, orders = [], meaning }) {
  return h(
    "div",
    { class: classes("option-card", hue(name)), role: "group", "aria-label": title },
    h("h2", {}, title),
    h("div", { class: "face" }, art(icon)),
    h("div", { class: "effect" }, h("p", { class: "label" }, kind), h("p", {}, text)),
    orders.length > 0 &&
      h(
        "div",
        { class: "order" },
        h("p", { class: "label" }, orders_title),
        h("div", { class: "segments", role: "group", "aria-label": orders_title }, ...orders.map(buttonOf)),
        h("small", {}, meaning),
      ),
  );
}

/** @param {FieldBlock} field */
function fieldOf({ control, label, limit, value, send }) {
  const input = h("input", {
    name: control,
    value,
    maxlength: limit,
    autocomplete: "off",
    enterkeyhint: send ? "send" : "go",
    spellcheck: Boolean(send),
    placeholder: send && label,
  });
  return h(
    "form",
    { class: classes("form", send && "chat"), "data-key": control },
    h("label", { class: "field" }, h("span", { class: send ? "unseen" : "label" }, label), input, !send && art("icon-edit")),
    send && h("button", { class: "button" }, send),
  );
}

/** @param {string} title */
const labelOf = (title) => title && h("h2", { class: "label" }, title);

/** @param {Block} block */
export function blockOf(block) {
  switch (block.type) {
    case "registers":
      return h("div", { class: "registers", role: "group", "aria-label": block.title }, ...block.slots.map(slotOf));
    case "hand":
      return handOf(block);
    case "text":
      return h(
        "div",
        { class: classes("text", hue(block.hue)) },
        block.icon && art(block.icon),
        h("div", {}, block.title && h("h2", {}, block.title), block.text && h("p", {}, block.text)),
      );
    case "buttons":
      return h("div", { class: "buttons" }, ...block.buttons.map(buttonOf));
    case "choices": {
      const count = block.choices.length;
      const words = block.choices.flatMap(({ button }) => button.label.split(/[ -]/));
      const letters = Math.max(...words.map((word) => word.length));
      const style = `--columns:${count <= 4 ? count : count <= 6 ? 3 : 4};--letters:${letters}`;
      const choices = h("div", { class: classes("choices", block.look), style }, ...block.choices.map(choiceOf));
      return h("div", { class: "scrolls", "data-key": "choices" }, labelOf(block.title), choices);
    }
    case "rows":
      return h(
        "div",
        { class: "scrolls", tabindex: block.look === "crew" ? null : 0, "data-key": block.look ?? "list" },
        labelOf(block.title),
        h("ul", { class: `rows ${block.look ?? "list"}-rows` }, ...block.rows.map(rowOf)),
      );
    case "log":
      return h(
        "div",
        { class: "log", role: "group", tabindex: 0, "aria-label": block.title, "data-key": "log" },
        ...block.lines.map(([kind, name, rest, model]) => h("p", { class: classes(kind, hue(model)) }, h("b", {}, name), rest)),
      );
    case "card":
      return optionCardOf(block);
    case "field":
      return fieldOf(block);
    case "picture":
      return h("img", { src: imageSource(block.svg), alt: block.meaning });
  }
}
