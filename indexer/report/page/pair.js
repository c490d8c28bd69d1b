// One case: the reasons and the verdict beside both sides' work.

let caseOrder = null;

/** The order of the list as it was left. It stays fixed while verdicts change what the list would show. */
function neighbours(pair) {
  if (!caseOrder?.includes(pair)) caseOrder = sortedRows(caseList.columns, matchingRows(caseList), caseList.state).filter(evidenceOf);
  if (!caseOrder.includes(pair)) caseOrder = data.pairs.filter(evidenceOf);
  const place = caseOrder.indexOf(pair);
  return { place, previous: caseOrder[place - 1], next: caseOrder[place + 1] };
}

/** The key that presses the button is shown on it, and handled in main.js. */
function keyed(key, label, action, attributes = {}) {
  return el("button.button", { "aria-keyshortcuts": key, onclick: action }, attributes, label, el("kbd", { "aria-hidden": true }, key));
}

function opinionList(pair) {
  const item = ({ verdict, reviewer: name, date, note }) => el("li", badge(verdict), name && ` by ${name}`, ` on ${date}`, note && `: ${note}`);
  const reopened = !pair.verdict && !pair.disputed;
  return opinionsOf(pair).length > 0 && [
    el("h3", pair.disputed ? "Reviewers disagree" : reopened ? "Reopened" : "Recorded"),
    reopened ? el("p", pair.note) : el("ul.reasons.opinions", opinionsOf(pair).map(item)),
    el("h3", "Why"),
  ];
}

function verdictForm(pair) {
  const mark = (verdict) => {
    review.mark(pair, verdict, note.value, settles.checked);
    show();
  };
  const markAgain = () => mark(review.of(pair).verdict);
  const note = el("textarea", { rows: 1, "aria-label": "Note", oninput: markAgain });
  note.value = review.marked.get(pair.id)?.note ?? ownNote(pair);
  const settles = el("input", { type: "checkbox", onchange: markAgain });
  settles.checked = Boolean(review.of(pair).settles);
  const settling = el("label.settle", settles, "Settle it: replace the other verdicts");
  const name = el("input", { "aria-label": "Your name", placeholder: "Your name, saved with your verdicts", value: reviewer.name, maxlength: 200 });
  name.addEventListener("input", () => {
    reviewer.store(name.value);
    review.store(true);
    show();
  });
  const choice = (key, label, verdict) => keyed(key, `${STATUS_SIGNS[verdict]} ${label}`,
    () => mark(review.of(pair).verdict === verdict ? null : verdict), { "data-status": verdict });
  const buttons = [choice("c", "Confirm", "confirmed"), choice("d", "Dismiss", "dismissed")];
  function show() {
    const { verdict } = review.of(pair);
    for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.status === verdict);
    note.placeholder = verdict ? "Note" : "Note, saved with a verdict";
    settling.hidden = !(settles.checked || review.isDisputed(pair));
  }
  show();
  const signature = reviewer.name ? el("details.quiet", el("summary", `Reviewing as ${reviewer.name}`), name) : name;
  return el("div.verdict", el("div.row", buttons), note, settling, signature);
}

function sideHeading(pair, side) {
  const { submitted } = entries.get(pair[side]);
  const coverage = pair.coverage[side];
  return el(
    "div.side",
    el("div.who", el("span.letter", side.toUpperCase()), personLink(pair[side])),
    el("span.quiet", [coverage != null && `${percent(coverage)} matched`, submitted && moment(submitted)].filter(Boolean).join(" · ")),
  );
}

function pairView(pair) {
  const evidence = evidenceOf(pair);
  const detail = el("div.detail", { role: "status" });
  const panes = new Panes(evidence, (place) => {
    const match = panes.panes.a.matches[place];
    refill(detail, el("div", el("strong", `Match ${place + 1} of ${number(items.length)}`), fragmentFacts(match)),
      el("div.renamings", renamings(match.fragment)));
    items.forEach((item, other) => item.setAttribute("aria-current", other === place));
  });
  const items = evidence.fragments.map((fragment, place) => el(
    "button.match",
    { onclick: () => panes.select(place), "data-likeness": fragment.likeness },
    el("span.label", { "data-label": `${LIKENESS_SIGNS[fragment.likeness]} ${place + 1}` }),
    el("span", fragmentFacts(panes.panes.a.matches[place], ""), el("span.quiet", fragment.rarity)),
  ));
  if (!items.length) fill(detail, el("div", "No stretch of the two is matched."));
  const { place, previous, next } = neighbours(pair);
  const go = (key, label, target) => keyed(key, label, () => (location.hash = caseAddress(target)), { disabled: target ? null : "" });
  const step = (key, label, by) => keyed(key, label, () => panes.step(by), { disabled: items.length ? null : "" });
  const aside = el(
    "aside",
    caseOrder.length > 1 && el("div.row", go("k", "Previous", previous), el("span.quiet", `${place + 1} of ${number(caseOrder.length)}`), go("j", "Next", next)),
    el("h1", evidence.finding),
    el("p.quiet", "Score ", el("strong", decimal(pair.score)), " · case ", el("span.id", pair.id), pair.label && el("span.tag", pair.label)),
    opinionList(pair),
    el("ul.reasons", evidence.reasons.map((reason) => el("li", reason))),
    fileShares(evidence),
    quotes("Comments in both", evidence.comments),
    quotes("Strings in both", evidence.strings),
    items.length > 0 && el("div.matches", el("h3", "Matches"), items),
    el("p.quiet.key", keyToMarks(evidence), data.caution),
    el("div.decision", data.command !== "compare" && verdictForm(pair), el("a.button", { href: caseAddress(pair, "print") }, "Case file for printing")),
  );
  const work = el(
    "section.work",
    el("div.stepper", detail, el("div.row", step("p", "Previous match", -1), step("n", "Next match", 1))),
    el("div.sides", SIDES.map((side) => sideHeading(pair, side))),
    panes.node,
  );
  return Object.assign(el("div.pair", aside, work), { shown: () => panes.open() });
}
