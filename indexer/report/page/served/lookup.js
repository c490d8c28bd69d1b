// Looks up pasted code or a file in the index. Nothing that is looked up joins it.

let lookupPage = null;

function lookupResult() {
  const columns = [
    { title: "Match", cell: caseLink },
    scoreColumn("Score", (pair) => pair.score),
    nameColumn("Submission", (pair) => pair.b),
    shareColumn("Share of yours", null, (pair) => pair.coverage.a),
    shareColumn("Share of theirs", null, (pair) => pair.coverage.b),
    { title: "Status", cell: (pair) => [badge(pair.flagged ? "flagged" : "not flagged"), pair.label && el("span.tag", pair.label)] },
  ];
  const flagged = data.pairs.filter((pair) => pair.flagged).length;
  return [
    el("h2", flagged ? `${counted(flagged, "submission")} ${flagged === 1 ? "matches" : "match"}` : data.headline),
    flagged > 0 && el("p.quiet", data.caution),
    data.pairs.length > 0 && table(columns, data.pairs, {}, openAddress),
    [...data.notes, ...data.skipped.map(skipNotice)].map((note) => el("p.quiet", note)),
  ];
}

/** It is kept, so that the code and its matches are still there on the way back from one of them. */
function lookupView() {
  if (lookupPage) return lookupPage;
  const code = el("textarea.pasted", { rows: 12, spellcheck: "false" });
  const name = el("input", { placeholder: "pasted" });
  const file = el("input", { type: "file" });
  const [button, progress] = [el("button.button.primary", "Look up"), progressLine()];
  code.addEventListener("input", () => (file.value = ""));
  const lookUp = async (advance) => {
    if (!file.files.length && !code.value.trim()) throw new Error("Paste some code, or choose a file.");
    const form = new FormData();
    form.append("file", file.files[0] ?? new File([code.value], name.value.trim() || "pasted"));
    advance({ stage: "searching" });
    load(await sendForm("page/lookups", form));
    return lookupResult();
  };
  const form = el(
    "form.card",
    { onsubmit: (event) => (event.preventDefault(), progress.run(button, lookUp).then(() => progress.scrollIntoView({ block: "nearest" }))) },
    field("Code", code),
    el("div.fields", field("Its file's name", name, "The ending tells the language. Without one, it is guessed."), field("Or a file or an archive", file)),
    el("div.row", button),
  );
  progress.classList.add("card");
  return (lookupPage = el("div.page", el("h1", "Look up"), el("p.quiet", "Searches all collections that you may see. Nothing is added to the index."), form, progress));
}
