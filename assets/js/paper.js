// Putting a sheet on paper, in place of the page.

import { el, fill, rowHeading, table } from './dom.js';

/** @import { Paper, PaperPart, PaperTrack } from './types.js' */

const printed = document.body.appendChild(el('article', { class: 'printed' }));

/** @param {number} count They come in fives, to be counted at a glance. */
function boxes(count) {
  const five = (/** @type {number} */ length) => el('span', { class: 'five' }, Array.from({ length }, () => el('i')));
  return Array.from({ length: Math.ceil(count / 5) }, (_, nth) => five(Math.min(5, count - 5 * nth)));
}

/** @param {PaperTrack} track */
const track = ({ name, hp, boxes: count }) =>
  el('div', { class: 'track' }, el('span', {}, name, ' ', el('b', {}, hp)), el('span', { class: count > 0 ? null : 'to-write' }, boxes(count)));

/** @param {PaperPart} part */
function drawn(part) {
  if (part.kind === 'text') return el('p', {}, part.label && el('b', {}, `${part.label}. `), part.text, ' ', boxes(part.boxes));
  if (part.kind === 'table') return table(part.table.columns, part.table.rows.map(([first, ...rest]) => [rowHeading(first), ...rest]));
  const most = part.tracks.reduce((most, it) => Math.max(most, it.boxes || Infinity), 0);
  return el('div', { class: `tracks across-${most <= 8 ? 3 : most <= 30 ? 2 : 1}` }, part.tracks.map(track));
}

/** After this the browser's own Print gives the page again, and never an old sheet. */
export const forgetPaper = () => document.body.classList.remove('has-sheet');

/**
 * @param {Paper} paper
 * @param {boolean} [isCutUp] Whether each section is handed to a player.
 */
export function printPaper({ title, key, sections }, isCutUp = false) {
  const section = (/** @type {Paper['sections'][number]} */ it) => el('section', {}, el('h2', {}, it.title), it.parts.map(drawn));
  fill(printed, el('h1', {}, title), el('p', { class: 'key' }, key.join(' ')), sections.map(section));
  printed.classList.toggle('cut-up', isCutUp);
  document.body.classList.add('has-sheet');
  // A phone's Print returns before its preview is drawn, so the sheet stays until the page is next used.
  for (const use of ['pointerdown', 'keydown']) addEventListener(use, forgetPaper, { once: true });
  print();
}
