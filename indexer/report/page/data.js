// The embedded result, the ways into it, and the verdicts marked in this browser.

const data = JSON.parse(document.getElementById("data").textContent);
const SIDES = ["a", "b"];
const opposite = (side) => (side === "a" ? "b" : "a");

const entries = new Map(data.submissions.map((entry, place) => [entry.name, { ...entry, place, pairs: [] }]));
const pairs = new Map(data.pairs.map((pair) => [pair.id, pair]));
const flagged = data.pairs.filter((pair) => pair.flagged);
for (const pair of data.pairs) for (const side of SIDES) entries.get(pair[side]).pairs.push(pair);
for (const entry of entries.values()) entry.flagged = entry.pairs.filter((pair) => pair.flagged);

const currentEntries = [...entries.values()].filter((entry) => entry.role === "current");
const standing = (kind) => currentEntries.filter((entry) => entry.standing === kind);
// Two linked submissions are just a case.
const isCouple = (group) => group.kind === "linked" && group.members.length === 2;
const groups = data.groups?.filter((group) => !isCouple(group));
// A ring is one case. Its best pair stands for it, and its card in Groups has the rest.
const ringOf = new Map(groups?.flatMap((group) => group.ring?.map((name) => [name, group]) ?? []));
const ringWith = (pair) => pair.flagged && ringOf.get(pair.a) === ringOf.get(pair.b) && ringOf.get(pair.a);
for (const pair of flagged) if (ringWith(pair)) ringWith(pair).best ??= pair;
const isCase = (pair) => !ringWith(pair) || ringWith(pair).best === pair || Boolean(pair.verdict);
const evidenceOf = (pair) => pair.evidence;
const searchText = (name) => [name, ...(entries.get(name)?.owners ?? [])].join(" ");

const caseAddress = (pair, view = "case") => `#${view}/${encodeURIComponent(pair.id)}`;
const personAddress = (name) => `#person/${entries.get(name).place}`;

function personLink(name) {
  const entry = entries.get(name);
  if (!entry) return name;
  return [el("a.name", { href: personAddress(name) }, name), entry.role !== "current" && el("span.tag", entry.role)];
}

/** The reviewer's name is asked once, for all reports. A random name for this browser stands in where none is given. */
const reviewer = {
  key: "plagindex:reviewer",
  name: "",
  browser: crypto.getRandomValues(new BigUint64Array(1))[0].toString(16),

  load() {
    try {
      const { name, browser } = JSON.parse(localStorage.getItem(this.key)) ?? this;
      Object.assign(this, { name, browser });
    } catch {} // Without storage, it lasts as long as the page.
  },

  store(name) {
    this.name = name.trim();
    try {
      localStorage.setItem(this.key, JSON.stringify({ name: this.name, browser: this.browser }));
    } catch {}
  },

  /** Someone who gave no name is taken for a case's only reviewer. The import knows better. */
  gave(opinion, pair) {
    if (!this.name && pair.opinions.length === 1) return true;
    return !opinion.reviewer || opinion.reviewer.localeCompare(this.name, "en", { sensitivity: "accent" }) === 0;
  },
};
reviewer.load();

/** The pair's two submissions, then their owners' other attempts. A dismissal covers only these. */
function versionsShown(pair) {
  const halves = pair.id.split("-");
  const attempts = data.submissions.filter((entry) => halves.includes(entry.version.split(":")[0]));
  return [...new Set([entries.get(pair.a), entries.get(pair.b), ...attempts].map((entry) => entry.version))];
}

const opinionsOf = (pair) => pair.opinions ?? [];

/** What the note field starts with. Other reviewers' notes are theirs. */
function ownNote(pair) {
  const opinions = opinionsOf(pair);
  if (!opinions.length) return pair.note;
  return opinions.findLast((opinion) => reviewer.gave(opinion, pair))?.note ?? "";
}

const review = {
  key: `plagindex:${data.id}`,
  marked: new Map(),
  unsaved: false,
  remembered: true,

  load() {
    try {
      const stored = JSON.parse(localStorage.getItem(this.key)) ?? { marked: [], unsaved: false };
      this.marked = new Map(stored.marked.filter(([id]) => pairs.has(id)));
      this.unsaved = stored.unsaved;
    } catch {
      this.remembered = false;
    }
  },

  of(pair) {
    return this.marked.get(pair.id) ?? { verdict: pair.verdict, note: pair.note };
  },

  /** Without a verdict, the pair goes back to what the index says. */
  mark(pair, verdict, note, settles) {
    if (this.remembered) this.load(); // Another tab may have marked others.
    if (!verdict || (verdict === pair.verdict && note === ownNote(pair))) this.marked.delete(pair.id);
    else this.marked.set(pair.id, { verdict, note, settles, time: new Date().toISOString(), keepsNote: note !== "" && note === ownNote(pair) });
    this.store(true);
  },

  /** Whether the index has a verdict that this page's mark, if any, leaves standing against another. */
  isDisputed(pair) {
    const mark = this.marked.get(pair.id);
    if (!mark) return Boolean(pair.disputed);
    return !mark.settles && opinionsOf(pair).some((opinion) => opinion.verdict !== mark.verdict && !reviewer.gave(opinion, pair));
  },

  save() {
    if (this.remembered) this.load();
    reviewer.load();
    reviewer.store(reviewer.name);
    const verdicts = [...this.marked].map(([id, { verdict, note, settles, time, keepsNote }]) => ({
      id,
      verdict,
      note: keepsNote ? null : note, // An anonymous page has only the note with placeholders.
      time,
      versions: versionsShown(pairs.get(id)),
      seen: opinionsOf(pairs.get(id)).map((opinion) => opinion.id),
      settles,
    }));
    const saved = { reviewer: reviewer.name, browser: reviewer.browser, verdicts };
    download("verdicts.json", "application/json", JSON.stringify(saved, null, 2) + "\n");
    this.store(false);
  },

  store(unsaved) {
    this.unsaved = unsaved && this.marked.size > 0;
    try {
      localStorage.setItem(this.key, JSON.stringify({ marked: [...this.marked], unsaved: this.unsaved }));
    } catch {
      this.remembered = false;
    }
    document.dispatchEvent(new Event("reviewed"));
  },
};

function statusOf(pair) {
  return review.isDisputed(pair) ? "disputed" : (review.of(pair).verdict ?? (pair.flagged ? "to review" : "not flagged"));
}

const STATUS_SIGNS = { confirmed: "✓", dismissed: "✕", disputed: "≠", "to review": "●", flagged: "●", "not checked": "!" };

function badge(status) {
  const sign = el("span", { "aria-hidden": true }, STATUS_SIGNS[status] ?? "○");
  return el("span.badge", { "data-status": status }, sign, capitalised(status));
}
