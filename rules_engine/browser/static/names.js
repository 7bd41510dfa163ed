// No two players go by the same name, so that every sentence says who is meant.

/**
 * Numbers the repeats: Sam, Sam 2, Sam 3. Letter case and spacing do not make names differ.
 * @param {string[]} names
 * @param {(index: number) => boolean} isTyped Whether a person chose this name. Those are kept first.
 * @returns {string[]}
 */
export function distinctNames(names, isTyped) {
  const keyOf = (/** @type {string} */ name) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, "");
  const wanted = new Set(names.map(keyOf));
  const taken = new Set();
  const distinct = [...names];
  for (const index of [...names.keys()].sort((one, other) => Number(isTyped(other)) - Number(isTyped(one)))) {
    for (let number = 2; taken.has(keyOf(distinct[index])); number += 1) {
      const numbered = `${names[index]} ${number}`;
      if (!wanted.has(keyOf(numbered))) distinct[index] = numbered;
    }
    taken.add(keyOf(distinct[index]));
  }
  return distinct;
}
