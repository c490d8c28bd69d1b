// Marks go to the server at once, and other reviewers' arrive. A mark stays in the browser until the server has it.

const POLL_REVIEWS_MS = 3000;
const TYPING_PAUSE_MS = 2000;
const UNREVIEWED = { verdict: null, note: "", disputed: false, opinions: [], taken_by: null };

const serverKeeper = {
  prefix: null,
  isOwn: (opinion) => opinion.reviewer === me.name,
  isPending: () => true,

  /** Every note goes into the history, so it is sent when the typing stops. */
  changed(pair, change) {
    if ("note" in change) setTimeout(sendMarks, TYPING_PAUSE_MS);
    else sendMarks(pair.id);
  },

  signature(pair) {
    const node = el("p.quiet.saving", { role: "status" });
    const refresh = () => {
      const waiting = review.pending(pair);
      const refusal = waiting.find((mark) => mark.refusal)?.refusal;
      if (refusal) refill(node, el("span.warning-text", `Not saved. ${refusal}`));
      else refill(node, waiting.length ? "Saving…" : opinionsOf(pair).some(this.isOwn) ? `Saved as ${me.name}` : `Reviewing as ${me.name}`);
    };
    return Object.assign(node, { refresh });
  },
};

let lastExchange = Promise.resolve();

/** One after another, so that an earlier answer never replaces a later one. */
function inTurn(exchange) {
  const done = lastExchange.then(exchange);
  lastExchange = done.catch(() => {});
  return done;
}

const casePath = (id, part) => `cases/${addressPart(id)}/${part}`;

/** Returns whether it changed anything. */
function applyState(pair, state) {
  const names = Object.keys(UNREVIEWED).filter((name) => JSON.stringify(pair[name] ?? UNREVIEWED[name]) !== JSON.stringify(state[name]));
  for (const name of names) pair[name] = state[name];
  return names.length > 0;
}

async function sendMark(id, { said, versions, seen }) {
  const { verdict, note, settles: settle = false } = said;
  if (verdict) return request("PUT", casePath(id, "verdict"), { json: { verdict, note, versions, settle, seen } });
  const query = [["settle", settle], ...seen.map((each) => ["seen", each])];
  const state = "verdict" in said && (await request("DELETE", casePath(id, "verdict"), { query }));
  return "note" in said ? request("PUT", casePath(id, "note"), { json: { note } }) : state;
}

async function sendMarksOf(id) {
  for (;;) {
    let mark;
    review.update(id, (marks) => marks.map((each, place) => (place === 0 && !each.refusal ? (mark = { ...each, sent: true }) : each)));
    if (!mark) return;
    try {
      const state = await sendMark(id, mark);
      if (pairs.has(id)) applyState(pairs.get(id), state);
      review.update(id, (marks) => marks.filter((each) => each.id !== mark.id));
    } catch (error) {
      if (error.passes) throw error;
      // It stays in the form with its note, and any change to it is sent again.
      review.update(id, (marks) => [{ ...marks.at(-1), said: Object.assign({}, ...marks.map((each) => each.said)), sent: false, refusal: error.message }]);
      showFailure(new Error(`Case ${id} was not saved. ${error.message}`));
    } finally {
      announceReview();
    }
  }
}

/** Those of the case `urgent`, and all that are not being typed. */
function sendMarks(urgent) {
  const isDue = ([id, marks]) => marks.length > 0 && (id === urgent || Date.now() - new Date(marks.at(-1).edited) >= TYPING_PAUSE_MS - 50);
  const send = async () => {
    for (const [id] of [...review.marks].filter(isDue)) await sendMarksOf(id);
  };
  return inTurn(send).catch(showDisconnection);
}

function showDisconnection(error) {
  notice("connection", el("span.warning-text", error.message), "Your marks are kept in this browser, and sent when the server answers.");
}

/** Which check the lists are from. Another reviewer may have started a later one. */
let listedCheck = null;

async function fetchReviews() {
  const { stale, check, cases: states } = await request("GET", "reviews", { query: { collection } });
  listedCheck ??= check;
  const byId = new Map(states.map((state) => [state.id, state]));
  if ([...pairs.values()].filter((pair) => applyState(pair, byId.get(pair.id) ?? UNREVIEWED)).length) announceReview();
  notice("stale", ...(stale || check !== listedCheck ? ["The work or the permitted code has changed since this check.", el("button.button", { onclick: () => checkAgain() }, "Check again")] : []));
  if (![...review.marks.values()].flat().some((mark) => mark.sent)) notice("connection");
}

function startSharedReview() {
  serverKeeper.prefix = `plagindex:outbox:${JSON.stringify([location.pathname, me.name, collection])}:`;
  review.start(serverKeeper);
  const poll = async () => {
    await sendMarks();
    if (!document.hidden) await inTurn(fetchReviews).catch(showDisconnection);
    setTimeout(poll, POLL_REVIEWS_MS);
  };
  poll();
  document.addEventListener("visibilitychange", () => document.hidden || inTurn(fetchReviews).catch(showDisconnection));
  view.addEventListener("change", ({ target }) => target.matches(".verdict textarea") && sendMarks(address()[1]));
  // Others would not see it until this page is opened again.
  addEventListener("beforeunload", (event) => !storage.lasts && [...review.marks.values()].flat().length && event.preventDefault());
}

function claimControl(pair) {
  const node = el("div.row.claim");
  const claim = (method, force) => inTurn(async () => {
    applyState(pair, await request(method, casePath(pair.id, "claim"), { query: force && { force } }));
    announceReview();
  }).catch(showFailure);
  const button = (label, ...how) => keyed("t", label, () => claim(...how), { id: "claim" });
  const refresh = () => keepingFocus(node, () => refill(
    node,
    el("span", !pair.taken_by ? "Nobody has taken it" : pair.taken_by === me.name ? "You have taken it" : el("strong", `Taken by ${pair.taken_by}`)),
    !pair.taken_by && button("Take", "PUT"),
    pair.taken_by === me.name && button("Give back", "DELETE"),
    pair.taken_by && pair.taken_by !== me.name && el("button.button", { onclick: () => claim("PUT", true) }, "Take over"),
  ));
  return Object.assign(node, { refresh });
}

async function showHistory(pair) {
  const { events } = await inTurn(() => request("GET", casePath(pair.id, "history")));
  const columns = [
    { title: "When", cell: (event) => moment(event.time) },
    { title: "Reviewer", cell: (event) => event.reviewer },
    { title: "What", cell: (event) => [badge(event.action === "verdict" ? event.verdict : event.action), !event.stands && el("span.tag", "replaced")] },
    { title: "Note", cell: (event) => event.note },
  ];
  showDialog("History", events.length ? table(columns, events) : el("p", "Nothing has been recorded yet."));
}
