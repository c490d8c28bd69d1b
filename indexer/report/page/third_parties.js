// Takes other students' names out of text that goes on a case file.

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hang}\p{sc=Thai}]/u;
const LETTERS = /[\p{L}\p{M}\p{Cf}]+|\p{N}+/gu;

/** For what the report's own search for names has not seen, such as a note that was typed in the page. */
function withoutOthers(text, pair) {
  const bare = (word) => plain(word).replace(/\p{Cf}/gu, "").normalize("NFC");
  const words = (name) => (namesOf(name).join(" ").match(LETTERS) ?? []).map(bare);
  const listed = [...students.values()].flatMap((student) => [student.name, student.full_name]);
  const own = new Set([pair.a, pair.b].flatMap(words));
  const others = [...new Set([...entries.keys(), ...listed].flatMap(words))].filter((name) => !own.has(name));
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
  const fullNames = [...[...entries.keys()].flatMap(namesOf), ...listed]
    .filter((name) => name.includes(" ") && text.includes(name) && ![pair.a, pair.b].some((side) => namesOf(side).join(" ").includes(name)));
  const rest = fullNames.reduce((left, name) => left.replaceAll(name, "\0"), text);
  return rest.replace(LETTERS, (word) => (isOther(word) ? "\0" : word)).replace(/\0(?:[ -]\0)*/g, "[another student]");
}
