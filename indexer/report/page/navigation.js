// The bar, the keys, and the address that says which view is shown.
//
// What differs between the file and the served page is in `site`, which offline.js or served.js declares.

const [bar, notices, view, printout] = ["bar", "notices", "view", "print"].map((id) => document.getElementById(id));

function forCase(draw) {
  return (id) => pairs.get(id)?.evidence && draw(pairs.get(id));
}

/** `prepare` may return a promise of what `draw` needs. A `live` view is drawn again when verdicts change. */
const RESULT_VIEWS = {
  overview: { draw: overview, live: true },
  cases: { draw: casesView, live: true },
  case: { draw: forCase(pairView), prepare: (id) => site.fetchCase?.(id), tab: "cases" },
  print: { draw: forCase(paperView), prepare: (id) => site.fetchCase?.(id), tab: "cases" },
  groups: { draw: groupsView },
  people: { draw: peopleView, live: true },
  person: { draw: personView, prepare: (name) => site.fetchPerson?.(name), tab: "people", live: true },
  unchecked: { draw: uncheckedView },
};

function address(hash = location.hash) {
  const [name, argument = ""] = hash.slice(1).split("/");
  try {
    if (Object.hasOwn(site.views, name)) return [name, decodeURIComponent(argument)];
  } catch {} // A mistyped escape.
  return address(site.home);
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
}

function tab(target, label, count = 0, href = `#${target}`) {
  const [name] = address();
  const current = (site.views[name].tab ?? name) === target ? "page" : null;
  return el("a", { href, "aria-current": current }, label, count > 0 && el("span.count", number(count)));
}

const uncheckedTab = () => tab("unchecked", "Not checked", standing("not checked").length);
const resultTabs = () => [
  tab("overview", "Overview"), tab("cases", "Cases", cases().length), tab("groups", "Groups", groups.length), tab("people", "People"), uncheckedTab(),
];

function drawBar() {
  const drawn = el(
    "div",
    el("button.button.skip", { onclick: () => view.focus() }, "Skip to the content"),
    site.brand ?? el("strong.brand", "plagindex"),
    el("nav", { "aria-label": "Views" }, site.tabs()),
    el("div.row.tools", site.tools(), el("button.button", { onclick: switchTheme, "aria-label": "Switch between light and dark", title: "Light or dark" }, "◐")),
  );
  if (drawn.innerHTML !== bar.innerHTML) keepingFocus(bar, () => bar.replaceChildren(...drawn.children));
}

const scrollPositions = new Map();
/** `keys` holds those that were pressed while the view was being fetched. */
let shown = null;

function show() {
  const previous = shown;
  if (previous) scrollPositions.set(previous.hash, scrollY);
  const current = (shown = { hash: location.hash, keys: null });
  const [name, argument] = address();
  const { draw, prepare } = site.views[name];
  if (name !== "case" && name !== "print") caseOrder = null;
  const present = (content) => {
    view.replaceChildren(content);
    drawBar();
    scrollTo(0, name === "case" ? 0 : (scrollPositions.get(current.hash) ?? 0));
    if (previous) view.focus({ preventScroll: true });
    content.shown?.();
  };
  const finish = () => present(draw(argument) || message("Not in this result", "It may have been in an earlier one."));
  const preparing = prepare?.(argument);
  if (!preparing) return finish();
  present(message("Loading…"));
  current.keys = [];
  const prepared = () => {
    const { keys } = current;
    current.keys = null;
    finish();
    keys.forEach(press);
  };
  preparing.then(() => shown === current && prepared(), (error) => {
    current.keys = null;
    if (shown === current) present(message("This could not be loaded", error.message, el("button.button", { onclick: show }, "Try again")));
  });
}

const message = (title, ...parts) => el("div.page", el("h1", title), parts.map((part) => el("p", part)));

/** The browser tells of a new address only later. A key that is pressed meanwhile is meant for the new view. */
function followAddress() {
  if (location.hash !== shown.hash) show();
}

function go(hash) {
  location.hash = hash;
  followAddress();
}

/** A click is lost if what was pressed is drawn again before the release, so news waits for that. */
const pointer = { isDown: false, missedNews: false };

function onRelease() {
  pointer.isDown = false;
  if (pointer.missedNews) setTimeout(showReviews);
}

function showReviews() {
  pointer.missedNews = pointer.isDown;
  if (pointer.isDown) return;
  drawBar();
  const [name, argument] = address();
  if (shown.keys || location.hash !== shown.hash) return;
  view.firstChild.refresh?.();
  const content = site.views[name].live && site.views[name].draw(argument);
  if (content) keepingFocus(view, () => view.replaceChildren(content));
}

/** The key that presses the button is shown on it. */
function keyed(key, label, action, attributes = {}) {
  return el("button.button", { "aria-keyshortcuts": key, onclick: action }, attributes, label, el("kbd", { "aria-hidden": true }, key));
}

/** Returns whether the key means anything here. */
function press(key) {
  followAddress();
  if (shown.keys) return key.length === 1 && shown.keys.push(key);
  const button = [...view.querySelectorAll("[aria-keyshortcuts]")].find((each) => each.getAttribute("aria-keyshortcuts") === key);
  const search = key === "/" && view.querySelector("input[type=search]");
  if (button) button.click();
  else if (search) search.focus();
  else if (key === "Escape" && address()[0] === "case" && site.list) go(site.list);
  else return false;
  return true;
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.target.matches("input:not([type=checkbox]), textarea, select")) {
    if (event.key === "Escape") view.focus({ preventScroll: true });
    return;
  }
  // Holding a key may run through cases and matches, but must not give and take a verdict by turns.
  if (event.repeat && !"jknp".includes(event.key)) return;
  if (press(event.key)) event.preventDefault();
}

function startNavigation() {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", ({ button, target }) => (pointer.isDown = button === 0 && !target.closest("select")));
  for (const type of ["pointerup", "pointercancel", "keydown", "blur"]) addEventListener(type, onRelease);
  document.addEventListener("reviewed", showReviews);
  // Scrolling panes do not print, so a case prints as its case file.
  addEventListener("beforeprint", () => refill(printout, address()[0] === "case" && forCase(paper)(address()[1])));
  addEventListener("afterprint", () => refill(printout));
  show();
}
