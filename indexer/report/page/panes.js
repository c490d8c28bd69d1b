// Two scrolling panes, and the ribbons that join each match to its counterpart.

const LINES_PER_BLOCK = 100;
const BLOCKS_DRAWN_AHEAD = 100;
const READING_LINE = 88;

class Pane {
  constructor(evidence, side, select) {
    const sources = evidence[side].map((file) => new Source(file, evidence.fragments, side));
    this.matches = sources.flatMap((source) => source.matches).sort((x, y) => x.place - y.place);
    this.evidence = evidence;
    this.side = side;
    const click = (event) => {
      const piece = event.target.closest("[data-match]");
      if (piece && getSelection().isCollapsed) select(Number(piece.dataset.match), side);
    };
    this.node = el("div.pane", { "data-side": side, tabindex: 0, role: "region", "aria-label": `Work of ${side.toUpperCase()}`, onclick: click });
    this.drawers = new Map();
    this.nearby = new IntersectionObserver(
      (seen) => seen.forEach(({ target, isIntersecting }) => isIntersecting && this.draw(target)),
      { root: this.node, rootMargin: "1500px" },
    );
    // Files with matches come first, in the order of their first match.
    const rank = (source) => source.matches[0]?.place ?? evidence.fragments.length;
    fill(this.node, sources.toSorted((x, y) => rank(x) - rank(y)).map((source) => this.file(source, sources.length === 1)));
  }

  file(source, alone) {
    source.blocks = [];
    source.lines = [];
    const badges = Map.groupBy(source.matches, (match) => match.first);
    for (let first = 0; first < source.starts.length; first += LINES_PER_BLOCK) {
      const count = Math.min(LINES_PER_BLOCK, source.starts.length - first);
      const block = el("div", { style: `height:calc(${count} * var(--line))` });
      this.drawers.set(block, () => Array.from({ length: count }, (_, line) => this.line(source, first + line, badges)));
      this.nearby.observe(block);
      source.blocks.push(block);
    }
    const matched = source.matches.length;
    const tally = matched ? `${number(matched)} ${matched === 1 ? "match" : "matches"}` : "no match";
    source.node = el(
      source.prose ? "details.file.prose" : "details.file",
      { open: matched || alone ? "" : null },
      el("summary", el("span.path", source.path, source.cells.length > 0 && " (cell:line)"), el("span.quiet", tally)),
      source.blocks,
    );
    return source.node;
  }

  /** Long work is drawn as it comes near. */
  draw(block) {
    const lines = this.drawers.get(block);
    if (!lines) return;
    this.drawers.delete(block);
    const before = block.getBoundingClientRect();
    block.removeAttribute("style");
    block.append(...lines());
    // Wrapped lines make the block taller than was guessed, which must not move what is being read.
    if (before.bottom > this.node.getBoundingClientRect().top + READING_LINE) return;
    this.node.scrollTop += block.getBoundingClientRect().height - before.height;
    this.placedAt = this.node.scrollTop;
  }

  /** Bit by bit, so that the browser's own search finds everything in work of any usual size. */
  drawRest() {
    if (!this.node.isConnected || !this.drawers.size || this.drawers.size > BLOCKS_DRAWN_AHEAD) return;
    this.draw(this.drawers.keys().next().value);
    setTimeout(() => this.drawRest(), 30);
  }

  line(source, line, badges) {
    const [from, to] = source.bounds(line);
    const likeness = (place) => this.evidence.fragments[place].likeness;
    const row = el("div.line", { "data-number": source.margin(line) });
    const text = el("span.text", source.pieces(from, to, (piece, offset) => {
      const place = source.top[offset];
      if (place < 0) return;
      piece.offset = offset;
      Object.assign(piece.dataset, { match: place, likeness: likeness(place) });
      row.dataset.likeness ??= likeness(place);
    }));
    const indent = source.text.slice(from, to).search(/\S|$/);
    if (!source.prose) text.style.setProperty("--hang", hangingIndent(source.text.slice(from, from + indent)));
    const inside = source.top.subarray(Math.min(from + indent, Math.max(to - 1, from)), Math.max(to, from + 1));
    if (inside.length && !inside.includes(-1) && !source.prose) {
      row.classList.add("whole");
      Object.assign(row.dataset, { match: inside[0], likeness: likeness(inside[0]) });
    }
    const labels = (badges.get(line) ?? []).map(({ place, fragment }) =>
      el("span.label", { "data-label": `${LIKENESS_SIGNS[fragment.likeness]} ${place + 1}`, title: `Match ${place + 1}: ${fragment.likeness}` }));
    if (source.greyLabels.has(line)) labels.push(el("span.label.why", { "data-label": source.greyLabels.get(line) }));
    text.prepend(...labels);
    source.lines[line] = fill(row, text);
    this.emphasise(source, line);
    return row;
  }

