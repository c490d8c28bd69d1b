// One case: the reasons and the verdict beside both sides' work.

let caseOrder = null;

/** The order of the list as it was left. It stays fixed while verdicts change what the list would show. */
function neighbours(pair) {
  const list = caseList();
  if (!caseOrder?.includes(pair)) caseOrder = sortedRows(list.columns, matchingRows(list), list.state).filter(site.opens);
  if (!caseOrder.includes(pair)) caseOrder = list.rows.filter(site.opens);
  if (!caseOrder.includes(pair)) caseOrder = [...pairs.values()].filter(site.opens);
  const place = caseOrder.indexOf(pair);
  return { place, previous: caseOrder[place - 1], next: caseOrder[place + 1] };
}

function sideHeading(pair, side) {
  const { submitted } = entries.get(pair[side]);
  const coverage = pair.coverage[side];
  return el(
    "div.side",
    el("div.who", el("span.letter", side.toUpperCase()), personLink(pair[side])),
    el("span.quiet", [coverage != null && `${percent(coverage)} of own work matched`, submitted && moment(submitted)].filter(Boolean).join(" · ")),
  );
}

function commitList({ commits }) {
  const item = ({ id, time, lines, branch, remarks }) => el("li", el("code", id), ` ${time}: ${counted(lines, "line")}`,
    remarks.length > 0 && el("span.quiet", `. It ${remarks.join(" and ")}`, branch && ` (${branch})`));
  return SIDES.map((side) => commits[side].length > 0 && el(
    "details", el("summary", `${side.toUpperCase()}: ${counted(commits[side].length, "commit")}`), el("ul.quotes", commits[side].map(item)),
  ));
}

function restOfClassButton({ rest, strongest: [place] }, panes) {
  const open = () => {
    panes.select(place);
    showDialog(data.first_page.rest_title, [paperMatch(SIDES.map((side) => panes.panes[side].matches[place]), data.first_page.lines), restOfClass(rest)]);
  };
  return rest && el("button.button", { onclick: open }, "The rest of the class");
}

function pairView(pair) {
  const { evidence } = pair;
  const detail = el("div.detail", { role: "status" });
  const panes = new Panes(evidence, (place) => {
    const match = panes.panes.a.matches[place];
    refill(detail, el("div", el("strong", `Match ${place + 1} of ${number(items.length)}`), fragmentFacts(match)),
      match.fragment.renamed.length > 0 && el("div.renamings", scrollable("Renamed"), renamings(match.fragment)));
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
  const turn = (key, label, target) => keyed(key, label, () => go(caseAddress(target)), { disabled: target ? null : "" });
  const step = (key, label, by) => keyed(key, label, () => panes.step(by), { disabled: items.length ? null : "" });
  const [status, opinions, form] = [el("span"), el("div.said"), review.keeper && verdictForm(pair)];
  const tools = site.caseTools?.(pair, panes);
  const ring = ringWith(pair);
  const about = el(
    "div.about",
    scrollable("About the case"),
    caseOrder.length > 1 && el("div.row", turn("k", "Previous", previous), el("span.quiet", `${place + 1} of ${number(caseOrder.length)}`), turn("j", "Next", next)),
    el("h1", evidence.finding),
    el("p.quiet", status, "Score ", el("strong", decimal(pair.score)), " · case ", el("span.id", pair.id), pair.label && el("span.tag", pair.label)),
    ring && el("p", "They are two of a ", el("a", { href: "#groups" }, `group of ${number(ring.ring.length)}`), " with the same code. A verdict covers only these two."),
    tools?.aside,
    opinions,
    el("h2", "Why"),
    bullets(evidence.reasons),
    appearanceOf(evidence),
    commitList(evidence),
    fileShares(evidence),
    quotes("Comments in both", evidence.comments),
    quotes("Strings in both", evidence.strings),
    items.length > 0 && el("div.matches", el("h2", "Matches"), items),
    el("p.quiet.key", keyToMarks(evidence), data.caution),
  );
  const decision = el("div.decision", form, el("div.row", el("a.button", { href: caseAddress(pair, "print") }, "Case file for printing"), tools?.footer));
  const work = el(
    "section.work",
    { "aria-label": "The work side by side" },
    el("div.stepper", detail, el("div.row", restOfClassButton(evidence, panes), tools?.match, step("p", "Previous match", -1), step("n", "Next match", 1))),
    el("div.sides", SIDES.map((side) => sideHeading(pair, side))),
    panes.node,
  );
  function refresh() {
    refill(status, form && [badge(statusOf(pair)), " · "]);
    refill(opinions, opinionList(pair));
    form?.refresh();
    tools?.refresh();
  }
  refresh();
  const onShown = () => {
    panes.open();
    if (next) site.fetchAhead?.(next.id);
  };
  return Object.assign(el("div.pair", el("aside", { "aria-label": "The case" }, about, decision), work), { shown: onShown, refresh });
}
