// Finds names as people type them: in any order, with or without accents, spaces and punctuation.

/** Letters that Unicode does not split into a base and an accent, as they are typed without their key. */
const BARE_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ħ: "h", ς: "σ" };
const SPELT_OUT = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa", đ: "dj" };

const respelt = (text, letters) => text.replace(/[^\0-\x7f]/gu, (letter) => letters[letter] ?? letter);
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text) => respelt(plain(text), BARE_LETTERS).match(/[\p{L}\p{N}]+/gu) ?? [];
const spellings = (text) => [text, respelt(text.normalize("NFC").toLowerCase(), SPELT_OUT)].map(wordsOf);

const searchForms = new Map();

/** Its words run together, as in a login, and also with the last or the first at the other end. */
function searchForm(text) {
  if (!searchForms.has(text)) {
    const orders = spellings(text).flatMap((words) => [words, [words.at(-1), ...words.slice(0, -1)], [...words.slice(1), words[0]]]);
    searchForms.set(text, [...new Set(orders.map((words) => words.join("")))].join(" "));
  }
  return searchForms.get(text);
}

/** Returns a test of a row's texts. */
function matcher(query) {
  const wanted = query.split(/[\s,;]+/).filter(Boolean).map(spellings);
  return (texts) => {
    const forms = wanted.length ? texts().filter(Boolean).map(searchForm).join(" ") : "";
    return wanted.every((choices) => choices.some((words) => words.every((word) => forms.includes(word))));
  };
}
