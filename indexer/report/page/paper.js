// The case file: one pair, laid out for paper, with nothing about anyone else.

const ALIGNED_CELLS = 4e6;

/** Rows of [line of A, line of B], with lines of the same shape facing each other (longest common subsequence). */
function facing(a, b) {
  const [rows, columns] = [a.length, b.length + 1];
  const fits = rows * columns <= ALIGNED_CELLS;
  const best = new Uint16Array(fits ? (rows + 1) * columns : 0);
  const worth = (x, y) => (a[x].shape !== b[y].shape ? 0 : a[x].shape.length > 2 ? 3 : 1);
  for (let x = fits ? rows - 1 : -1; x >= 0; x -= 1) {
    for (let y = b.length - 1; y >= 0; y -= 1) {
      const at = x * columns + y;
      best[at] = Math.max(best[at + columns], best[at + 1], best[at + columns + 1] + worth(x, y));
    }
  }
  const faced = [];
  for (let x = 0, y = 0; x < a.length || y < b.length; ) {
    const at = x * columns + y;
    if (!fits || x === a.length || y === b.length) faced.push([x < a.length ? a[x++] : null, y < b.length ? b[y++] : null]);
    else if (best[at] === best[at + columns + 1] + worth(x, y)) faced.push([a[x++], b[y++]]);
    else if (best[at] === best[at + columns]) faced.push([a[x++], null]);
    else faced.push([null, b[y++]]);
  }
  return faced;
}

