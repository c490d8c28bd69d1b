// The page from a server. With ?collection=NAME it reviews that class, and without it lists, uploads and looks up.

const collection = new URLSearchParams(location.search).get("collection");
const casesUnderWay = new Map();
let me = null;

async function fetchListing(onProgress) {
  await finished(await request("POST", "checks", { json: { collection } }), onProgress);
  await inTurn(async () => {
    const [listing] = await Promise.all([request("GET", "page/report", { query: { collection } }), fetchPermitted()]);
    casesUnderWay.clear();
    caseOrder = null;
    load(listing);
    listedCheck = null;
    await fetchReviews();
  });
}

async function checkAgain() {
  const progress = progressLine();
  notice("checking", "Checking again…", progress);
  await fetchListing(progress.advance).catch(showFailure);
  notice("checking");
  const [name, id] = address();
  if (name === "case" && !pairs.has(id)) go("#cases");
  else show();
}

function requestCase(id) {
  if (!casesUnderWay.has(id)) {
    const asked = request("GET", `page/cases/${addressPart(id)}`, { query: { collection } });
    asked.catch(() => casesUnderWay.delete(id));
    casesUnderWay.set(id, asked);
  }
  return casesUnderWay.get(id);
}

/** The work may have changed since the listing, and a verdict must name the versions whose code was on the screen. */
function isAsListed({ pairs: [pair], submissions }) {
  const listed = pairs.get(pair.id);
  const isSame = (entry) => (entries.get(entry.name) ?? entry).version === entry.version;
  return submissions.every(isSame) && (!listed || ["a", "b", "score"].every((name) => listed[name] === pair[name]));
}

async function addCase(id) {
  let found = await requestCase(id);
  if (!isAsListed(found)) {
    await fetchListing(() => {});
    found = await requestCase(id);
  }
  data.ordinary_names = found.ordinary_names;
  const isNew = !pairs.has(found.pairs[0].id);
  if (!pairs.get(found.pairs[0].id)?.evidence) addPairs(found);
  casesUnderWay.delete(id);
  if (isNew) await inTurn(fetchReviews);
}

const fetchCase = (id) => !pairs.get(id)?.evidence && addCase(id);

function fetchPerson(name) {
  const missing = entryAt(name) ? mappedPairs(entryAt(name)).filter((pair) => !pair.evidence) : [];
  return missing.length > 0 && missing.reduce((earlier, pair) => earlier.then(() => fetchCase(pair.id)), Promise.resolve());
}

function caseTools(pair, panes) {
  const claim = claimControl(pair);
  const permit = { onclick: () => askToPermit(pair, panes.panes.a.current), title: "Count this match as starter code for the class" };
  return {
    aside: claim,
    match: pair.evidence.fragments.length > 0 && el("button.button", permit, "Permit"),
    footer: el("button.button", { onclick: () => showHistory(pair).catch(showFailure) }, "History"),
    refresh: claim.refresh,
  };
}

async function signOut() {
  if (review.keeper) await sendMarks(address()[1]);
  await request("DELETE", "session");
  location.reload();
}

const account = () => [el("span.quiet.account", me.name), el("button.button", { onclick: () => signOut().catch(showFailure) }, "Sign out")];
const ofLookup = (shownView) => ({ tab: "lookup", draw: (argument) => data && shownView.draw(argument) });

const site = collection
  ? {
    views: { ...RESULT_VIEWS, permitted: { draw: permittedView, prepare: fetchPermitted } },
    home: "#overview",
    list: "#cases",
    brand: el("span.brand", el("a", { href: "./" }, "Collections"), " / ", el("strong", collection)),
    tabs: () => [...resultTabs(), tab("permitted", "Permitted", permitted.length)],
    tools: account,
    opens: () => true,
    isOthers: (pair) => pair.taken_by && pair.taken_by !== me.name,
    caseFilters: [["Taken by me", (pair) => pair.taken_by === me.name], ["To review, not taken", (pair) => !pair.taken_by && statusOf(pair) === "to review"]],
    fetchCase,
    fetchAhead: (id) => pairs.get(id).evidence || requestCase(id),
    fetchPerson,
    caseTools,
  }
  : {
    views: {
      collections: { draw: collectionsView, prepare: fetchCollections },
      lookup: { draw: lookupView },
      ...Object.fromEntries(["case", "print", "person", "groups"].map((name) => [name, ofLookup(RESULT_VIEWS[name])])),
    },
    home: "#collections",
    list: "#lookup",
    tabs: () => [tab("collections", "Collections"), tab("lookup", "Look up")],
    tools: account,
    opens: (pair) => Boolean(pair.evidence),
  };

/** Someone may open a sign-in link in a browser that is signed in already, perhaps under another name. */
async function followSignInLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return false;
  history.replaceState(null, "", location.pathname + location.search);
  await request("POST", "session", { token });
  location.reload();
  return true;
}

async function start() {
  addEventListener("hashchange", () => followSignInLink().catch(showFailure));
  if (await followSignInLink()) return;
  me = await request("GET", "me");
  if (collection) {
    const progress = progressLine();
    document.title = `${collection} · plagindex`;
    refill(view, el("div.page", el("h1", `Checking ${collection}…`), progress));
    await fetchListing(progress.advance);
    startSharedReview();
  }
  startNavigation();
}

start().catch((error) => refill(view, message("This could not be loaded", error.message, collection && el("a", { href: "./" }, "All collections"))));
