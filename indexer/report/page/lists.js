// The lists of cases, of people and of what was not checked, and one person's page.

const shareColumn = (title, help, share) => ({
  title, help, key: (row) => share(row) ?? -1, cell: (row) => meter(share(row), percent(share(row))),
});
const scoreColumn = (title, score) => ({ title, key: score, cell: (row) => meter(score(row), decimal(score(row))) });
const nameColumn = (title, name) => ({ title, key: name, cell: (row) => personLink(name(row)) });
const textColumn = (title, text) => ({ title, key: text, cell: text });

const caseColumn = {
  title: "Case",
  cell: (pair) => el(evidenceOf(pair) ? "a.id" : "span.id", evidenceOf(pair) && { href: caseAddress(pair) }, pair.id),
};
const statusColumn = {
  title: "Status",
  key: statusOf,
  cell: (pair) => [badge(statusOf(pair)), pair.label && el("span.tag", pair.label),
    ringWith(pair) && el("a.tag", { href: "#groups" }, `group of ${number(ringWith(pair).ring.length)}`)],
};

const caseList = {
  noun: "pair",
  rows: data.pairs.filter(isCase),
  state: { column: 1, falling: true },
  text: (pair) => [pair.id, searchText(pair.a), searchText(pair.b), pair.label, review.of(pair).note].join(" "),
  address: (pair) => (evidenceOf(pair) ? caseAddress(pair) : null),
  filters: Object.fromEntries(
    ["to review", "confirmed", "dismissed", ...(data.pairs.some((pair) => pair.opinions) ? ["disputed"] : []), ...(flagged.length < data.pairs.length ? ["not flagged"] : [])]
      .map((status) => [capitalised(status), (pair) => statusOf(pair) === status]),
  ),
  columns: [
    caseColumn,
    scoreColumn("Score", (pair) => pair.score),
    nameColumn("A", (pair) => pair.a),
    nameColumn("B", (pair) => pair.b),
    shareColumn("A in B", "The share of A's own work that is matched in B", (pair) => pair.coverage.a),
    shareColumn("B in A", "The share of B's own work that is matched in A", (pair) => pair.coverage.b),
    statusColumn,
  ],
};

function casesView() {
  const { scored, listed, explained } = data.unflagged;
  const limit = explained < scored && el(
    "p.quiet",
    `Every case opens side by side. Of the ${number(scored)} others, `,
    listed < scored && `the best ${number(listed)} are listed and `,
    `the best ${number(explained)} open. For any other, use plagindex compare.`,
  );
  const list = data.pairs.length ? searchable(caseList) : el("p.empty", `${data.headline}.`);
  return el("div.page", el("h1", "Cases"), limit, el("section.card", list));
}

function entryStatus(entry) {
  if (entry.flagged.length) return "flagged";
  if (entry.standing !== "checked") return entry.standing;
  return entry.combined > 0 ? "flagged before" : "not flagged";
}

const judged = (entry) => entry.standing !== "not checked";
const COMBINED = "The share of their own work that is matched in any of their flagged pairs";

const peopleList = {
  noun: "submission",
  rows: [...entries.values()],
  state: { column: 1, falling: true },
  text: (entry) => searchText(entry.name),
  address: (entry) => personAddress(entry.name),
  columns: [
    nameColumn("Submission", (entry) => entry.name),
    { title: "Best score", key: (entry) => entry.best, cell: (entry) => judged(entry) && meter(entry.best, decimal(entry.best)) },
    shareColumn("Combined coverage", COMBINED, (entry) => entry.combined || null),
    { title: "Flagged pairs", key: (entry) => entry.flagged.length, cell: (entry) => entry.flagged.length || "" },
    { title: "Status", key: entryStatus, cell: (entry) => badge(entryStatus(entry)) },
  ],
};

function peopleView(bin) {
  const statuses = new Set(peopleList.rows.map(entryStatus));
  const filters = Object.fromEntries([...statuses].map((status) => [capitalised(status), (entry) => entryStatus(entry) === status]));
  let { state } = peopleList;
  if (bin) {
    const inBin = new Set(standing("checked").filter((entry) => binOf(entry) === Number(bin)));
    state = { column: 1, falling: true, filter: binLabel(Number(bin)) };
    filters[state.filter] = (entry) => inBin.has(entry);
  }
  return el("div.page", el("h1", "People"), el("section.card", searchable({ ...peopleList, filters, state })));
}

