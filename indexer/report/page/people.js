// The list of people, one person's page, and people who are close in several assignments.

function entryStatus(entry) {
  if (flaggedPairs(entry).length) return "flagged";
  if (entry.standing !== "checked") return entry.standing;
  return entry.combined > 0 && !entry.pairs.some((pair) => pair.flagged) ? "flagged before" : "not flagged";
}

const judged = (entry) => entry.standing !== "not checked";
const combinedCoverage = (entry) => (entryStatus(entry).startsWith("flagged") && entry.combined) || null;
const COMBINED = "The share of their own work that is matched in any of their flagged pairs";
const PAIRED_BY_NAME = "Where many have the same code, each is paired with one of them, chosen by name. That one is not the source.";

/** Those with the same code are linked with the same people, whichever of them the pairs happen to name. */
function linkCounter() {
  const counts = new Map();
  const withTwins = (name) => entries.get(name).twins ?? [name];
  const count = (names) => {
    const paired = new Set(names.flatMap((name) => flaggedPairs(entries.get(name))).flatMap((pair) => [pair.a, pair.b]));
    return new Set([...new Set([...paired].map(withTwins))].flat()).size - 1;
  };
  return (entry) => {
    const key = entry.twins ?? entry;
    if (!flaggedPairs(entry).length) return 0;
    if (!counts.has(key)) counts.set(key, count(withTwins(entry.name)));
    return counts.get(key);
  };
}

function entryColumns() {
  const links = linkCounter();
  return [
    nameColumn("Submission", (entry) => entry.name),
    { title: "Best score", key: (entry) => entry.best, cell: (entry) => judged(entry) && meter(entry.best, decimal(entry.best)) },
    shareColumn("Combined coverage", COMBINED, combinedCoverage),
    { title: "Linked with", help: "How many others flagged pairs link it with", key: links, cell: (entry) => links(entry) || "" },
    { title: "Status", key: entryStatus, cell: (entry) => badge(entryStatus(entry)) },
  ];
}

const peopleStates = new Map();

/** `part` is what a figure of the overview counts: "checked", or the number of a bar. */
function peopleView(part) {
  const listed = [...entries.values()];
  const statuses = new Set(listed.map(entryStatus));
  const options = new Map([...statuses].map((status) => [capitalised(status), (entry) => entryStatus(entry) === status]));
  const chosen = part === "checked" ? "Checked" : part && binLabel(Number(part));
  const among = new Set(standing("checked").filter((entry) => part === "checked" || binOf(entry) === Number(part)));
  if (chosen) options.set(chosen, (entry) => among.has(entry));
  if (!peopleStates.has(part)) peopleStates.set(part, { column: 1, falling: true, Show: chosen });
  return el("div.page", el("h1", "People"), el("section.card", searchable({
    noun: "submission",
    rows: listed,
    columns: entryColumns(),
    state: peopleStates.get(part),
    texts: (entry) => [...namesOf(entry.name), ...entry.students.flatMap((student) => student.ids)],
    address: (entry) => personAddress(entry.name),
    filters: [{ label: "Show", all: "All", options }, ...classFilters((entry) => [entry.name])],
  })));
}

function studentLink(name) {
  const { submissions = [], full_name: full } = students.get(name) ?? {};
  const first = submissions.find((each) => entries.has(each));
  return [first ? el("a.name", { href: personAddress(first) }, name) : name, full && full !== name && el("span.quiet", ` ${full}`)];
}

function recurringCard(listed) {
  const assignment = (close) => el("li", `${close.collection}: ${close.place}`, close.flagged && [", ", badge("flagged")],
    pairs.has(close.id) && [" ", caseLink(pairs.get(close.id))]);
  const item = (pair) => el("div.recurring", el("h3", studentLink(pair.a), " and ", studentLink(pair.b)), el("p", pair.sentences.join(" ")),
    el("ul.reasons", pair.close.map(assignment)));
  return listed.length > 0 && el("section.card", el("h2", data.recurring_title), el("p.quiet", data.recurring_caution), listed.map(item));
}

