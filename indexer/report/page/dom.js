// Everything reaches the page through these helpers, as text nodes and attributes. Nothing is parsed as HTML.

const CONTROLS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

function visible(text) {
  const spelt = (control) => `⟨U+${control.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}⟩`;
  return String(text).replaceAll("\r", "").replace(CONTROLS, spelt);
}

/** `parts` are children, lists of children, and plain objects of attributes and `on...` listeners. */
function fill(node, ...parts) {
  for (const part of parts.flat(Infinity)) {
    if (part == null || part === false || part === "") continue;
    if (part instanceof Node) node.append(part);
    else if (typeof part !== "object") node.append(visible(part));
    else {
      for (const [name, value] of Object.entries(part)) {
        if (typeof value === "function") node.addEventListener(name.slice(2), value);
        else if (value != null) node.setAttribute(name, value);
      }
    }
  }
  return node;
}

function refill(node, ...parts) {
  node.replaceChildren();
  return fill(node, parts);
}

function classed(create, selector, parts) {
  const [tag, ...classes] = selector.split(".");
  return fill(create(tag), { class: classes.join(" ") || null }, parts);
}

const el = (selector, ...parts) => classed((tag) => document.createElement(tag), selector, parts);
const SVG = "http://www.w3.org/2000/svg";
const svg = (selector, ...parts) => classed((tag) => document.createElementNS(SVG, tag), selector, parts);

const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
// Rounded down, so that only a flagged pair reads 0.50.
const decimal = (score) => (Math.floor(score * 100 + 1e-6) / 100).toFixed(2);
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const moment = (iso) => iso.replace(/T(\d\d:\d\d)[\d:.]*/, " $1 ").replace(/(\+00:00|Z)$/, "UTC").trim();

function percent(share) {
  if (share == null) return "";
  const rounded = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(Math.max(rounded, 1), 99) : rounded}%`;
}

function meter(share, text) {
  if (share == null) return "";
  const level = el("span", { style: `width:${share * 100}%` });
  return el("span.meter", el("span.figure", text), el("span.track", { "aria-hidden": true }, level));
}

function facts(rows) {
  return el("dl.facts", rows.filter(([, value]) => value).map(([term, value]) => [el("dt", term), el("dd", value)]));
}

function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
