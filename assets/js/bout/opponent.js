// Setting up who plays: two people, here or by link, or one against the computer.

import { check, field, tick } from '../controls.js';
import { el, fill } from '../dom.js';
import { CORNERS } from './corners.js';

/** @import {Computer, Corner, OfferedStyle, Style} from '../types.js' */

const BY_LINK = 'link';

/**
 * @param {OfferedStyle[]} styles weakest first
 * @param {() => void} onChange
 */
export function opponentForm(styles, onChange) {
  const style = el(
    'select',
    { onchange },
    el('option', { value: '' }, 'Another person'),
    el('option', { value: BY_LINK, selected: location.hash === `#${BY_LINK}` }, 'A friend, by link'),
    styles.map(({ name }) => el('option', { value: name }, `The computer: ${name}`)),
  );
  const corner = el('select', {}, [...CORNERS].reverse().map((value) => el('option', { value }, `The ${value}`)));
  const [death, advice, about] = [tick(), tick(true), el('p', { class: 'small faint' })];
  const [seat, resolve] = [field('The computer plays', corner), check('It fights to the death', death)];

  function onchange() {
    const chosen = styles.find(({ name }) => name === style.value);
    about.hidden = seat.hidden = resolve.hidden = !chosen;
    fill(about, chosen && `This one ${chosen.about.replace(/^a /, 'is a ')}.`);
    onChange();
  }

  about.hidden = seat.hidden = resolve.hidden = true;
  const element = el(
    'section',
    { class: 'card stack' },
    el('h2', {}, 'The players'),
    el('div', { class: 'grid' }, field('Your opponent', style), seat),
    about,
    resolve,
    check('A player may ask the master’s advice', advice),
  );
  const isByLink = () => style.value === BY_LINK;
  /** @returns {{computer: Computer | null, advice: boolean}} */
  const read = () => ({
    computer: style.value && !isByLink()
      ? { corner: /** @type {Corner} */ (corner.value), style: /** @type {Style} */ (style.value), to_the_death: death.checked }
      : null,
    advice: advice.checked,
  });
  return { element, read, isByLink };
}
