// The controls for the `field` and `distance` of an encounter or a stage.

import { field, given, input } from '../controls.js';
import { el } from '../dom.js';
import { choices } from './choices.js';

/** @typedef {{field?: string | number, distance?: string | number, [key: string]: unknown}} Ground */

/** In the list of fields, it calls for a width. */
const OTHER = 'other';

/**
 * @param {(ground: Ground) => void} onchange
 * @param {Ground} [usual] What holds where nothing is said, if that is not open ground at close quarters.
 * @param {string} [id]
 */
export function groundFields(onchange, usual = {}, id = 'ground') {
  const blank = el('option', { value: '' }, usual.field ? `as all day (${usual.field})` : 'open');
  const other = el('option', { value: OTHER }, 'a width…');
  const list = el('select', { id: `${id}:field` }, blank, other);
  const width = input({ id: `${id}:width`, name: 'field', inputmode: 'numeric', placeholder: '20' });
  const distance = input({ id: `${id}:distance`, name: 'distance', placeholder: String(usual.distance ?? '0, or 2d6x10') });
  const [widthField, distanceField] = [field('Feet wide', width), field('Feet apart', distance)];
  /** @type {Ground} */
  let shown = {};

  const isBrawl = () => (list.value || usual.field) === 'brawl';
  function tidy() {
    widthField.hidden = list.value !== OTHER;
    distanceField.hidden = isBrawl();
  }

  /** @returns {Ground} */
  const read = () => ({ field: given(list.value === OTHER ? width : list), distance: isBrawl() ? undefined : given(distance) });

  /** @param {Ground} ground */
  function show(ground) {
    shown = ground;
    const word = String(ground.field ?? '');
    const isUsual = word === 'open' && !usual.field;
    const isListed = isUsual || [...list.options].some(({ value }) => value === word);
    [list.value, width.value] = isListed ? [isUsual ? '' : word, ''] : [OTHER, word];
    distance.value = String(ground.distance ?? '');
    tidy();
  }

  choices().then(({ field: named = [] }) => {
    const listed = named.filter(([name]) => name !== 'open' || usual.field);
    other.before(...listed.map(([name, feet]) => el('option', { value: name }, feet ? `${name} (${feet}′)` : name)));
    show({ ...shown, distance: given(distance) });
  });

  /** @param {Event} event */
  function changed({ target }) {
    tidy();
    if (target === list && list.value === OTHER && !given(width)) width.focus();
    onchange((shown = read()));
  }
  show(shown);
  return { node: el('div', { class: 'entry', onchange: changed }, field('Field', list), widthField, distanceField), read, show };
}
