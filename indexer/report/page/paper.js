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
  const outside = (piece, offset) => (offset < start || offset >= end) && piece.classList.add("outside");
  return lines.map(({ line, from, to, shape }) => ({
    line,
    shape,
    pieces: source.pieces(from + indent, to, outside),
    style: source.prose ? null : `--hang:${hangingIndent(source.text.slice(from + indent, to).match(/^\s*/)[0])}`,
  }));
}

function paperMatch(matches) {
  const [a] = matches;
  const cells = (line) => [el("td.no", line && line.line + 1), el("td.text", { style: line?.style }, line?.pieces)];
  const place = (match, side) => el("th", { colspan: 2 }, `${SIDES[side].toUpperCase()}: ${match.source.path}, ${lineRange(match)}`);
  return el(
    "section.exhibit",
    el("h3", `Match ${a.place + 1}`, el("span", fragmentFacts(a))),
    a.fragment.renamed.length > 0 && el("p.renamings", "Renamed: ", renamings(a.fragment)),
    el(
      a.source.prose ? "table.listing.prose" : "table.listing",
      el("colgroup", SIDES.map(() => [el("col.no"), el("col")])),
      el("thead", el("tr", matches.map(place))),
      el("tbody", facing(...matches.map(excerptLines)).map((lines) => el("tr", lines.map(cells)))),
    ),
  );
}

function paper(pair) {
  const shown = evidenceOf(pair);
  const evidence = shown.paper ?? shown;
  const matches = SIDES.map((side) => evidence[side]
    .flatMap((file) => new Source(file, evidence.fragments, side).matches)
    .sort((x, y) => x.place - y.place));
  const about = SIDES.map((side) => new Map([
    ["Submission", pair[side]],
    ...submissionFacts({ ...entries.get(pair[side]), collection: withoutOthers(entries.get(pair[side]).collection, pair) }),
    ["Own work matched in the other", percent(pair.coverage[side])],
  ]));
  const row = (term) => about.some((side) => side.get(term)) && el("tr", el("th", { scope: "row" }, term), about.map((side) => el("td", side.get(term))));
  const { verdict, note } = review.of(pair);
  return el(
    "article.paper",
    el("p.masthead", el("span", "Case file ", el("span.id", pair.id)), el("span", `plagindex ${data.version} · ${moment(data.created)}`)),
    el("h1", `${pair.a} and ${pair.b}`),
    el("p.lead", `${evidence.finding}: its score is ${decimal(pair.score)} on a scale from 0 to 1. `, data.caution),
    el("table.parties", el("thead", el("tr", el("td"), el("th", "A"), el("th", "B"))), el("tbody", [...about[0].keys()].map(row))),
    fileShares(evidence),
    evidence.reasons.length > 0 && [el("h2", "Why"), el("ul.reasons", evidence.reasons.map((reason) => el("li", reason)))],
    quotes("Comments in both", evidence.comments),
    quotes("Strings in both", evidence.strings),
    el("h2", "Review"),
    el("p.note", review.isDisputed(pair) ? el("strong", "Reviewers disagree. ") : verdict ? el("strong", `${capitalised(verdict)}. `) : "No verdict has been recorded. ", note === pair.note ? (shown.paper_note ?? note) : withoutOthers(note, pair)),
    matches[0].length > 0 && [
      el("h2", "The matches"),
      el("p.quiet", "Identical: the same, apart from layout and comments. Renamed: the same, with other names. " +
        "Restructured: the same operations, library calls and values, written another way. Similar: partly the same. ",
        keyToMarks(evidence)),
      matches[0].map((match, place) => paperMatch([match, matches[1][place]])),
    ],
  );
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hang}\p{sc=Thai}]/u;
const LETTERS = /[\p{L}\p{M}\p{Cf}]+|\p{N}+/gu;

/** For what the report's own search for names has not seen, such as a note that was typed in the page. */
function withoutOthers(text, pair) {
  const bare = (word) => plain(word).replace(/\p{Cf}/gu, "").normalize("NFC");
  const words = (name) => (searchText(name).match(LETTERS) ?? []).map(bare);
  const own = new Set([pair.a, pair.b].flatMap(words));
  const others = [...new Set([...entries.keys()].flatMap(words))].filter((name) => !own.has(name));
  const ordinary = new Set(data.ordinary_names);
  const isForm = (word, name) => {
    if (UNSPACED.test(name)) return word.includes(name.length > 2 ? name.slice(1) : name);
    if (/\p{N}/u.test(name)) return name.length > 4 && word === name;
    const stem = name.replace(/(?<=...)[aeiouyаеиоуыяй]$/, "");
    const inflected = stem.length > 3 - /[^a-z]/.test(stem) && word.startsWith(stem) && word.length <= stem.length + 3;
    return word === name || (!ordinary.has(name) && (word === `${name}s` || inflected));
  };
  const isOther = (word) => {
    const [key, capital] = [bare(word), word !== word.toLowerCase()];
    const names = own.has(key) || key.length < 2 ? [] : others.filter((name) => isForm(key, name));
    return names.some((name) => capital || /[^a-z]/.test(key) || (key === name && key.length > 2 && !ordinary.has(name)));
  };
  // A full name goes whole, even where one of the pair has the same first name.
  const fullNames = [...entries.values()].flatMap((entry) => [entry.name, ...(entry.owners ?? [])])
    .filter((name) => name.includes(" ") && text.includes(name) && ![pair.a, pair.b].some((side) => searchText(side).includes(name)));
  const rest = fullNames.reduce((left, name) => left.replaceAll(name, "\0"), text);
  return rest.replace(LETTERS, (word) => (isOther(word) ? "\0" : word)).replace(/\0(?:[ -]\0)*/g, "[another student]");
}

function savePaper(pair) {
  const page = document.implementation.createHTMLDocument(`Case ${pair.id}`);
  page.head.prepend(el("meta", { charset: "utf-8" }));
  page.head.append(document.querySelector("style").cloneNode(true));
  page.documentElement.lang = "en";
  page.body.append(paper(pair));
  download(`case-${pair.id}.html`, "text/html", `<!doctype html>\n${page.documentElement.outerHTML}`);
}

function paperView(pair) {
  const inReport = data.kind === "report";
  const actions = el(
    "div.row.actions",
    inReport && el("a", { href: caseAddress(pair) }, "← Back to the case"),
    inReport && el("button.button", { onclick: () => savePaper(pair) }, "Save as its own page"),
    el("button.button.primary", { onclick: () => print() }, "Print"),
  );
  return el("div.desk", actions, paper(pair));
}
