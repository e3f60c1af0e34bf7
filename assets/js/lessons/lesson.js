// One lesson: its position, a slip, and what came of the last attempt.

import { sealed } from '../bout/corner.js';
import { createSlip } from '../bout/slip.js';
import { byUnit, createStage } from '../bout/stage.js';
import { api } from '../client.js';
import { el, fill, line } from '../dom.js';

/** @import {BoutReference, LessonPlay, LessonView, MarkedAttempt} from '../types.js' */

/** @param {MarkedAttempt['goals'][number]} goal */
const mark = ({ text, met, reached }) =>
  el('li', {}, el('span', { class: met ? 'tone-success' : 'tone-harm' }, met ? 'Done: ' : 'Missed: '), text, reached && ` ${reached}`);

/**
 * @param {LessonView} lesson
 * @param {BoutReference} reference
 * @param {{onSolved: () => void, onward: Element, table: Element}} course
 */
export function createLesson({ name, title, text, goals, hint, theirs, solution, view }, reference, { onSolved, onward, table }) {
  const path = `/api/lessons/${name}`;
  const opponent = view.monks.incumbent.called;
  const [scenery, desk] = [el('div', { class: 'stack' }), el('div', { class: 'stack desk' })];
  const heading = el('h2', { tabindex: -1 });
  /** What has been written for each set. It is kept from one attempt to the next. */
  const sets = solution.map(() => '');

  /** @type {(verb: string, orders: string[]) => Element[]} */
  const shown = (verb, orders) => [el('p', { class: 'eyebrow' }, `${opponent} ${verb}`), sealed(orders, undefined, `${opponent}’s set`)];

  /** @param {LessonPlay} [play] Without one, the monks stand ready. */
  function stageOf(play) {
    const [stage, units] = [createStage(() => {}), byUnit(play?.scenes ?? [])];
    stage.update(play?.view ?? view, units);
    return stage.element;
  }

  /** @param {number} place */
  function write(place) {
    const isLast = place + 1 === sets.length;
    const slip = createSlip({
      ...reference,
      text: sets[place],
      verb: isLast ? 'Try it' : 'Next set',
      onEdit: (set) => (sets[place] = set),
      check: (set) => api('POST', `${path}/draft`, { set }),
      seal: async (set) => {
        sets[place] = set;
        if (isLast) showMarks(await api('POST', path, { sets }));
        else write(place + 1);
        heading.focus();
      },
      adviser: (fillIn) => help(() => fillIn(solution[place])),
    });
    fill(heading, sets.length > 1 ? `Your set ${place + 1} of ${sets.length}` : 'Your set');
    const earlier = sets.slice(0, place).map((set, nth) => el('p', {}, `Set ${nth + 1}: `, el('span', { class: 'orders' }, set)));
    fill(desk, theirs && [...shown('will write', theirs), el('p', { class: 'eyebrow' }, 'You write')], earlier, slip);
    fill(scenery, stageOf());
  }

  /** @param {() => void} onclick */
  const help = (onclick) =>
    el(
      'details',
      { class: 'advice' },
      el('summary', {}, 'A hint'),
      el('div', { class: 'stack' }, el('p', {}, hint), el('button', { type: 'button', onclick }, 'Show me a solution')),
    );

  /** @param {MarkedAttempt} attempt */
  function showMarks({ solved, goals, theirs: reply, plays }) {
    const again = () => (write(0), heading.focus());
    const story = (/** @type {LessonPlay} */ play, /** @type {number} */ nth) =>
      el(
        'details',
        { open: plays.length === 1 },
        el('summary', {}, plays.length === 1 ? 'What happened' : `Against ${sets[nth].toUpperCase()}`),
        el('div', { class: 'log' }, byUnit(play.scenes).flatMap(({ lines }) => lines.map(line))),
      );
    fill(heading, solved ? 'Solved' : 'Not yet');
    fill(
      desk,
      el('ul', { class: 'goals' }, goals.map(mark)),
      !theirs && shown('answered with', reply),
      el('div', { class: 'row' }, solved && onward, el('button', { class: solved ? null : 'primary', onclick: again }, 'Try again')),
      el('div', {}, plays.map(story)),
    );
    fill(scenery, stageOf(plays[0]));
    if (solved) onSolved();
  }

  write(0);
  const teaching = el(
    'section',
    { class: 'card teaching' },
    el('h2', { tabindex: -1 }, title),
    text.map((paragraph) => el('p', {}, paragraph)),
    el('h3', {}, 'Your task'),
    el('ul', { class: 'goals' }, goals.map((goal) => el('li', {}, goal))),
  );
  return el(
    'div',
    { class: 'arena' },
    el('div', { class: 'stack' }, teaching, scenery),
    el('div', { class: 'stack side' }, el('section', { class: 'card stack corner' }, heading, desk), table),
  );
}