const mappedPairs = (entry) => flaggedPairs(entry).filter(site.opens).slice(0, 12);
const entryAt = (name) => entries.get(name) ?? [...entries.values()].find((entry) => entry.name.toWellFormed() === name);

/** One strip for each flagged partner: where in this submission their matches fall. */
function coverageMap(entry) {
  const sources = mappedPairs(entry).filter((pair) => pair.evidence).map((pair) => ({ pair, side: sideOf(pair, entry.name) }));
  if (!sources.length) return null;
  const starts = new Map();
  let length = 0;
  for (const { path, file } of sources.flatMap(({ pair, side }) => pair.evidence[side])) {
    if (starts.has(path)) continue;
    starts.set(path, length);
    length += file.text.length;
  }
  const stretches = ({ pair, side }) => pair.evidence.fragments.map((fragment) => {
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
      sources.length > 1 && strip(el("strong", sources.length < flaggedPairs(entry).length ? "These together" : "Together"), sources.map(stretches)),
      sources.map((source) => strip(el("a", { href: caseAddress(source.pair) }, source.pair[opposite(source.side)]), stretches(source))),
    ),
  );
}

/** In every assignment and term, with other attempts and commits. */
function otherWorkOf(entry) {
  const named = new Set(entry.students.flatMap((student) => student.submissions));
  const party = (one) => one.version.split(":")[0];
  const isTheirs = (other) => named.has(other.name) || party(other) === party(entry) || other.people?.some((id) => entry.people?.includes(id));
  return [...entries.values()].filter((other) => other !== entry && isTheirs(other));
}

function personView(name) {
  const entry = entryAt(name);
  if (!entry) return null;
  const others = otherWorkOf(entry);
  const elsewhere = [...new Set(others.flatMap((other) => other.pairs))].filter((pair) => isCase(pair) && !entry.pairs.includes(pair));
  const own = (pair) => sideOf(pair, entry.name);
  const columns = [
    caseColumn,
    scoreColumn("Score", (pair) => pair.score),
    nameColumn("Matches", (pair) => pair[opposite(own(pair))]),
    shareColumn("Share of this one", null, (pair) => pair.coverage[own(pair)]),
    shareColumn("Share of the other", null, (pair) => pair.coverage[opposite(own(pair))]),
    statusColumn,
  ];
  const ofStudents = (value) => [...new Set(entry.students.flatMap(value))].filter(Boolean).join(", ");
  return el(
    "div.page",
    el("div.heading", el("h1", entry.name), badge(entryStatus(entry))),
    el("section.card", facts([
      ["Name", entry.full_name],
      ["Section", ofStudents((student) => student.sections)],
      ["Combined coverage", combinedCoverage(entry) && [shareMeter(entry.combined), el("span.quiet", COMBINED)]],
      ["Best score", judged(entry) && meter(entry.best, decimal(entry.best))],
      ["Not checked", entry.why],
      ...submissionFacts(entry),
      ["Handed in nothing for", ofStudents((student) => student.missing)],
    ])),
    coverageMap(entry),
    entry.pairs.length > 0 && el("section.card", el("h2", "Pairs"), entry.twins?.length > 2 && el("p.quiet", PAIRED_BY_NAME), table(columns, entry.pairs, {}, openAddress)),
    elsewhere.length > 0 && el("section.card", el("h2", "Their cases in other work"), caseTable(elsewhere)),
    recurringCard(data.recurring.filter((pair) => entry.students.some((student) => [pair.a, pair.b].includes(student.name)))),
    others.length > 0 && el("section.card", el("h2", "Their other submissions"), table(entryColumns(), others, {}, (other) => personAddress(other.name))),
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
    ["Commit", entry.commit && entry.commit.slice(0, 12) + (entry.other_version ? ", not the version that counts" : "")],
  ];
}
