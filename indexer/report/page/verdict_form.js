// What others said of a case, and the controls for one's own verdict. Both follow what arrives from elsewhere.

function opinionList(pair) {
  const item = ({ verdict, reviewer, date, note }) => el("li", badge(verdict ?? "note"), reviewer && ` by ${reviewer}`, date && ` on ${date}`, note && `: ${note}`);
  const opinions = opinionsOf(pair);
  return opinions.length > 0 && [
    el("h2", pair.disputed ? "Reviewers disagree" : isReopened(pair) ? "Reopened" : "Recorded"),
    isReopened(pair) ? el("p", pair.note) : el("ul.reasons.opinions", opinions.map(item)),
  ];
}

function verdictForm(pair) {
  const note = el("textarea", { rows: 1, maxlength: 20_000, "aria-label": "Note", placeholder: "Note", oninput: () => review.mark(pair, { note: note.value }) });
  const settles = el("input", { type: "checkbox", onchange: () => review.mark(pair, { settles: settles.checked }) });
  const settlesLabel = el("span");
  const settling = el("label.settle", settles, settlesLabel);
  const outdated = el("p.warning-text");
  const choice = (key, label, verdict) => keyed(key, `${STATUS_SIGNS[verdict]} ${label}`,
    () => review.mark(pair, { verdict: review.own(pair).verdict === verdict ? null : verdict }), { "data-status": verdict });
  const buttons = [choice("c", "Confirm", "confirmed"), choice("d", "Dismiss", "dismissed")];
  const signature = review.keeper.signature(pair);

  function refresh() {
    const own = review.own(pair);
    for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.status === own.verdict);
    // The index trims a note, which must not eat the space that was just typed.
    if (note.value.trim() !== own.note.trim()) note.value = own.note;
    settles.checked = own.settles;
    settling.hidden = isReopened(pair) || !review.others(pair).some(({ verdict }) => verdict && verdict !== own.verdict);
    refill(settlesLabel, own.verdict ? "Settle it: replace the other verdicts" : "Withdraw the recorded verdicts");
    const last = review.pending(pair).findLast((mark) => "verdict" in mark.said);
    refill(outdated, last && review.isOutdated(last, pair) && `You ${last.said.verdict} an earlier version of this work. Look at it again.`);
    signature.refresh();
  }
  return Object.assign(el("div.verdict", outdated, el("div.row", buttons), note, settling, signature), { refresh });
}
