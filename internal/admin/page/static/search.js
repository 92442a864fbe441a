/**
 * Splits what was typed into words, all of which must be found.
 * @param {string} text
 */
export const searchWords = (text) => text.toLowerCase().split(/\s+/).filter(Boolean);

/** Removes brackets and other separators, so that "[LS]Ann", "(LS)Ann" and "LS_Ann" are alike. */
const bare = (/** @type {string} */ text) => text.replace(/[[\]()_.$=@]/g, "");

/**
 * @param {string | undefined} name
 * @param {string} word
 */
export function inName(name = "", word) {
  const lower = name.toLowerCase();
  return lower.includes(word) || (/[a-z]/.test(word) && bare(lower).includes(bare(word)));
}

/**
 * @param {(string | undefined)[]} texts
 * @param {string} word
 */
export const inAny = (texts, word) => texts.some((text) => text?.toLowerCase().includes(word));