/** One strip for each flagged partner: where in this submission their matches fall. */
function coverageMap(entry) {
  const sources = entry.flagged.filter(evidenceOf).slice(0, 12).map((pair) => ({ pair, side: pair.a === entry.name ? "a" : "b" }));
  if (!sources.length) return null;
  const starts = new Map();
  let length = 0;
  for (const { path, file } of sources.flatMap(({ pair, side }) => evidenceOf(pair)[side])) {
    if (starts.has(path)) continue;
    starts.set(path, length);
    length += data.files[file].text.length;
  }
  const stretches = ({ pair, side }) => evidenceOf(pair).fragments.map((fragment) => {
    const [path, start, end] = fragment[side];
    const place = `left:${(100 * (starts.get(path) + start)) / length}%;width:${(100 * (end - start)) / length}%`;
    return el("span", { style: place, title: path });
  });
  const strip = (label, parts) => [label, el("div.strip", { "aria-hidden": true }, parts)];
  return el(
    "section.card",
    el("h2", "Where the matches fall, from the submission's first line to its last"),
    el(
      "div.strips",
      sources.length > 1 && strip(el("strong", sources.length < entry.flagged.length ? "These together" : "Together"), sources.map(stretches)),
      sources.map((source) => strip(el("a", { href: caseAddress(source.pair) }, source.pair[opposite(source.side)]), stretches(source))),
    ),
  );
}

function personView(place) {
  const entry = peopleList.rows[place];
  if (!entry) return null;
  const own = (pair) => (pair.a === entry.name ? "a" : "b");
  const attempts = peopleList.rows.filter((other) => other !== entry && other.people?.some((id) => entry.people?.includes(id)));
  const columns = [
    caseColumn,
    scoreColumn("Score", (pair) => pair.score),
    nameColumn("Matches", (pair) => pair[opposite(own(pair))]),
    shareColumn("Share of this one", null, (pair) => pair.coverage[own(pair)]),
    shareColumn("Share of the other", null, (pair) => pair.coverage[opposite(own(pair))]),
    statusColumn,
  ];
  return el(
    "div.page",
    el("div.heading", el("h1", entry.name), badge(entryStatus(entry))),
    el("section.card", facts([
      ["Combined coverage", entry.combined > 0 && [meter(entry.combined, percent(entry.combined)), el("span.quiet", COMBINED)]],
      ["Best score", judged(entry) && meter(entry.best, decimal(entry.best))],
      ["Not checked", entry.why],
      ...submissionFacts(entry),
      ["Their other submissions", attempts.length > 0 && el("span.names", attempts.map((other) => el("span", personLink(other.name))))],
    ])),
    coverageMap(entry),
    entry.pairs.length > 0 && el("section.card", el("h2", "Pairs"), table(columns, entry.pairs, {}, caseList.address)),
    skippedCard(data.skipped.filter((item) => item.owner === entry.name)),
  );
}

function submissionFacts(entry) {
  const owners = entry.owners?.join(", ");
  return [
    ["By", owners !== entry.name && owners],
    ["Collection", entry.collection + (entry.role === "current" ? "" : ` (${entry.role})`)],
    ["Files", number(entry.files) + (entry.absent ? ", no longer at their source" : "")],
    ["Submitted", entry.submitted && moment(entry.submitted)],
    ["Commit", entry.commit],
  ];
}

function skippedCard(rows) {
  const columns = [nameColumn("Submission", (item) => item.owner), textColumn("Path", (item) => item.path), textColumn("Reason", (item) => item.reason)];
  const list = { noun: "item", rows, columns, state: {}, filters: {}, text: (item) => Object.values(item).join(" ") };
  const content = rows.length > 10 ? searchable(list) : table(columns, rows);
  return rows.length > 0 && el("section.card", el("h2", "Skipped, or read only in part"), content);
}

function uncheckedView() {
  const [unchecked, tooLittle] = [standing("not checked"), standing("too little code to judge")];
  const columns = [nameColumn("Submission", (entry) => entry.name), textColumn("Reason", (entry) => entry.why)];
  const cards = [
    unchecked.length > 0 && el(
      "section.card.warning",
      el("h2", `${counted(unchecked.length, "submission")} with nothing readable`),
      el("p.quiet", "These were compared with nobody. Ask for the work again, or look at it yourself."),
      table(columns, unchecked),
    ),
    tooLittle.length > 0 && el(
      "section.card",
      el("h2", `${counted(tooLittle.length, "submission")} with ${data.too_little}`),
      el("p.quiet", "So little of this is their own that a match would mean nothing."),
      el("p.names", tooLittle.map((entry) => el("span", personLink(entry.name)))),
    ),
    skippedCard(data.skipped),
  ].filter(Boolean);
  return el("div.page", el("h1", "Not checked"), cards.length ? cards : el("p.card.empty", "Everything was read and checked."));
}
