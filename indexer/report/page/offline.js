// The page as a file: everything is embedded, and marks wait in the browser until they are saved and imported.

/** The name is asked once, for all reports. A random name for this browser stands in where none is given. */
const reviewer = {
  key: "plagindex:reviewer",

  load() {
    this.store(storage.get(this.key) ?? { name: "", browser: randomId() });
  },

  store({ name, browser = this.browser }) {
    Object.assign(this, { name: name.trim(), browser });
    storage.set(this.key, { name: this.name, browser });
  },
};

const fileKeeper = {
  prefix: "plagindex:marks:",
  changed() {},

  /** A verdict without a name is anyone's, as it is for the import. */
  isOwn(opinion) {
    if (!opinion.reviewer || [...review.marks.values()].some((marks) => marks.some((mark) => mark.id === opinion.id))) return true;
    return opinion.reviewer.localeCompare(reviewer.name, "en", { sensitivity: "accent" }) === 0;
  },

  /** A report that was made from the index after a mark was saved shows what the index has. */
  isPending(mark) {
    return !mark.sent || data.command === "scan" || new Date(mark.sent) > new Date(data.created);
  },

  signature(pair) {
    const name = el("input", { "aria-label": "Your name", placeholder: "Your name, saved with your verdicts", value: reviewer.name, maxlength: 200 });
    name.addEventListener("input", () => {
      reviewer.store({ name: name.value });
      announceReview();
    });
    const missed = el("p.warning-text");
    const refresh = () => refill(missed, wasNotImported(pair) && "You saved a mark on this case that the index does not have. Import its file.");
    return Object.assign(el("div", missed, reviewer.name ? el("details.quiet", el("summary", `Reviewing as ${reviewer.name}`), name) : name), { refresh });
  },
};

function wasNotImported(pair) {
  const last = review.marks.get(pair.id)?.at(-1);
  if (!last || fileKeeper.isPending(last) || !(last.said.verdict || last.said.note)) return false;
  const own = review.own(pair);
  const differs = ["verdict", "note"].some((name) => last.said[name] && last.said[name].trim() !== own[name]);
  return differs && opinionsOf(pair).every((opinion) => last.seen.includes(opinion.id));
}

/** By case. Also those of this class's cases that this report no longer lists, or they would never be saved. */
function marksToSave() {
  const parties = new Set([...entries.values()].map((entry) => entry.version.split(":")[0]));
  const isHere = (id) => pairs.has(id) || id.split("-").every((half) => parties.has(half));
  const stillSays = (mark, place, marks) => Object.keys(mark.said).some((name) => !marks.slice(place + 1).some((later) => name in later.said));
  const found = [...review.marks].filter(([id]) => isHere(id)).map(([id, marks]) => [id, marks.filter(fileKeeper.isPending).filter(stillSays)]);
  return found.filter(([, marks]) => marks.length);
}

function saveVerdicts() {
  const [saved, sent] = [marksToSave(), new Date().toISOString()];
  const verdicts = saved.flatMap(([id, marks]) => marks.map(({ id: mark, said, time, versions, seen }) => ({
    id,
    verdict: "verdict" in said ? (said.verdict ?? "withdrawn") : null,
    note: said.note ?? null,
    time,
    mark,
    versions,
    seen,
    settles: Boolean(said.settles),
  })));
  download("verdicts.json", "application/json", JSON.stringify({ reviewer: reviewer.name, browser: reviewer.browser, verdicts }, null, 2) + "\n");
  const ids = new Set(verdicts.map((verdict) => verdict.mark));
  for (const [id] of saved) review.update(id, (marks) => marks.map((mark) => (ids.has(mark.id) ? { sent, ...mark } : mark)));
  announceReview();
}

const hasUnsaved = (saved) => saved.some(([, marks]) => marks.some((mark) => !mark.sent));

function saveButton() {
  const saved = marksToSave();
  const label = `Save ${counted(saved.length, "verdict")}`;
  const attributes = { id: "save", onclick: saveVerdicts, title: "A file for: plagindex review --import verdicts.json" };
  return saved.length > 0 && (hasUnsaved(saved) ? el("button.button.primary", attributes, label) : el("button.button", attributes, `${label} again`));
}

load(embedded);
const onlyPair = data.command === "compare" && data.pairs.length === 1 ? data.pairs[0] : null;
const onlyPerson = data.command === "person" && data.students.find((student) => student.asked)?.submissions[0];

const site = {
  views: RESULT_VIEWS,
  home: onlyPair ? caseAddress(onlyPair) : onlyPerson ? personAddress(onlyPerson) : "#overview",
  list: onlyPair ? null : "#cases",
  tabs: () => (onlyPair ? [tab("cases", "Comparison", 0, site.home), tab("overview", "Overview"), uncheckedTab()] : resultTabs()),
  tools: () => review.keeper && saveButton(),
  opens: (pair) => Boolean(pair.evidence),
};

if (data.kind === "case") {
  bar.parentNode.remove();
  view.replaceChildren(paperView(data.pairs[0]));
} else {
  reviewer.load();
  addEventListener("storage", ({ key }) => key === reviewer.key && Object.assign(reviewer, storage.get(key)));
  if (data.command !== "compare") review.start(fileKeeper);
  addEventListener("beforeunload", (event) => !storage.lasts && hasUnsaved(marksToSave()) && event.preventDefault());
  startNavigation();
}
