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
  mark(pair, verdict, note) {
    if (this.remembered) this.load(); // Another tab may have marked others.
    if (!verdict || (verdict === pair.verdict && note === pair.note)) this.marked.delete(pair.id);
    else this.marked.set(pair.id, { verdict, note });
    this.store(true);
  },

  save() {
    if (this.remembered) this.load();
    const verdicts = [...this.marked].map(([id, { verdict, note }]) => ({ id, verdict, note }));
    download("verdicts.json", "application/json", JSON.stringify({ verdicts }, null, 2) + "\n");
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

const statusOf = (pair) => review.of(pair).verdict ?? (pair.flagged ? "to review" : "not flagged");

const STATUS_SIGNS = { confirmed: "✓", dismissed: "✕", "to review": "●", flagged: "●", "not checked": "!" };

function badge(status) {
  const sign = el("span", { "aria-hidden": true }, STATUS_SIGNS[status] ?? "○");
  return el("span.badge", { "data-status": status }, sign, capitalised(status));
}
