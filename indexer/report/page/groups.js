// Groups, each drawn as a graph with its members on a ring.

const NODES_DRAWN = 24;
const GROUPS_PER_PAGE = 60;

function linksOf(members) {
  const inside = new Set(members);
  return members.flatMap((name) => entries.get(name)?.flagged.filter((pair) => pair.a === name && inside.has(pair.b)) ?? []);
}

/** Depth first along the strongest links, so that close members are neighbours on the ring. */
function ringOrder(members) {
  const [inside, order] = [new Set(members), new Set()];
  const visit = (name) => {
    if (order.size === NODES_DRAWN || order.has(name) || !inside.has(name)) return;
    order.add(name);
    for (const pair of entries.get(name).flagged) visit(pair.a === name ? pair.b : pair.a);
  };
  members.toSorted((x, y) => entries.get(y).flagged.length - entries.get(x).flagged.length).forEach(visit);
  return [...order];
}

function graph(members) {
  const ring = ringOrder(members);
  const radius = Math.min(50 + 5 * ring.length, 130);
  const [width, height] = [ring.length > 8 ? 600 : 540, ring.length === 2 ? 70 : 2 * radius + 64];
  const places = new Map(ring.map((name, place) => {
    const angle = 2 * Math.PI * (place / ring.length) + (ring.length % 2 ? -Math.PI / 2 : Math.PI + (ring.length > 2) * (Math.PI / ring.length));
    const [across, down] = [Math.cos(angle), Math.sin(angle)];
    return [name, { x: width / 2 + 1.25 * radius * across, y: height / 2 + radius * down, across, down }];
  }));
  const links = linksOf(ring);
  const edge = (pair) => {
    const [from, to] = [places.get(pair.a), places.get(pair.b)];
    const ends = { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
    const label = `${pair.a} and ${pair.b}: score ${decimal(pair.score)}, ${statusOf(pair)}`;
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    return svg(
      "a.edge",
      { href: evidenceOf(pair) ? caseAddress(pair) : null, "data-status": statusOf(pair), tabindex: links.length > 6 ? -1 : null },
      svg("title", label),
      svg("line.reach", ends),
      svg("line", ends, { "stroke-width": (links.length > 30 ? 0.4 : 1) * (0.6 + 2.4 * pair.score ** 2) }),
      links.length <= 3 && svg("text", middle, decimal(pair.score)),
    );
  };
  const node = ([name, { x, y, across, down }]) => {
    const anchor = Math.abs(across) < 0.05 ? "middle" : across > 0 ? "start" : "end";
    const label = { x: x + 11 * Math.sign(Math.round(across * 10)), y: y + 16 * down ** 15, "text-anchor": anchor };
    const shape = entries.get(name).role === "current"
      ? svg("circle", { cx: x, cy: y, r: 6 })
      : svg("rect", { x: x - 6, y: y - 6, width: 12, height: 12 });
    const letters = [...name];
    const short = letters.length > 20 ? `${letters.slice(0, 7).join("")}…${letters.slice(-12).join("")}` : name;
    return svg("a.node", { href: personAddress(name) }, svg("title", name), shape, svg("text", label, short));
  };
  return svg("svg.graph", { viewBox: `0 0 ${width} ${height}`, style: `max-width:${width}px` }, links.map(edge), [...places].map(node));
}

function groupCard(group) {
  const size = group.members.length;
  // The pairs of a large identical group all meet in one member, who would look like the source.
  const links = group.kind === "widespread" ? 0 : linksOf(group.members).length;
  const drawn = group.kind === "identical" ? links === (size * (size - 1)) / 2 : links > 0;
  const names = () => el("p.names", group.members.map((name) => el("span", personLink(name))));
  const everyone = el("details", { ontoggle: () => everyone.childElementCount === 1 && fill(everyone, names()) },
    el("summary", drawn ? `${NODES_DRAWN} are drawn. List all ${number(size)}` : `List all ${number(size)}`));
  return el(
    "section.card.group",
    el("div.heading", el("h2", counted(size, "submission")), el("span.quiet", group.title)),
    group.best && el("p", el("a", { href: caseAddress(group.best) }, `Open the best of ${counted(links, "flagged pair")}`)),
    drawn && graph(group.members),
    group.excerpt && el("pre.excerpt", { tabindex: 0 }, group.excerpt),
    size > NODES_DRAWN ? everyone : !drawn && names(),
  );
}

function couplesCard() {
  const couples = data.groups.filter(isCouple).flatMap((group) => linksOf(group.members)).sort((x, y) => y.score - x.score);
  const couple = (pair) => el(
    "a.couple",
    { href: caseAddress(pair), "data-status": statusOf(pair), title: `${pair.a} and ${pair.b}: ${statusOf(pair)}` },
    el("span", pair.a), el("span.link", decimal(pair.score)), el("span", pair.b),
  );
  const title = `${counted(couples.length, "pair")} linked to nobody else`;
  return couples.length > 0 && el("section.card", el("h2", title), el("div.couples", couples.map(couple)));
}

function groupsView() {
  const rank = (group) => (group.kind === "widespread" ? 1e9 : 0) + group.members.length;
  const waiting = groups.toSorted((x, y) => rank(y) - rank(x));
  const grid = el("div.groups");
  const more = el("button.button.more", { onclick: () => draw() });
  function draw() {
    fill(grid, waiting.splice(0, GROUPS_PER_PAGE).map(groupCard));
    refill(more, `Show more (${number(waiting.length)} left)`).hidden = !waiting.length;
  }
  draw();
  const key = "A line is a flagged pair: thicker for a higher score, dashed once dismissed. Click it to open the case. " +
    "A square is archived or reference work.";
  const content = groups.length ? [el("p.quiet", key), grid, more] : el("p.card.empty", "No three submissions are linked.");
  return el("div.page", el("h1", "Groups"), content, couplesCard());
}
