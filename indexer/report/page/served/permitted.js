// Code that everyone may use, such as a lecture's. It counts as starter code for the whole class until that is undone.

let permitted = [];

async function fetchPermitted() {
  ({ permitted } = await request("GET", "permitted", { query: { collection } }));
}

/** Either change bears on every case, so the class is checked again. */
async function showEffect(said, ...buttons) {
  const before = cases().length;
  await checkAgain();
  notice("permitted", `${said} The class has ${counted(cases().length, "case")} now, and had ${number(before)}.`, buttons, closing("permitted"));
}

function undoButton({ id }) {
  const undo = () => request("DELETE", `permitted/${addressPart(id)}`).then(() => showEffect("The code counts as evidence again."), showFailure);
  return el("button.button", { onclick: undo }, "Undo");
}

function askToPermit(pair, match) {
  const [path, start, end] = match.fragment.a;
  const note = el("input", { placeholder: "Lecture 7, slide 12", maxlength: 500 });
  const progress = progressLine();
  const permit = () => progress.run(button, async () => {
    const json = { collection, case: pair.id, version: entries.get(pair.a).version, path, start, end, note: note.value };
    const added = await request("POST", "permitted", { json });
    dialog.close();
    await showEffect("The code is permitted.", undoButton(added));
  });
  const button = el("button.button.primary", { onclick: permit }, "Permit it");
  const { source } = match;
  const indent = source.text.slice(source.starts[match.first], match.start).replace(/\S/g, " ");
  const dialog = showDialog(`Permit match ${match.place + 1}`, [
    el("p", `It will count as starter code for everyone in ${collection}, and so be no evidence in any case. You can undo this.`),
    el("pre.excerpt", scrollable("The code"), indent + source.text.slice(match.start, match.end)),
    field("Where it comes from", note),
    progress,
  ], button);
  note.focus();
}

function permittedView() {
  const card = (item) => el(
    "section.card",
    el("div.heading", el("h2", item.note || "Permitted code"), undoButton(item)),
    el("p.quiet", `By ${item.reviewer} on ${moment(item.time)}`),
    el("pre.excerpt", scrollable("The code"), item.text),
  );
  const none = el("p.card.empty", "Nothing is permitted. In a case, choose a match and press Permit.");
  return el("div.page", el("h1", "Permitted code"), el("p.quiet", "It counts as starter code for the whole class."), permitted.length ? permitted.map(card) : none);
}
