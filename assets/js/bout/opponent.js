// Setting up who plays: two people, or one against the computer.

import { el, fill } from '../dom.js';
import { CORNERS } from './corners.js';

/** @import {Computer, Corner, OfferedStyle, Style} from '../types.js' */

/**
 * @param {OfferedStyle[]} styles weakest first
 * @param {() => void} onChange
 */
export function opponentForm(styles, onChange) {
  const style = el(
    'select',
    { onchange },
    el('option', { value: '' }, 'Another person'),
    styles.map(({ name }) => el('option', { value: name }, `The computer: ${name}`)),
  );
  const corner = el(
    'select',
    {},
    [...CORNERS].reverse().map((value) => el('option', { value }, `The ${value}`)),
  );
  const [death, advice] = [el('input', { type: 'checkbox' }), el('input', { type: 'checkbox', checked: true })];
  const about = el('p', { class: 'small faint' });
  const seat = el('label', { class: 'field', hidden: true }, el('span', {}, 'The computer plays'), corner);
  const resolve = el('label', { class: 'check', hidden: true }, death, 'It fights to the death');

  function onchange() {
    const chosen = styles.find(({ name }) => name === style.value);
    about.hidden = seat.hidden = resolve.hidden = !chosen;
    fill(about, chosen && `This one ${chosen.about.replace(/^a /, 'is a ')}.`);
    onChange();
  }

  about.hidden = true;
  const element = el(
    'section',
    { class: 'card stack' },
    el('h2', {}, 'The players'),
    el('div', { class: 'grid' }, el('label', { class: 'field' }, el('span', {}, 'Your opponent'), style), seat),
    about,
    resolve,
    el('label', { class: 'check' }, advice, 'A player may ask the master’s advice'),
  );
  /** @returns {{computer: Computer | null, advice: boolean}} */
  const read = () => ({
    computer: style.value
      ? { corner: /** @type {Corner} */ (corner.value), style: /** @type {Style} */ (style.value), to_the_death: death.checked }
      : null,
    advice: advice.checked,
  });
  return { element, read };
}
