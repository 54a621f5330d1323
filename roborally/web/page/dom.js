// Builds elements and brings the page into line with them. Text only ever becomes text nodes.

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set(["svg", "use", "path"]);

/** @typedef {HTMLElement | SVGElement} Made */
/** @typedef {Made | string | false | null | undefined} Child */

/**
 * An attribute that is null or undefined is left out.
 * @param {string} tag
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes, ...children) {
  const element = SVG_TAGS.has(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined) setAttribute(element, name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {(string | false | null | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {string | null | undefined} name */
export const hue = (name) => name && `hue-${name}`;

/** @param {string} name @param {string} [look] @param {string} [style] */
export function art(name, look = "icon", style = undefined) {
  return h("svg", { class: look, style, "aria-hidden": true }, h("use", { href: `#art-${name}` }));
}

/** Art in its own colours, which is quicker to lay out and to paint. @param {string} name @param {string} look */
export const picture = (name, look) => h("span", { class: `picture picture-${name} ${look}` });

/** @param {string} name */
export const isRobot = (name) => name.startsWith("robot-");

/** For what changes during playback: a robot comes as a picture. @param {string} name @param {string} look */
export const playbackArt = (name, look) => (isRobot(name) ? picture(name, look) : art(name, look));

/** As the source of an image, in which no script can run. @param {string} svg */
export const imageSource = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {EventTarget | null} target @param {string} selector */
export function closest(target, selector) {
  return target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest(selector)) : null;
}

/**
 * Gives an element these children, reusing those that it has, so that focus, scrolling and typing survive.
 * @param {Element} parent
 * @param {(Child | Node)[]} children
 */
export function fill(parent, children) {
  const wanted = children.flatMap((each) => (each ? [typeof each === "string" ? new Text(each) : each] : []));
  wanted.forEach((node, at) => {
    const old = parent.childNodes[at];
    if (!old) parent.append(node);
    else if (kindOf(old) !== kindOf(node)) old.replaceWith(node);
    else if (!old.isEqualNode(node)) update(old, node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Node} node */
const kindOf = (node) => node.nodeName + (node instanceof Element ? (node.getAttribute("data-key") ?? "") : "");

/** @param {Node} old @param {Node} node */
function update(old, node) {
  if (!(old instanceof Element && node instanceof Element)) {
    old.nodeValue = node.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) setAttribute(/** @type {Made} */ (old), name, value);
  }
  fill(old, [...node.childNodes]);
}

/** @param {Made} element @param {string} name @param {string} value */
function setAttribute(element, name, value) {
  // The content security policy forbids a style attribute, but not this.
  if (name === "style") element.style.cssText = value;
  else element.setAttribute(name, value);
}
