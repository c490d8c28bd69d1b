// The result that is shown, and the ways into it. A served page loads another whenever it has checked again.

const embedded = JSON.parse(document.getElementById("data").textContent);
const SIDES = ["a", "b"];
const opposite = (side) => (side === "a" ? "b" : "a");
const sideOf = (pair, name) => (pair.a === name ? "a" : "b");

let data, entries, pairs, groups, students;

function load(result) {
  data = result;
  [entries, pairs] = [new Map(), new Map()];
  addPairs(result);
  students = new Map(result.students?.map((student) => [student.name, student]));
  for (const student of students.values()) for (const name of student.submissions) entries.get(name)?.students.push(student);
  groups = result.groups?.filter((group) => !isCouple(group));
  for (const group of groups ?? []) {
    for (const name of group.ring ?? []) entries.get(name).ring = group;
    for (const name of group.kind === "identical" ? group.members : []) entries.get(name).twins = group.members;
  }
  for (const pair of pairs.values()) if (ringWith(pair) && pair.verdict !== "dismissed") ringWith(pair).best ??= pair;
}

/** A pair that is known already only gains its evidence. */
function addPairs({ submissions, pairs: added, files }) {
  for (const entry of submissions) if (!entries.has(entry.name)) entries.set(entry.name, { ...entry, pairs: [], students: [] });
  for (const pair of added) {
    for (const evidence of [pair.evidence, pair.evidence?.paper].filter(Boolean)) {
      for (const shown of SIDES.flatMap((side) => evidence[side])) shown.file = files[shown.file];
    }
    if (!pairs.has(pair.id)) {
      pairs.set(pair.id, pair);
      for (const side of SIDES) entries.get(pair[side]).pairs.push(pair);
    }
    pairs.get(pair.id).evidence = pair.evidence;
  }
}

const currentEntries = () => [...entries.values()].filter((entry) => entry.role === "current" && !entry.other_version);
const standing = (kind) => currentEntries().filter((entry) => entry.standing === kind);
// Two linked submissions are just a case.
const isCouple = (group) => group.kind === "linked" && group.members.length === 2;
const ringWith = (pair) => pair.flagged && entries.get(pair.a).ring === entries.get(pair.b).ring && entries.get(pair.a).ring;

/** A ring is one case. Its best pair stands for it, and its card in Groups has the rest. */
const hasOwnRow = (pair) => !ringWith(pair) || ringWith(pair).best === pair || review.isTouched(pair);
const listedPairs = () => [...pairs.values()].filter(hasOwnRow);
const isCase = (pair) => statusOf(pair) !== "not flagged";
/** What every count of cases counts. */
const cases = () => listedPairs().filter(isCase);
const flaggedPairs = (entry) => entry.pairs.filter((pair) => pair.flagged && statusOf(pair) !== "dismissed");

const sectionsOf = (name) => [...new Set(entries.get(name).students.flatMap((student) => student.sections))];

function namesOf(name) {
  const { owners = [], students: its = [] } = entries.get(name) ?? {};
  return [...new Set([name, ...owners, ...its.flatMap((student) => [student.name, student.full_name])])].filter(Boolean);
}

const addressPart = (text) => encodeURIComponent(text.toWellFormed());
const caseAddress = (pair, view = "case") => `#${view}/${addressPart(pair.id)}`;
const personAddress = (name) => `#person/${addressPart(name)}`;

function personLink(name) {
  const entry = entries.get(name);
  if (!entry) return name;
  const tags = [entry.role !== "current" && entry.role, entry.other_version && "another commit", ...sectionsOf(name)];
  return [
    el("a.name", { href: personAddress(name) }, name),
    entry.full_name && !name.includes(entry.full_name) && el("span.quiet", ` ${entry.full_name}`),
    tags.filter(Boolean).map((tag) => el("span.tag", tag)),
  ];
}
