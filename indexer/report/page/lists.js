// The lists of cases and of what was not checked, and the columns that all lists share.

const shareColumn = (title, help, share) => ({
  title, help, key: (row) => share(row) ?? -1, cell: (row) => shareMeter(share(row)),
});
const scoreColumn = (title, score) => ({ title, key: score, cell: (row) => meter(score(row), decimal(score(row))) });
const nameColumn = (title, name) => ({ title, key: name, cell: (row) => personLink(name(row)) });
const textColumn = (title, text) => ({ title, key: text, cell: text });

const openAddress = (pair) => (site.opens(pair) ? caseAddress(pair) : null);
const caseLink = (pair) => el(site.opens(pair) ? "a.id" : "span.id", { href: openAddress(pair) }, pair.id);
const caseColumn = { title: "Case", cell: caseLink };
const statusColumn = {
  title: "Status",
  key: statusOf,
  cell: (pair) => [
    badge(statusOf(pair)),
    pair.label && el("span.tag", pair.label),
    ringWith(pair) && el("a.tag", { href: "#groups" }, `group of ${number(ringWith(pair).ring.length)}`),
    review.notes(pair) && el("span.tag", { title: visible(review.notes(pair)) }, "note"),
    pair.taken_by && el("span.tag", `taken by ${pair.taken_by}`),
  ],
};
const CASE_COLUMNS = [
  caseColumn,
  scoreColumn("Score", (pair) => pair.score),
  nameColumn("A", (pair) => pair.a),
  nameColumn("B", (pair) => pair.b),
  shareColumn("A in B", "The share of A's own work that is matched in B", (pair) => pair.coverage.a),
  shareColumn("B in A", "The share of B's own work that is matched in A", (pair) => pair.coverage.b),
  statusColumn,
];
const caseTable = (listed) => table(CASE_COLUMNS, listed, {}, openAddress);
const STATUSES = ["to review", "disputed", "confirmed", "dismissed"];

/** `namesIn(row)` gives the submissions that a row is about. A filter with nothing to choose is left out. */
function classFilters(namesIn) {
  const filter = (label, all, valuesOf) => {
    const values = [...new Set([...entries.keys()].flatMap(valuesOf))].sort(collator.compare);
    const options = values.map((value) => [value, (row) => namesIn(row).flatMap(valuesOf).includes(value)]);
    return values.length > 1 && { label, all, options: new Map(options) };
  };
  return [filter("Collection", "All collections", (name) => [entries.get(name).collection]), filter("Section", "All sections", sectionsOf)].filter(Boolean);
}

const caseListState = { column: 1, falling: true };

function caseList() {
  const listed = listedPairs();
  const statuses = [...STATUSES, ...(listed.every(isCase) ? [] : ["not flagged"])];
  const options = new Map([...statuses.map((status) => [capitalised(status), (pair) => statusOf(pair) === status]), ...(site.caseFilters ?? [])]);
  const namesIn = (pair) => ringWith(pair)?.best === pair ? ringWith(pair).ring : [pair.a, pair.b];
  return {
    rows: listed,
    columns: CASE_COLUMNS,
    state: caseListState,
    address: openAddress,
    texts: (pair) => [pair.id, ...namesIn(pair).flatMap(namesOf), pair.label, review.notes(pair), pair.taken_by],
    filters: [{ label: "Show", all: "All", options }, ...classFilters(namesIn)],
    tally: (matching) => {
      const [found, all] = [matching, listed].map((some) => some.filter(isCase).length);
      const others = matching.length - found;
      return [found < all && `${number(found)} of `, counted(all, "case"), others > 0 && `, and ${counted(others, "pair")} not flagged`];
    },
  };
}

function casesView() {
  const { scored, listed, explained } = data.unflagged;
  const limit = explained < scored && !site.fetchCase && el(
    "p.quiet",
    `Every case opens side by side. Of the ${number(scored)} others, `,
    listed < scored && `the best ${number(listed)} are listed and `,
    `the best ${number(explained)} open. For any other, use plagindex compare.`,
  );
  const list = pairs.size ? searchable(caseList()) : el("p.empty", `${data.headline}.`);
  return el("div.page", el("h1", "Cases"), limit, el("section.card", list));
}

function skippedCard(items) {
  const columns = [nameColumn("Submission", (item) => item.owner), textColumn("Path", (item) => item.path), textColumn("Reason", (item) => item.reason)];
  const list = { noun: "item", rows: items, columns, state: {}, filters: [], texts: Object.values };
  const content = items.length > 10 ? searchable(list) : table(columns, items);
  return items.length > 0 && el("section.card", el("h2", "Skipped, or read only in part"), content);
}

function classListCards() {
  const [missing, unlisted] = [(student) => student.missing.length, (student) => student.unlisted].map((test) => [...students.values()].filter(test));
  const columns = [
    { title: "Student", key: (student) => student.name, cell: (student) => studentLink(student.name) },
    textColumn("Section", (student) => student.sections.join(", ")),
    textColumn("Nothing in", (student) => student.missing.join(", ")),
  ];
  return [
    missing.length > 0 && el("section.card", el("h2", `Handed in nothing: ${number(missing.length)}`), table(columns, missing)),
    unlisted.length > 0 && el(
      "section.card",
      el("h2", `Not on the class list: ${number(unlisted.length)}`),
      el("p.quiet", "Their work was checked like everyone's."),
      el("p.names", unlisted.map((student) => el("span", studentLink(student.name)))),
    ),
  ];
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
    ...classListCards(),
    skippedCard(data.skipped),
  ].filter(Boolean);
  return el("div.page", el("h1", "Not checked"), cards.length ? cards : el("p.card.empty", "Everything was read and checked."));
}
