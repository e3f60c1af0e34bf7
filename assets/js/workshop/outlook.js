// The day's odds: a first estimate at once, and then sharper ones.

import { saveAs } from '../client.js';
import { button } from '../controls.js';
import { el, faults, fill, line } from '../dom.js';
import { ask, draft, readyStages, underWay, visits } from './draft.js';
import { figureTable, showMatters, showSlowly } from './parts.js';
import { visitTo } from './played.js';
import { summaryOf } from './stages.js';

/** @import { DayOutlook } from '../types.js' */

export const headline = el('div');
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
  if (!underWay() && stages.every(visitTo)) return showNone(el('span', { class: 'faint' }, 'Every stage has been played.'));
  document.body.classList.add('is-stale');
  try {
    for (let pass = 0, isFinal = false; !isFinal; pass++) {
      /** @type {DayOutlook} */
      const answer = await ask('forecast', { pass }, signal);
      if (signal.aborted) return;
      show(answer);
      stages.forEach((stage, place) => fill(summaryOf(stage), answer.stages.find((it) => it.place === place)?.text));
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
  const from = visits().length > 0 && 'From here on';
  const caution = incomplete && el('span', { class: 'small tone-notice' }, incomplete);
  fill(headline, el('div', { class: 'row forecast', role: 'status', 'aria-busy': !is_final }, from && el('span', { class: 'eyebrow' }, from), items, caution));
  /** @type {(name: string, seed: number) => void} */
  const replay = (name, seed) => showSlowly(`A day that ends at ${name}`, 'log brief', async (signal) => (await ask('replay', { seed }, signal)).lines.map(line));
  const replays = stages.flatMap(({ name, seed }) => (seed === null ? [] : [button(name, () => replay(name, seed))]));
  const savePlot = () => saveAs(`${draft.adventure.title ?? 'adventure'}.svg`, new Blob([plot], { type: 'image/svg+xml' }));
  fill(
    outlook,
    el('h2', {}, from ? 'The odds from here on' : 'The odds'),
    warnings.map((warning) => el('p', { class: 'banner' }, warning)),
    el(
      'div',
      { class: 'stack forecast' },
      bars(stages),
      figureTable(party),
      el('p', { class: 'small faint' }, method, !is_final && ' Sharpening…'),
      notes.length > 0 && el('p', { class: 'small faint' }, notes.join(' ')),
    ),
    el('div', { class: 'row' }, button('What matters most in the day?', () => showMatters('What matters in the day')), button('Save the plot', savePlot)),
    replays.length > 0 && el('div', { class: 'row' }, el('span', { class: 'small' }, 'Read a day that goes wrong at'), replays),
  );
}

const SHARES = [['on', 'goes on'], ['back', 'turns back'], ['lost', 'is beaten']];

/**
 * A bar for each stage, as long as the chance of reaching it. It is built of text and boxes, and so fits any screen.
 * @param {DayOutlook['stages']} stages
 */
function bars(stages) {
  const key = SHARES.flatMap(([kind, words], nth) => (stages.some(({ shares }) => shares[nth] > 0) ? el('span', {}, el('i', { class: kind }), words) : []));
  const rows = stages.map(({ name, shares, brief }) => {
    const parts = SHARES.map(([kind], nth) => {
      const part = el('i', { class: kind });
      part.style.width = `${100 * shares[nth]}%`;
      return part;
    });
    return el('div', {}, el('div', { class: 'row spread' }, el('strong', {}, name), el('span', {}, brief)), el('div', { class: 'shares' }, parts));
  });
  const label = 'A plot of the day. Its figures are also beside each stage.';
  return el('div', { class: 'stack small bars', role: 'img', 'aria-label': label }, el('div', { class: 'row key' }, 'The party', key), rows);
}
