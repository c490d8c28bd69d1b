// The first screen: what was found, how the class's scores are spread, and what was checked.

const BINS = 20;
const binOf = (entry) => Math.min(Math.floor(entry.best * BINS + 1e-9), BINS - 1);
const isFlagged = (entry) => entryStatus(entry).startsWith("flagged");
const binLabel = (bin) => `Best score ${decimal(bin / BINS)} to ${decimal((bin + 1) / BINS)}`;

function histogram(checked) {
  const bins = Array.from({ length: BINS }, () => ({ flagged: 0, others: 0 }));
  for (const entry of checked) bins[binOf(entry)][isFlagged(entry) ? "flagged" : "others"] += 1;
  const tallest = Math.max(1, ...bins.map((bin) => bin.flagged + bin.others));
  const column = (bin, place) => {
    const total = bin.flagged + bin.others;
    if (!total) return el("span.bin");
    const part = (kind) => bin[kind] > 0 && el(`span.part.${kind}`, { style: `height:${(9 * bin[kind]) / tallest}rem` });
    const label = `${binLabel(place)}: ${counted(total, "submission")}, ${number(bin.flagged)} flagged`;
    const link = { href: `#people/${place}`, title: label, "aria-label": label };
    return el("a.bin", link, el("span.count", number(total)), part("flagged"), part("others"));
  };
  const legend = (kind, text) => el("span", el(`span.swatch.${kind}`), text);
  return el(
    "section.card",
    el("div.heading", el("h2", "Each submission's best score"),
      el("div.legend", legend("flagged", "In a flagged pair"), legend("others", "Not flagged"))),
    el("div.histogram", bins.map(column)),
    el("div.axis", { "aria-hidden": true }, ["0", "0.2", "0.4", "0.6", "0.8", "1"].map((tick) => el("span", tick))),
  );
}

function tile(href, count, label, detail, warning = false) {
  const parts = [el("strong", number(count)), el("span", label), el("span.quiet", detail)];
  return el(warning ? "a.tile.warning" : "a.tile", { href }, parts);
}

function howChecked() {
  const collections = new Map();
  for (const entry of currentEntries()) collections.set(entry.collection, (collections.get(entry.collection) ?? 0) + 1);
  const sizes = [...collections].map(([name, count]) => `${name} (${counted(count, "submission")})`);
  const rows = [
    ["Command", `plagindex ${data.command}`],
    ["Checked", sizes.join(", ")],
    ...Object.entries(data.options).map(([name, value]) => [capitalised(name.replaceAll("_", " ")), value]),
    ["Made", `${moment(data.created)}, by plagindex ${data.version}`],
  ];
  return el("section.card", el("h2", "What was checked"), facts(rows), data.notes.map((note) => el("p.quiet", note)));
}

/** Verdicts change it, so only a result without cases brings its own. */
function headline(all, waiting) {
  if (!all.length) return data.headline;
  if (waiting.length === all.length) return `${counted(all.length, "case")} to review`;
  return waiting.length ? `${number(waiting.length)} of ${counted(all.length, "case")} left to review` : `${counted(all.length, "case")}, none left to review`;
}

function overview() {
  const [checked, unchecked] = [standing("checked"), standing("not checked")];
  const tooLittle = standing("too little code to judge").length;
  const largest = groups.reduce((size, group) => Math.max(size, group.people), 0);
  const all = cases();
  const byStatus = Map.groupBy(all, statusOf);
  const waiting = all.filter((pair) => ["to review", "disputed"].includes(statusOf(pair)));
  const next = waiting.find((pair) => site.opens(pair) && !review.own(pair).verdict && !site.isOthers?.(pair));
  const start = next && el("a.button.primary", { href: caseAddress(next) }, waiting.length < all.length ? "Continue reviewing" : "Start reviewing");
  const statuses = STATUSES.filter((status) => byStatus.has(status)).map((status) => `${number(byStatus.get(status).length)} ${status}`);
  const closest = [...pairs.values()].filter((pair) => pair.lead && !isCase(pair));
  return el(
    "div.page",
    el("div.heading", el("div", el("h1", headline(all, waiting)), el("p.quiet", all.length > 0 && data.caution)), start),
    el(
      "div.tiles",
      tile("#people/checked", checked.length, "checked", `${number(checked.filter(isFlagged).length)} in a flagged pair`),
      tile("#cases", all.length, all.length === 1 ? "case" : "cases", statuses.join(", ")),
      tile("#groups", groups.length, groups.length === 1 ? "group" : "groups", largest ? `the largest has ${number(largest)}` : "of three or more"),
      tile("#unchecked", unchecked.length, "not checked",
        `${number(tooLittle)} too small to judge, ${number(data.skipped.length)} skipped`, unchecked.length > 0),
    ),
    checked.length > 0 && histogram(checked),
    all.length > 0 && el(
      "section.card",
      el("div.heading", el("h2", "Strongest cases"), el("a", { href: "#cases" }, `All ${counted(all.length, "case")}`)),
      caseTable(all.slice(0, 8)),
    ),
    closest.length > 0 && el("section.card", el("h2", data.leads_title), caseTable(closest)),
    recurringCard(data.recurring),
    howChecked(),
  );
}
