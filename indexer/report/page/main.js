// The bar, the keys, and the address that says which view is shown.

const [bar, view, printout] = ["bar", "view", "print"].map((id) => document.getElementById(id));
const onlyPair = data.command === "compare" && data.pairs.length === 1 ? data.pairs[0] : null;

function forCase(draw) {
  return (id) => {
    const pair = pairs.get(id);
    return pair && evidenceOf(pair) && draw(pair);
  };
}

const VIEWS = new Map([
  ["overview", { draw: overview }],
  ["cases", { draw: casesView }],
  ["case", { draw: forCase(pairView), tab: "cases" }],
  ["print", { draw: forCase(paperView), tab: "cases" }],
  ["groups", { draw: groupsView }],
  ["people", { draw: peopleView }],
  ["person", { draw: personView, tab: "people" }],
  ["unchecked", { draw: uncheckedView }],
]);

function address() {
  const [name, argument = ""] = (location.hash || (onlyPair ? caseAddress(onlyPair) : "")).slice(1).split("/");
  return [VIEWS.has(name) ? name : "overview", decodeURIComponent(argument)];
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
}

function drawBar() {
  const [name] = address();
  const tab = (target, label, count, href = `#${target}`) => el(
    "a",
    { href, "aria-current": (VIEWS.get(name).tab ?? name) === target ? "page" : null },
    label,
    count > 0 && el("span.count", number(count)),
  );
  const unread = standing("not checked").length;
  const tabs = onlyPair
    ? [tab("cases", "Comparison", 0, caseAddress(onlyPair)), tab("overview", "Overview")]
    : [tab("overview", "Overview"), tab("cases", "Cases", flagged.length), tab("groups", "Groups", groups.length), tab("people", "People")];
  const verdicts = counted(review.marked.size, "verdict");
  const save = { onclick: () => review.save(), title: "A file for: plagindex review --import verdicts.json" };
  refill(
    bar,
    el("strong.brand", "plagindex"),
    el("nav", tabs, tab("unchecked", "Not checked", unread)),
    review.marked.size > 0 && el(review.unsaved ? "button.button.primary" : "button.button", save, review.unsaved ? `Save ${verdicts}` : `Save ${verdicts} again`),
    el("button.button", { onclick: switchTheme, "aria-label": "Switch between light and dark", title: "Light or dark" }, "◐"),
  );
}

const scrollPositions = new Map();

function show(event) {
  if (event) scrollPositions.set(new URL(event.oldURL).hash, scrollY);
  const [name, argument] = address();
  if (name !== "case" && name !== "print") caseOrder = null;
  const content = VIEWS.get(name).draw(argument) || overview();
  view.replaceChildren(content);
  drawBar();
  scrollTo(0, name === "case" ? 0 : (scrollPositions.get(location.hash) ?? 0));
  if (event) view.focus({ preventScroll: true });
  content.shown?.();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, textarea, select")) {
    if (event.key === "Escape") view.focus({ preventScroll: true });
    return;
  }
  const button = [...view.querySelectorAll("[aria-keyshortcuts]")].find((each) => each.getAttribute("aria-keyshortcuts") === event.key);
  const search = event.key === "/" && view.querySelector("input[type=search]");
  if (button) button.click();
  else if (search) search.focus();
  else if (event.key === "Escape" && address()[0] === "case" && !onlyPair) location.hash = "#cases";
  else return;
  event.preventDefault();
}

if (data.kind === "case") {
  bar.remove();
  view.replaceChildren(paperView(data.pairs[0]));
} else {
  review.load();
  history.scrollRestoration = "manual";
  addEventListener("hashchange", show);
  addEventListener("keydown", onKey);
  document.addEventListener("reviewed", drawBar);
  addEventListener("beforeunload", (event) => review.unsaved && !review.remembered && event.preventDefault());
  // Scrolling panes do not print, so a case prints as its case file.
  addEventListener("beforeprint", () => refill(printout, address()[0] === "case" && forCase(paper)(address()[1])));
  addEventListener("afterprint", () => refill(printout));
  show();
}
