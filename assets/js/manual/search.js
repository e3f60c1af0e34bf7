// Searching the manual, a section at a time.

import { el, faults, fill } from '../dom.js';
import { isHeading, pathTo, readChapter } from './chapters.js';

/** @typedef {{path: string, chapter: string, heading: string, text: string}} Section */

const MOST_SHOWN = 12;
/** A word in a section's heading counts for this many in its text. */
const HEADING_WEIGHT = 10;
/** Characters that are quoted on each side of the word that was found. */
const CONTEXT = 50;

/** @param {string[]} chapters */
export function searchBox(chapters) {
  /** @type {Promise<Section[][]> | undefined} Read at the first search. */
  let index;
  const box = el('input', { type: 'search', placeholder: 'Search the manual', 'aria-label': 'Search the manual' });
  const [tally, results] = [el('div', { class: 'small faint', role: 'status' }), el('ul', { class: 'found' })];

  async function search() {
    try {
      const sections = (await (index ??= Promise.all(chapters.map(sectionsOf)))).flat();
      const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
      const found = words.length > 0 ? ranked(sections, words) : [];
      fill(tally, words.length > 0 && counted(found.length));
      fill(results, found.slice(0, MOST_SHOWN).map((section) => result(section, words[0])));
    } catch (error) {
      index = undefined;
      fill(tally, faults(error));
    }
  }
  box.addEventListener('input', search);
  return el('div', { role: 'search' }, box, tally, results);
}

/** @param {number} count */
function counted(count) {
  if (count > MOST_SHOWN) return `The best ${MOST_SHOWN} of ${count} sections`;
  return ['Nothing found', 'One section'][count] ?? `${count} sections`;
}

/** @param {string} name */
async function sectionsOf(name) {
  /** @type {Section[]} */
  const sections = [];
  for (const block of await readChapter(name)) {
    // Cells would otherwise run together.
    block.querySelectorAll('th, td').forEach((cell) => cell.append(' '));
    const [text, open] = [block.textContent ?? '', sections.at(-1)];
    if (isHeading(block)) sections.push({ path: pathTo(name, block.id), chapter: sections[0]?.heading ?? '', heading: text, text: '' });
    else if (open) open.text += `${text} `;
  }
  return sections;
}

/**
 * The sections that have every word, best first.
 * @param {Section[]} sections
 * @param {string[]} words
 */
function ranked(sections, words) {
  /** @type {(text: string, word: string) => number} */
  const times = (text, word) => text.toLowerCase().split(word).length - 1;
  // A product is 0 if any word is missing.
  const score = (/** @type {Section} */ { heading, text }) =>
    words.reduce((product, word) => product * (HEADING_WEIGHT * times(heading, word) + times(text, word)), 1);
  const scored = sections.map((section) => ({ section, points: score(section) })).filter(({ points }) => points > 0);
  return scored.sort((a, b) => b.points - a.points).map(({ section }) => section);
}

/**
 * @param {Section} section
 * @param {string} word
 */
function result({ path, chapter, heading, text }, word) {
  const start = text.toLowerCase().indexOf(word);
  const end = start + word.length;
  const quoted =
    start < 0
      ? [text.slice(0, 2 * CONTEXT)]
      : [start > CONTEXT && '…', text.slice(0, start).slice(-CONTEXT), el('mark', {}, text.slice(start, end)), text.slice(end, end + CONTEXT)];
  const title = el('a', { href: path }, chapter && `${chapter} › `, heading);
  return el('li', {}, title, text && el('div', { class: 'small faint' }, quoted, '…'));
}
