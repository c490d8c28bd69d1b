// The collections in the index, and the form that adds an export to one.

const ROLES = { current: "Work to check", template: "Starter code", archive: "Work of an earlier term", reference: "Reference solutions" };

let collections = [];

async function fetchCollections() {
  ({ collections } = await request("GET", "collections"));
}

const collectionAddress = (name) => `?${new URLSearchParams({ collection: name })}`;

function collectionTable() {
  const count = (title, key) => ({ title, key, cell: (row) => number(key(row)) });
  const columns = [
    { title: "Collection", key: (row) => row.name, cell: (row) => (row.role === "current" ? el("a", { href: collectionAddress(row.name) }, row.name) : row.name) },
    textColumn("Holds", (row) => ROLES[row.role] ?? row.role),
    count("Submissions", (row) => row.submissions),
    count("Files", (row) => row.files),
    textColumn("Starter code", (row) => (row.templates ? "Yes" : "None")),
  ];
  return collections.length ? table(columns, collections) : el("p.empty", "The index is empty. Upload a class below.");
}

function uploadForm(onAdded) {
  const file = el("input", { type: "file", name: "file", required: "", multiple: "" });
  const name = el("input", { name: "collection", required: "", list: "collection-names", autocomplete: "off", placeholder: "hw3" });
  const role = el("select", { name: "role" }, Object.entries(ROLES).map(([value, label]) => el("option", { value }, label)));
  const layout = el("input", { name: "layout", placeholder: "{person}/{file}" });
  const [button, progress] = [el("button.button.primary", "Upload"), progressLine()];
  const upload = async (advance) => {
    const sent = new FormData(form);
    if (role.value === "current") sent.delete("role"); // A collection that exists keeps its own.
    if ([...file.files].reduce((bytes, each) => bytes + each.size, 0) > me.upload_bytes) throw new Error(`The server takes at most ${megabytes(me.upload_bytes)} at once.`);
    const job = await finished(await sendForm("uploads", sent, advance), advance);
    await onAdded();
    const canBeChecked = collections.some((each) => each.name === job.collection && each.role === "current");
    return [
      el("p.summary", job.message),
      job.notes.map((note) => el("p.quiet", note)),
      canBeChecked && el("a.button", { href: collectionAddress(job.collection) }, `Check ${job.collection}`),
      job.skipped.length > 0 && folded(`${counted(job.skipped.length, "item")} skipped, or read only in part`, () => bullets(job.skipped.map(skipNotice))),
    ];
  };
  const form = el(
    "form.card",
    { onsubmit: (event) => (event.preventDefault(), progress.run(button, upload)) },
    el("h2", "Upload an export"),
    el(
      "div.fields",
      field("File", file, `The archive as your platform made it, of up to ${megabytes(me.upload_bytes)}.`),
      field("Collection", name, "A new name, or one to add to."),
      field("It holds", role),
      field("Layout", layout, "Only if the people are not told apart rightly without it."),
    ),
    el("datalist", { id: "collection-names" }, collections.map((each) => el("option", { value: each.name }))),
    el("div.row", button),
    progress,
  );
  return form;
}

const megabytes = (bytes) => `${number(Math.round(bytes / 2 ** 20))} MiB`;

function collectionsView() {
  const list = el("section.card", collectionTable());
  const onAdded = () => fetchCollections().then(() => refill(list, collectionTable()));
  return el("div.page", el("h1", "Collections"), list, uploadForm(onAdded));
}
