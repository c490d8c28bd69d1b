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
        else if (name === "style") node.style.cssText = value ?? ""; // The policy forbids the attribute.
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

const percent = (hundredths) => (hundredths == null ? "" : `${hundredths}%`);
const shareMeter = (hundredths) => hundredths != null && meter(hundredths / 100, percent(hundredths));
const bullets = (items) => el("ul.reasons", items.map((item) => el("li", item)));
/** Attributes without which a keyboard cannot scroll it. */
const scrollable = (label) => ({ tabindex: 0, role: "group", "aria-label": label });

function meter(share, text) {
  const level = el("span", { style: `width:${share * 100}%` });
  return el("span.meter", el("span.figure", text), el("span.track", { "aria-hidden": true }, level));
}

function facts(rows) {
  return el("dl.facts", rows.filter(([, value]) => value).map(([term, value]) => [el("dt", term), el("dd", value)]));
}

/** Drawing again replaces the element that has the focus, which then goes to its successor. */
function keepingFocus(node, draw) {
  const focused = document.activeElement;
  const identity = (each) => [each.tagName, each.id || each.getAttribute("href") || each.ariaLabel || each.textContent].join();
  const alike = () => [...node.querySelectorAll(focused.localName)].filter((each) => identity(each) === identity(focused));
  const place = node.contains(focused) ? alike().indexOf(focused) : -1;
  draw();
  const successor = place >= 0 && (alike()[place] ?? alike()[0]);
  if (!successor) return;
  successor.focus({ preventScroll: true });
  if (focused.selectionStart != null) successor.setSelectionRange(focused.selectionStart, focused.selectionEnd);
}

function showDialog(title, content, ...buttons) {
  const close = el("button.button", { onclick: () => dialog.close() }, buttons.length ? "Cancel" : "Close");
  const dialog = el("dialog", { "aria-label": title, onclose: () => dialog.remove() }, el("h2", title), content, el("div.row.actions", close, buttons));
  document.body.append(dialog);
  dialog.showModal();
  addEventListener("hashchange", () => dialog.close(), { once: true });
  return dialog;
}

function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
