// Groups, each drawn as a graph with its members on a ring.

const NODES_DRAWN = 24;
const GROUPS_PER_PAGE = 60;

const linked = (name) => entries.get(name)?.pairs.filter((pair) => pair.flagged) ?? [];

function linksOf(members) {
  const inside = new Set(members);
  return members.flatMap((name) => linked(name).filter((pair) => pair.a === name && inside.has(pair.b)));
}

/**
 * The people with whom this one has the same code, if they are several. Their pairs meet in whoever sorts first,
 * who would look like the source. So they are drawn around the code, and nobody is in the middle.
 */
function crowdOf(name) {
  const { ring, twins } = entries.get(name);
  return ring?.ring ?? (twins?.length > 2 ? twins : null);
}

/** Depth first along the strongest links, so that close members are neighbours on the ring. */
function ringOrder(members) {
  const [inside, order] = [new Set(members), new Set()];
  const visit = (name) => {
    if (order.has(name) || !inside.has(name)) return;
    const added = (crowdOf(name) ?? [name]).filter((each) => inside.has(each)).slice(0, NODES_DRAWN - order.size);
    for (const each of added) order.add(each);
    for (const each of added) for (const pair of linked(each)) visit(pair[opposite(sideOf(pair, each))]);
  };
  members.forEach(visit);
  return [...order];
}

function graph(members) {
  const ring = ringOrder(members);
  const radius = Math.min(50 + 5 * ring.length, 130);
  const [width, height] = [ring.length > 8 ? 600 : 540, ring.length === 2 ? 70 : 2 * radius + 64];
  const at = (across, down) => ({ x: width / 2 + 1.25 * radius * across, y: height / 2 + radius * down, across, down });
  const places = new Map(ring.map((name, place) => {
    const angle = 2 * Math.PI * (place / ring.length) + (ring.length % 2 ? -Math.PI / 2 : Math.PI + (ring.length > 2) * (Math.PI / ring.length));
    return [name, at(Math.cos(angle), Math.sin(angle))];
  }));
  const crowds = Map.groupBy(ring.filter(crowdOf), crowdOf);
  const hubs = new Map([...crowds].map(([crowd, drawn]) => {
    const mean = (axis) => drawn.reduce((sum, name) => sum + places.get(name)[axis], 0) / drawn.length;
    return [crowd, at(0.6 * mean("across"), 0.6 * mean("down"))];
  }));
  const end = (name) => hubs.get(crowdOf(name)) ?? places.get(name);
  const between = linksOf(members).filter((pair) => end(pair.a) && end(pair.b) && end(pair.a) !== end(pair.b));
  const byEnds = Map.groupBy(between, (pair) => SIDES.map((side) => Object.values(end(pair[side])).join()).sort().join());
  const links = [...byEnds.values()].map((alike) => alike.reduce((best, pair) => (pair.score > best.score ? pair : best)));
  const line = (from, to) => ({ x1: from.x, y1: from.y, x2: to.x, y2: to.y });
  const edge = (pair) => {
    const [from, to] = [end(pair.a), end(pair.b)];
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    return svg(
      "a.edge",
      { href: openAddress(pair), "data-status": statusOf(pair), tabindex: -1 }, // The list below is the keyboard's way.
      svg("title", `${pair.a} and ${pair.b}: score ${decimal(pair.score)}, ${statusOf(pair)}`),
      svg("line.reach", line(from, to)),
      svg("line", line(from, to), { "stroke-width": (links.length > 30 ? 0.4 : 1) * (0.6 + 2.4 * pair.score ** 2) }),
      links.length <= 3 && svg("text", middle, decimal(pair.score)),
    );
  };
  const spokes = [...crowds].map(([crowd, drawn]) => drawn.map((name) => svg("line.spoke", line(places.get(name), hubs.get(crowd)))));
  const hub = ({ x, y }) => svg("g.hub", svg("rect", { x: x - 38, y: y - 11, width: 76, height: 22, rx: 11 }), svg("text", { x, y }, "same code"));
  const node = ([name, { x, y, across, down }]) => {
    const anchor = Math.abs(across) < 0.05 ? "middle" : across > 0 ? "start" : "end";
    const label = { x: x + 11 * Math.sign(Math.round(across * 10)), y: y + 16 * down ** 15, "text-anchor": anchor };
    const shape = entries.get(name).role === "current"
      ? svg("circle", { cx: x, cy: y, r: 6 })
      : svg("rect", { x: x - 6, y: y - 6, width: 12, height: 12 });
    const letters = [...name];
    const short = letters.length > 18 ? `${letters.slice(0, 7).join("")}…${letters.slice(-10).join("")}` : name;
    return svg("a.node", { href: personAddress(name) }, svg("title", name), shape, svg("text", label, short));
  };
  const frame = { viewBox: `0 0 ${width} ${height}`, style: `max-width:${width}px` };
  return svg("svg.graph", frame, spokes, links.map(edge), [...hubs.values()].map(hub), [...places].map(node));
}

function folded(summary, draw) {
  const details = el("details", { ontoggle: () => details.childElementCount === 1 && fill(details, draw()) }, el("summary", summary));
  return details;
}

function groupCard(group) {
  const size = group.members.length;
  const links = group.kind === "widespread" ? [] : linksOf(group.members).sort((x, y) => y.score - x.score);
  const names = () => el("p.names", group.members.map((name) => el("span", personLink(name))));
  const columns = [caseColumn, nameColumn("A", (pair) => pair.a), nameColumn("B", (pair) => pair.b), { ...statusColumn, cell: (pair) => badge(statusOf(pair)) }];
  const listed = () => [group.members.some(crowdOf) && el("p.quiet", PAIRED_BY_NAME), table(columns, links, {}, openAddress)];
  return el(
    "section.card.group",
    el("div.heading", el("h2", group.people < size ? `${number(group.people)} people, ${number(size)} versions of their work` : counted(size, "submission")), el("span.quiet", group.title)),
    group.best && el("p", el("a", { href: caseAddress(group.best) }, "Open the group's case")),
    links.length > 0 && graph(group.members),
    group.excerpt && el("pre.excerpt", scrollable("The code that they share"), group.excerpt),
    size > NODES_DRAWN ? folded(`${links.length ? `${NODES_DRAWN} are drawn. ` : ""}List all ${number(size)}`, names) : !links.length && names(),
    links.length > 0 && folded(`List its ${counted(links.length, "flagged pair")}`, listed),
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
  const key = "A coloured line is a flagged pair: thicker for a higher score, dashed once dismissed. Click it to open the case. " +
    "A square is archived or reference work. No line or place shows who wrote the code.";
  const content = groups.length ? [el("p.quiet", key), grid, more] : el("p.card.empty", "No three submissions are linked.");
  return el("div.page", el("h1", "Groups"), content, couplesCard());
}