function excerptLines({ source, first, last, start, end }) {
  const lines = [];
  const context = source.prose ? 0 : 80;
  for (let line = first; line <= last; line += 1) {
    const [lineStart, lineEnd] = source.bounds(line);
    const [from, to] = [Math.max(lineStart, start - context), Math.min(lineEnd, end + context)];
    const text = source.text.slice(from, to);
    const shape = text.replace(NAME, "x").replace(/\s|(?<=\S\s*)\{\s*$/g, "");
    if (shape) lines.push({ line, from, to, shape, indent: text.search(/\S/) });
  }
  const indent = lines.reduce((least, line) => Math.min(least, line.indent), Infinity);
  const isAside = (at) => source.grey[at] || COLOURS[source.colour[at]] === "comment";
  const outside = (piece, offset) => (offset < start || offset >= end) && piece.classList.add("outside");
  return lines.map(({ line, from, to, shape }) => ({
    margin: source.margin(line),
    shape,
    isAside: Array.from(source.text.slice(from, to).matchAll(/\S/g), ({ index }) => from + index).every(isAside),
    pieces: source.pieces(from + indent, to, outside),
    style: source.prose ? null : `--hang:${hangingIndent(source.text.slice(from + indent, to).match(/^\s*/)[0])}`,
  }));
}

const facingLines = (matches) => facing(...matches.map(excerptLines));

function paperMatch(matches, most = Infinity) {
  const [a] = matches;
  const lines = facingLines(matches);
  // Where there is no room for all, comments and starter code make way for the evidence.
  const telling = lines.filter((both, place) => !place || !both.every((line) => !line || line.isAside));
  const kept = lines.length > most ? telling.slice(0, most) : lines;
  const cells = (line) => [el("td.no", line?.margin), el("td.text", { style: line?.style }, line?.pieces)];
  const place = (match, side) => el("th", { colspan: 2 }, `${SIDES[side].toUpperCase()}: ${match.source.path}, ${match.where}`);
  return el(
    "section.exhibit",
    el("h3", `Match ${a.place + 1}`, el("span", fragmentFacts(a))),
    a.fragment.renamed.length > 0 && el("p.renamings", "Renamed: ", renamings(a.fragment)),
    el(
      a.source.prose ? "table.listing.prose" : "table.listing",
      el("colgroup", SIDES.map(() => [el("col.no"), el("col")])),
      el("thead", el("tr", matches.map(place))),
      el("tbody", kept.map((both) => el("tr", both.map(cells)))),
    ),
    lines.length > most && el("p.quiet", `${number(kept.length)} of the match's ${number(lines.length)} lines.`),
  );
}

function partiesTable(pair) {
  const about = SIDES.map((side) => new Map([
    ["Submission", pair[side]],
    ["Name", entries.get(pair[side]).full_name],
    ...submissionFacts({ ...entries.get(pair[side]), collection: withoutOthers(entries.get(pair[side]).collection, pair) }),
    ["Own work matched in the other", percent(pair.coverage[side])],
  ]));
  const row = (term) => about.some((side) => side.get(term)) && el("tr", el("th", { scope: "row" }, term), about.map((side) => el("td", side.get(term))));
  return el("table.parties", el("thead", el("tr", el("td"), el("th", "A"), el("th", "B"))), el("tbody", [...about[0].keys()].map(row)));
}

function paperReview(pair) {
  const [status, note, known] = [statusOf(pair), review.notes(pair), pair.evidence.paper_note];
  const verdict = { disputed: "Reviewers disagree. ", confirmed: "Confirmed. ", dismissed: "Dismissed. " }[status];
  return el("p.note", verdict ? el("strong", verdict) : "No verdict has been recorded. ", note === known?.written ? known.printed : withoutOthers(note, pair));
}

function strongestTable(evidence, matches) {
  const where = (match) => `${match.source.path.split("/").at(-1)}, ${match.where}`;
  const row = ([a, b]) => [a.place + 1, where(a), where(b), capitalised(a.fragment.likeness), sizeOf(a),
    evidence.others > 0 && `${number(a.fragment.shared_by)} of ${number(evidence.others)}`];
  const cells = (tag, texts) => el("tr", texts.filter(Boolean).map((text) => el(tag, text)));
  return el(
    "table.strongest",
    el("thead", cells("th", ["Match", "In A", "In B", "Likeness", "Size", evidence.others > 0 && "Others with it"])),
    el("tbody", matches.map((both) => cells("td", row(both)))),
  );
}

/** `room` says how many `lines` of code, `quotes` of each kind and `listed` matches it shows, and if the `appearance`. */
function firstPage(pair, evidence, matches, room) {
  const { strongest, rest } = pair.evidence;
  const clipped = (texts) => texts.slice(0, room.quotes).map((text) => ([...text].length > 120 ? `${[...text].slice(0, 120).join("")}…` : text));
  const listed = strongest.slice(0, room.listed).map((place) => matches[place]);
  return el(
    "section.first-page",
    el("p.masthead", el("span", "Case file ", el("span.id", pair.id)), el("span", `plagindex ${data.version} · ${moment(data.created)}`)),
    el("h1", `${pair.a} and ${pair.b}`),
    el("p.lead", `${evidence.finding}: its score is ${decimal(pair.score)} on a scale from 0 to 1. `, data.caution),
    el(
      "div.columns",
      partiesTable(pair),
      el("h2", "Review"),
      paperReview(pair),
      evidence.reasons.length > 0 && [el("h2", "Why"), bullets(evidence.reasons)],
      room.appearance && appearanceOf(pair.evidence),
      quotes("Comments in both", clipped(evidence.comments)),
      quotes("Strings in both", clipped(evidence.strings)),
    ),
    matches.length > 0 && el("h2", matches.length > 1 ? `The strongest of ${number(matches.length)} matches` : "The match"),
    listed.length > 1 && strongestTable(evidence, listed),
    matches.length > 0 && paperMatch(matches[strongest[0]], room.lines),
    rest && el("section.rest-of-class", el("h2", data.first_page.rest_title), restOfClass(rest, room.lines)),
    matches.length > 0 && el("p.quiet.legend-of-marks", "Identical: the same, apart from layout and comments. Renamed: the same, with other names. " +
      "Restructured: the same operations, library calls and values, written another way. Similar: partly the same. ", keyToMarks(evidence)),
  );
}

/** Long names, lines and notes take room, so the page is measured, and shows less until it fits. */
function fittedFirstPage(pair, evidence, matches) {
  const { lines, quotes: quoted } = data.first_page;
  const sheet = document.body.appendChild(el("div.paper.measured"));
  let room;
  for (let shown = lines; shown >= 3; shown -= 1) {
    room = { lines: shown, quotes: shown > 10 ? quoted : 0, listed: shown > 9 ? 5 : shown > 4 ? 3 : 1, appearance: shown > 6 };
    refill(sheet, firstPage(pair, evidence, matches, room));
    if (sheet.scrollHeight <= sheet.clientHeight) break;
  }
  sheet.remove();
  return [sheet.firstChild, room];
}

function paper(pair) {
  const evidence = pair.evidence.paper ?? pair.evidence;
  const [a, b] = SIDES.map((side) => evidence[side].flatMap((file) => new Source(file, evidence.fragments, side).matches).sort((x, y) => x.place - y.place));
  const matches = a.map((match, place) => [match, b[place]]);
  const [first, room] = fittedFirstPage(pair, evidence, matches);
  const wasShown = (both, place) => place === pair.evidence.strongest[0] && facingLines(both).length <= room.lines;
  const all = (title, texts) => (texts.length > room.quotes || texts.some((text) => text.length > 120)) && quotes(title, texts);
  const remaining = matches.filter((both, place) => !wasShown(both, place));
  const appendix = [
    !room.appearance && appearanceOf(pair.evidence),
    fileShares(evidence),
    all("Comments in both", evidence.comments),
    all("Strings in both", evidence.strings),
    remaining.length > 0 && [el("h2", remaining.length < matches.length ? "The other matches" : "The matches"), remaining.map((both) => paperMatch(both))],
  ].filter(Boolean);
  return el("article.paper", first, appendix.length > 0 && el("section.appendix", el("p.masthead", el("strong", "Appendix"), el("span.id", pair.id)), appendix));
}

function savePaper(sheets, pair) {
  const page = document.implementation.createHTMLDocument(`Case ${pair.id}`);
  page.head.prepend(el("meta", { charset: "utf-8" }));
  page.head.append(document.querySelector("style").cloneNode(true));
  page.documentElement.lang = "en";
  page.body.append(el("main.desk", sheets.cloneNode(true)));
  for (const part of page.querySelectorAll("[hidden]")) part.remove();
  download(`case-${pair.id}.html`, "text/html", `<!doctype html>\n${page.documentElement.outerHTML}`);
}

function paperView(pair) {
  const [inReport, sheets] = [data.kind !== "case", paper(pair)];
  const optional = (part, label) => part && el("label.row", el("input", { type: "checkbox", checked: "", onchange: ({ target }) => (part.hidden = !target.checked) }), label);
  const actions = el(
    "div.row.actions",
    inReport && el("a", { href: caseAddress(pair) }, "← Back to the case"),
    optional(sheets.querySelector(".rest-of-class"), "With classmates' passages"),
    optional(sheets.querySelector(".appendix"), "With the appendix"),
    el("button.button", { onclick: () => savePaper(sheets, pair) }, "Save as its own page"),
    el("button.button.primary", { onclick: () => print() }, "Print"),
  );
  return el("div.desk", actions, sheets);
}
