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
  for (const entry of currentEntries) collections.set(entry.collection, (collections.get(entry.collection) ?? 0) + 1);
  const sizes = [...collections].map(([name, count]) => `${name} (${counted(count, "submission")})`);
  const rows = [
    ["Command", `plagindex ${data.command}`],
    ["Checked", sizes.join(", ")],
    ...Object.entries(data.options).map(([name, value]) => [capitalised(name.replaceAll("_", " ")), value]),
    ["Made", `${moment(data.created)}, by plagindex ${data.version}`],
  ];
  return el("section.card", el("h2", "What was checked"), facts(rows), data.notes.map((note) => el("p.quiet", note)));
}

function overview() {
  const [checked, unchecked] = [standing("checked"), standing("not checked")];
  const tooLittle = standing("too little code to judge").length;
  const reviewed = flagged.filter((pair) => review.of(pair).verdict).length;
  const involved = currentEntries.filter(isFlagged).length;
  const largest = groups.reduce((size, group) => Math.max(size, group.members.length), 0);
  const cases = flagged.filter(isCase);
  const next = cases.find((pair) => !review.of(pair).verdict);
  const start = next && el("a.button.primary", { href: caseAddress(next) }, reviewed ? "Continue reviewing" : "Start reviewing");
  const strongest = cases.slice(0, 8);
  const closest = data.pairs.filter((pair) => !pair.flagged && pair.lead);
  return el(
    "div.page",
    el("div.heading", el("div", el("h1", data.headline), el("p.quiet", flagged.length > 0 && data.caution)), start),
    el(
      "div.tiles",
      tile("#people", checked.length, "checked", `${number(involved)} in a flagged pair`),
      tile("#cases", flagged.length, flagged.length === 1 ? "flagged pair" : "flagged pairs", `${number(reviewed)} reviewed`),
      tile("#groups", groups.length, groups.length === 1 ? "group" : "groups", largest ? `the largest has ${number(largest)}` : "of three or more"),
      tile("#unchecked", unchecked.length, "not checked",
        `${number(tooLittle)} too small to judge, ${number(data.skipped.length)} skipped`, unchecked.length > 0),
    ),
    checked.length > 0 && histogram(checked),
    strongest.length > 0 && el(
      "section.card",
      el("div.heading", el("h2", "Strongest cases"), el("a", { href: "#cases" }, `All ${counted(cases.length, "case")}`)),
      table(caseList.columns, strongest, {}, caseList.address),
    ),
    closest.length > 0 && el(
      "section.card",
      el("h2", data.leads_title),
      table(caseList.columns, closest, {}, caseList.address),
    ),
    howChecked(),
  );
}