  emphasise(source, line) {
    const [row, match] = [source.lines[line], this.current];
    if (!row) return;
    const within = match?.source === source && match.first <= line && line <= match.last;
    row.classList.toggle("current", within);
    for (const piece of row.firstChild.children) {
      if ("offset" in piece) piece.classList.toggle("now", within && match.start <= piece.offset && piece.offset < match.end);
    }
  }

  select(place) {
    const changed = [this.current, (this.current = this.matches[place])].filter(Boolean);
    const { source } = this.current;
    source.node.open = true;
    const block = Math.floor(this.current.first / LINES_PER_BLOCK);
    source.blocks.slice(Math.max(block - 1, 0), block + 2).forEach((near) => this.draw(near));
    for (const match of changed) for (let line = match.first; line <= match.last; line += 1) this.emphasise(match.source, line);
  }

  /** A match's top and bottom, from the top of the pane. In a narrow window one pane is below the other. */
  extent({ source, first, last, start, end }) {
    if (!source.node.open) return null;
    const box = (line, pick) => {
      const row = source.lines[line];
      if (!row) return source.blocks[Math.floor(line / LINES_PER_BLOCK)].getBoundingClientRect();
      // A line of prose is a paragraph, and a match may be one sentence of it.
      const pieces = source.prose ? [...row.firstChild.children].filter((piece) => start <= piece.offset && piece.offset < end) : [];
      return (pieces.at(pick) ?? row).getBoundingClientRect();
    };
    const { top } = this.node.getBoundingClientRect();
    return [box(first, 0).top - top, box(last, -1).bottom - top];
  }

  bringTo(top) {
    this.node.scrollTop += this.extent(this.current)[0] - top;
    this.placedAt = this.node.scrollTop;
  }
}

class Panes {
  constructor(evidence, onSelect) {
    Object.assign(this, { evidence, onSelect, place: -1 });
    this.panes = Object.fromEntries(SIDES.map((side) => [side, new Pane(evidence, side, (...choice) => this.select(...choice))]));
    this.ribbons = svg("svg.ribbons", { "aria-hidden": true });
    this.node = el("div.panes", this.panes.a.node, this.ribbons, this.panes.b.node);
    let waiting = false;
    const redraw = () => {
      if (!waiting) requestAnimationFrame(() => ((waiting = false), this.drawRibbons()));
      waiting = true;
    };
    for (const type of ["scroll", "toggle"]) this.node.addEventListener(type, redraw, true);
    for (const side of SIDES) this.panes[side].node.addEventListener("scroll", () => this.follow(side));
    new ResizeObserver(redraw).observe(this.node);
  }

  open() {
    if (this.evidence.strongest.length) this.select(this.evidence.strongest[0]);
    for (const side of SIDES) this.panes[side].drawRest();
  }

  step(by) {
    const count = this.evidence.fragments.length;
    if (count) this.select((this.place + by + count) % count);
  }

  /** The side that was clicked stays where it is, if the match's start is in view. */
  select(place, clicked) {
    this.place = place;
    const both = Object.values(this.panes);
    for (const pane of both) pane.select(place);
    this.onSelect(place);
    const held = clicked && this.panes[clicked].extent(this.panes[clicked].current)[0];
    for (const pane of both) pane.bringTo(held > 32 ? held : READING_LINE);
    // A match near the start of its file cannot come down as far, so the other side goes up to meet it.
    const highest = Math.min(...both.map((pane) => pane.extent(pane.current)[0]));
    for (const pane of both) pane.bringTo(highest);
    this.drawRibbons();
  }

  /** While the current match is in view, the other side keeps pace, even if it is longer or shorter. */
  follow(side) {
    const [leader, follower] = [this.panes[side], this.panes[opposite(side)]];
    if (this.place < 0 || leader.node.scrollTop === leader.placedAt) return;
    leader.placedAt = null;
    const [led, following] = [leader, follower].map((pane) => pane.extent(pane.current));
    if (!led || !following || led[1] < 0 || led[0] > leader.node.clientHeight) return;
    const passed = Math.min(Math.max((READING_LINE - led[0]) / (led[1] - led[0]), 0), 1);
    follower.bringTo(led[0] + passed * (led[1] - led[0] - (following[1] - following[0])));
  }

  drawRibbons() {
    const { width, height } = this.ribbons.getBoundingClientRect();
    const ribbon = (fragment, place) => {
      const [a, b] = SIDES.map((side) => this.panes[side].extent(this.panes[side].matches[place]));
      const inView = ([from, to]) => to > 0 && from < height;
      if (!a || !b || !(inView(a) || inView(b))) return null;
      const half = width / 2;
      const d = `M0 ${a[0]}C${half} ${a[0]} ${half} ${b[0]} ${width} ${b[0]}V${b[1]}C${half} ${b[1]} ${half} ${a[1]} 0 ${a[1]}Z`;
      return svg(place === this.place ? "path.current" : "path", { d, "data-likeness": fragment.likeness, onclick: () => this.select(place) });
    };
    refill(this.ribbons, this.evidence.fragments.map(ribbon));
    fill(this.ribbons, this.ribbons.querySelector(".current"));
  }
}
