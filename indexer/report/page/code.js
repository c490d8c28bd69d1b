// Turns a file into lines of coloured pieces. The data counts characters; JavaScript counts UTF-16 units.

const COLOURS = ["", "keyword", "type", "number", "string", "comment"];
const LIKENESS_SIGNS = { identical: "=", renamed: "≈", restructured: "~", similar: "·" };
const NAME = /[\p{L}\p{M}\p{N}_$]+/gu;

function unitOffsets(text) {
  if (!/[\u{10000}-\u{10ffff}]/u.test(text)) return (offset) => offset;
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return (offset) => offsets[offset];
}

/** One file of one side of a pair, with what is known about each of its characters. */
class Source {
  constructor({ path, file: { text, prose, colours }, greyed = [], cells = [] }, fragments = [], side = "a") {
    const unit = unitOffsets(text);
    Object.assign(this, { path, prose, text, cells });
    this.starts = [0, ...Array.from(text.matchAll(/\n(?=[^])/g), (end) => end.index + 1)];
    [this.colour, this.grey, this.renamed] = [0, 1, 2].map(() => new Uint8Array(text.length));
    for (const [kind, edges] of Object.entries(colours)) {
      for (let at = 0; at < edges.length; at += 2) this.colour.fill(COLOURS.indexOf(kind), unit(edges[at]), unit(edges[at + 1]));
    }
    this.greyLabels = new Map();
    for (const [start, end, why] of greyed) {
      this.grey.fill(1, unit(start), unit(end));
      this.greyLabels.set(this.lineAt(unit(start)), why);
    }
    this.matches = fragments.flatMap((fragment, place) => {
      const [matchedPath, start, end] = fragment[side];
      return matchedPath === path ? [this.locate(fragment, place, side, unit(start), unit(end))] : [];
    });
    // Where matches overlap, the shorter is on top, so that each can be clicked.
    this.top = new Int32Array(text.length).fill(-1);
    for (const match of this.matches.toSorted((x, y) => y.end - y.start - (x.end - x.start))) {
      this.top.fill(match.place, match.start, match.end);
    }
    this.edges = new Set(this.matches.flatMap((match) => [match.start, match.end]));
  }

  locate(fragment, place, side, start, end) {
    const names = new Set(fragment.renamed.map((both) => both[SIDES.indexOf(side)]));
    for (const name of names.size ? this.text.slice(start, end).matchAll(NAME) : []) {
      const at = start + name.index;
      const quoted = ["string", "comment"].includes(COLOURS[this.colour[at]]);
      if (names.has(name[0]) && !quoted) this.renamed.fill(1, at, at + name[0].length);
    }
    return { source: this, fragment, place, where: fragment[side][3], start, end, first: this.lineAt(start), last: this.lineAt(Math.max(start, end - 1)) };
  }

  lineAt(offset) {
    let [low, high] = [0, this.starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** What the margin shows: the line's number, or in a notebook its cell and its number there. */
  margin(line) {
    const [first, cell] = this.cells.findLast(([start]) => start <= line + 1) ?? [];
    if (this.cells.some(([start]) => start === line + 2)) return ""; // A cell's heading is no line of the author's.
    return first ? `${cell}:${line + 2 - first}` : `${line + 1}`;
  }

  bounds(line) {
    return [this.starts[line], (this.starts[line + 1] ?? this.text.length + !this.text.endsWith("\n")) - 1];
  }

  /** `decorate(piece, offset)` sees each run of characters that look alike. */
  pieces(from, to, decorate) {
    const look = (at) => this.colour[at] + 8 * this.grey[at] + 16 * this.renamed[at];
    const pieces = document.createDocumentFragment();
    for (let start = from, end = from + 1; start < to; end += 1) {
      if (end < to && look(end) === look(start) && !this.edges.has(end)) continue;
      const piece = document.createElement("span");
      const classes = `${COLOURS[this.colour[start]]}${this.grey[start] ? " grey" : ""}${this.renamed[start] ? " swapped" : ""}`;
      if (classes) piece.className = classes.trim();
      piece.textContent = visible(this.text.slice(start, end));
      decorate(piece, start);
      pieces.append(piece);
      start = end;
    }
    return pieces;
  }
}

/** A wrapped line goes on beyond its own indentation, at a tab stop so that tabs keep their width. */
const hangingIndent = (indent) => `${Math.min(4 * Math.floor(indent.replaceAll("\t", "    ").length / 4) + 4, 24)}ch`;

const sizeOf = (match) => counted(match.fragment.tokens, match.source.prose ? "word" : "token");

function fragmentFacts(match, rarity = match.fragment.rarity) {
  return [capitalised(match.fragment.likeness), sizeOf(match), rarity].filter(Boolean).join(" · ");
}

const appearanceOf = ({ appearance }) => appearance.length > 0 && [el("h2", data.first_page.appearance_title), bullets(appearance)];

function restOfClass({ explanation, passages }, most = Infinity) {
  const passage = (file) => {
    const source = new Source({ file });
    const line = (_, number) => {
      const [from, to] = source.bounds(number);
      return el("div.text", { style: `--hang:${hangingIndent(file.text.slice(from, to).match(/^ */)[0])}` }, source.pieces(from, to, () => {}));
    };
    return el("div.passage", el("strong", file.title), source.starts.length > most ? [source.starts.slice(0, most - 1).map(line), el("div.text", "…")] : source.starts.map(line));
  };
  return [el("p.quiet", explanation), el("div.passages", passages.map(passage))];
}

const renamings = (fragment) => fragment.renamed.map(([a, b]) => el("code.renaming", `${a} → ${b}`));

function keyToMarks(evidence) {
  return [
    evidence.fragments.some((fragment) => fragment.renamed.length) && [el("span.swapped", "Underlined"), " names are spelt differently on the other side. "],
    [el("span.grey", "Grey italics"), " are not evidence, and do not count as own work. "],
  ];
}

/** For submissions of several files, each matched one's share. */
function fileShares(evidence) {
  const items = SIDES.flatMap((side) => {
    const own = evidence[side].filter((file) => file.share != null);
    const matched = own.length > 1 ? own.filter((file) => file.share).sort((x, y) => y.share - x.share) : [];
    return matched.slice(0, 8).map((file) => el("li", `${side.toUpperCase()}: ${percent(file.share)} of `, el("code", file.path)));
  });
  return items.length > 0 && [el("h2", "Files"), el("ul.quotes", items)];
}

function quotes(title, texts) {
  return texts.length > 0 && [el("h2", title), el("ul.quotes", texts.map((text) => el("li", el("code", text))))];
}
