// Finding a name by how it would be typed.

// Letters whose stroke is not an accent, and those that are spelt with two or in two ways.
/** @type {Record<string, string>} */
const plainLetters = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ" };

// Unicode counts some apostrophes as letters or accents. They all go, so that "obrien" finds O’Brien too.
/** @param {string} text */
const plain = (text) =>
  text
    .replace(/['`´ʹʻʼʽʾʿˈ′＇\p{Pi}\p{Pf}\p{Cf}"]/gu, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/\P{ASCII}/gu, (letter) => plainLetters[letter] ?? letter)
    .replace(/[\p{Pd}−_,.]/gu, " ");

/** @param {string} query @returns {(text: string) => boolean} Whether it has every word, in any order. */
export function searchFor(query) {
  const words = plain(query).split(/\s+/);
  return (text) => {
    const facts = plain(text);
    return words.every((word) => facts.includes(word));
  };
}
