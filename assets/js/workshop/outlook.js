// The day's odds: a first estimate at once, and then sharper ones.

import { button } from '../controls.js';
import { el, faults, fill, table } from '../dom.js';
import { ask, draft, readyStages } from './draft.js';
import { showLines } from './parts.js';
import { summaryOf } from './stages.js';

/** @import { DayOutlook } from '../types.js' */

export const headline = el('section', { class: 'headline', 'aria-label': 'The day in brief' });
export const outlook = el('section', { class: 'card stack outlook', 'aria-label': 'The odds' });

let controller = new AbortController();

/** Calls off the sums for the adventure as it was. Its figures are greyed until new ones come. */
export async function forecast() {
  controller.abort();
  const { signal } = (controller = new AbortController());
  const stages = readyStages();
  if (draft.adventure.combatant.length === 0 || stages.length === 0) {
    return showNone(el('span', { class: 'faint' }, 'Add a party and some monsters, and the day’s odds appear here.'));
  }
  document.body.classList.add('is-stale');
  try {
    for (let pass = 0, isFinal = false; !isFinal; pass++) {
      /** @type {DayOutlook} */
      const answer = await ask('forecast', { pass }, signal);
      if (signal.aborted) return;
      show(answer);
      stages.forEach((stage, place) => fill(summaryOf(stage), answer.stages[place].text));
      isFinal = answer.is_final;
    }
  } catch (error) {
    if (!signal.aborted) showNone(faults(error));
  }
}

/** @param {Element} why */
function showNone(why) {
  fill(headline, el('div', { class: 'row' }, why));
  outlook.hidden = true;
  draft.adventure.stage.forEach((stage) => fill(summaryOf(stage)));
}

/** @param {DayOutlook} answer */
function show({ figures, method, notes, is_final, plot, stages, party, warnings, incomplete }) {
  document.body.classList.remove('is-stale');
  outlook.hidden = false;
  const items = figures.map(({ label, text, margin }) => el('span', { class: 'small' }, el('b', {}, text), ` ${margin} ${label}`));
  const caution = incomplete && el('span', { class: 'small tone-notice' }, incomplete);
  fill(headline, el('div', { class: 'row forecast', role: 'status', 'aria-busy': !is_final }, items, caution));
  const replays = stages.flatMap(({ name, seed }) =>
    seed === null ? [] : [button(name, () => showLines(`A day that ends at ${name}`, 'log brief', (signal) => ask('replay', { seed }, signal)))],
  );
  fill(
    outlook,
    el('h2', {}, 'The odds'),
    warnings.map((warning) => el('p', { class: 'banner' }, warning)),
    el(
      'div',
      { class: 'stack forecast' },
      el('img', { src: `data:image/svg+xml,${encodeURIComponent(plot)}`, alt: 'A plot of the day. Its figures are also beside each stage, and below.' }),
      table(party.columns.map(cell('th')), party.rows.map((row) => row.map(cell('td')))),
      el('p', { class: 'small faint' }, method, !is_final && ' Sharpening…'),
      notes.length > 0 && el('p', { class: 'small faint' }, notes.join(' ')),
    ),
    replays.length > 0 && el('div', { class: 'row' }, el('span', { class: 'small' }, 'Read a day that goes wrong at'), replays),
  );
}

/** @type {(tag: 'th' | 'td') => (text: string, place: number) => HTMLElement} */
const cell = (tag) => (text, place) => el(tag, { class: place > 0 ? 'number' : null }, text);
