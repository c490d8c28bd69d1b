// What reviewers said of each case, and this reviewer's marks on their way into the index.
//
// A mark holds only what was changed (`said`: a verdict, a note, or that it settles). Once it is `sent`, in a file or
// to the server, it never changes again, so sending it twice cannot pass an old verdict off as a new one.

/** Local storage, or without it memory. */
const storage = {
  memory: new Map(),
  lasts: true,

  get(key) {
    try {
      return this.memory.get(key) ?? JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  },

  set(key, value) {
    try {
      if (value) localStorage.setItem(key, JSON.stringify(value));
      else localStorage.removeItem(key);
      this.memory.delete(key);
    } catch {
      this.lasts = false;
      this.memory.set(key, value);
    }
  },

  keys() {
    try {
      return [...Object.keys(localStorage), ...this.memory.keys()];
    } catch {
      return [...this.memory.keys()];
    }
  },
};

const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16).padStart(16, "0");
const announceReview = () => document.dispatchEvent(new Event("reviewed"));

/** The pair's two submissions, then their owners' other attempts. A dismissal covers only these. */
function versionsShown(pair) {
  const halves = pair.id.split("-");
  const attempts = [...entries.values()].filter((entry) => halves.includes(entry.version.split(":")[0]));
  return [...new Set([entries.get(pair.a), entries.get(pair.b), ...attempts].map((entry) => entry.version))];
}

function opinionsOf(pair) {
  if (pair.opinions?.length) return pair.opinions;
  return pair.verdict || pair.note ? [{ reviewer: "", verdict: pair.verdict, note: pair.note }] : [];
}

const isReopened = (pair) => !pair.verdict && !pair.disputed && opinionsOf(pair).some((opinion) => opinion.verdict);

const review = {
  /** Has `prefix`, `isOwn(opinion)`, `isPending(mark)`, `changed(pair, change)` and `signature(pair)`. */
  keeper: null,
  marks: new Map(),

  /** Each case has a key of its own, so that neither another tab nor a new report replaces its marks. */
  start(keeper) {
    this.keeper = keeper;
    const read = (key) => key?.startsWith(keeper.prefix) && this.marks.set(key.slice(keeper.prefix.length), storage.get(key) ?? []);
    storage.keys().forEach(read);
    addEventListener("storage", ({ key }) => {
      read(key);
      announceReview();
    });
  },

  /** `change` gets the marks as they are stored now, and returns the new ones. */
  update(id, change) {
    const marks = change(storage.get(this.keeper.prefix + id) ?? []);
    storage.set(this.keeper.prefix + id, marks.length ? marks : null);
    this.marks.set(id, marks);
  },

  pending(pair, marks = this.marks.get(pair.id) ?? []) {
    return marks.filter((mark) => this.keeper.isPending(mark));
  },

  /** A verdict says nothing about work that was handed in after it. */
  isOutdated(mark, pair) {
    return Boolean(mark.said.verdict) && SIDES.some((side) => !mark.versions.includes(entries.get(pair[side]).version));
  },

  isTouched(pair) {
    return opinionsOf(pair).length > 0 || this.pending(pair).length > 0;
  },

  /** This reviewer's word: what is recorded, with the marks laid over it. */
  own(pair, marks = this.pending(pair)) {
    const recorded = opinionsOf(pair).filter((opinion) => this.keeper?.isOwn(opinion));
    const verdict = isReopened(pair) ? null : (recorded.findLast((opinion) => opinion.verdict)?.verdict ?? null);
    const said = marks.map((mark) => (this.isOutdated(mark, pair) ? { ...mark.said, verdict: null, settles: false } : mark.said));
    return Object.assign({ verdict, note: recorded.at(-1)?.note ?? "", settles: false }, ...said);
  },

  others(pair) {
    return opinionsOf(pair).filter((opinion) => !this.keeper?.isOwn(opinion));
  },

  /** The different verdicts that stand, or will once the marks are recorded. */
  verdicts(pair) {
    const marks = this.pending(pair);
    if (!marks.length) return pair.disputed ? ["confirmed", "dismissed"] : [pair.verdict].filter(Boolean);
    const settled = marks.findLast((mark) => "settles" in mark.said);
    const own = this.own(pair);
    const others = isReopened(pair) ? [] : this.others(pair).filter((opinion) => !(own.settles && settled.seen.includes(opinion.id)));
    return [...new Set([own, ...others].map((opinion) => opinion.verdict).filter(Boolean))];
  },

  notes(pair) {
    if (!this.pending(pair).some((mark) => "note" in mark.said)) return pair.note;
    return [...new Set([...this.others(pair), this.own(pair)].map((opinion) => opinion.note).filter(Boolean))].join(" / ");
  },

  mark(pair, change) {
    this.update(pair.id, (marks) => {
      const sent = marks.filter((mark) => mark.sent);
      const unsent = marks.find((mark) => !mark.sent);
      const before = this.own(pair, this.pending(pair, sent));
      const wanted = { ...unsent?.said, ...change };
      const said = Object.fromEntries(Object.entries(wanted).filter(([name, value]) => value !== before[name]));
      if ("settles" in said || ("verdict" in said && before.settles)) {
        Object.assign(said, { verdict: before.verdict, settles: before.settles, ...said });
      }
      if (!Object.keys(said).length) return sent;
      const edited = new Date().toISOString();
      const seen = [...opinionsOf(pair), ...sent].map((each) => each.id).filter(Boolean);
      const decided = unsent && "verdict" in said && Object.keys(change).join() === "note" ? unsent : { time: edited, versions: versionsShown(pair), seen };
      return [...sent, { id: randomId(), said, edited, time: decided.time, versions: decided.versions, seen: decided.seen }];
    });
    this.keeper.changed(pair, change);
    announceReview();
  },
};

function statusOf(pair) {
  const verdicts = review.verdicts(pair);
  return verdicts.length > 1 ? "disputed" : (verdicts[0] ?? (pair.flagged ? "to review" : "not flagged"));
}

const STATUS_SIGNS = { confirmed: "✓", dismissed: "✕", disputed: "≠", "to review": "●", flagged: "●", "not checked": "!", note: "✎" };

function badge(status) {
  const sign = el("span", { "aria-hidden": true }, STATUS_SIGNS[status] ?? "○");
  return el("span.badge", { "data-status": status }, sign, capitalised(status));
}
