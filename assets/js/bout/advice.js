// The master's advice, fetched when a monk opens it.

import { button } from '../controls.js';
import { el, faults, fill, table } from '../dom.js';
import { thinking } from './thinking.js';
import { order } from './units.js';
import { other } from './corners.js';

/** @import {AdviceView, Corner, BoutView} from '../types.js' */

const ORDERS_SHOWN = 3;

/**
 * The master's figures are estimates, so none is shown as 0% or 100%.
 * @param {number} share
 */
const percent = (share) => (share < 0.01 ? '<1%' : share > 0.99 ? '>99%' : `${Math.round(100 * share)}%`);

/**
 * @param {string} caption
 * @param {string[]} columns
 * @param {import('../dom.js').Child[][]} rows
 */
function captioned(caption, columns, rows) {
  const made = table(columns, rows);
  made.createCaption().append(caption);
  return made;
}

/** @param {AdviceView['units'][Corner][number]} orders */
function likely(orders) {
  const each = orders.slice(0, ORDERS_SHOWN).map((it) => el('li', {}, order(it.order), ` ${percent(it.weight)}`));
  return el('ul', {}, each);
}

/**
 * @param {AdviceView} advice
 * @param {BoutView} view
 * @param {Corner} corner
 * @param {() => void} copy
 */
function told({ value, drawn, plans, plans_mixed, units, small_print }, view, corner, copy) {
  return [
    el('p', {}, 'Chance of winning: ', el('strong', {}, percent(value)), ', with no winner counted as half.'),
    el(
      'button',
      { type: 'button', class: 'drawn', onclick: copy },
      el('span', { class: 'orders' }, drawn),
      el('span', { class: 'small' }, 'Copy this set into the slip'),
    ),
    el('p', { class: 'small faint' }, 'It was drawn by weight. Always writing the heaviest plan would be easy to read.'),
    captioned(
      `The heaviest plans, of ${plans_mixed}`,
      ['Weight', 'Plan'],
      plans.map(({ weight, orders }) => [percent(weight), el('span', { class: 'orders' }, orders)]),
    ),
    captioned(
      'Likeliest in each unit, if both play well',
      ['Unit', 'You', view.monks[other(corner)].called],
      units[corner].map((own, place) => [place + 1, likely(own), likely(units[other(corner)][place])]),
    ),
    el('p', { class: 'small faint' }, small_print.join(' ')),
  ];
}

/**
 * @param {BoutView} view
 * @param {Corner} corner
 * @param {() => Promise<AdviceView>} ask
 * @param {(set: string) => void} write puts a set on the slip
 */
export function createAdvice(view, corner, ask, write) {
  const body = el('div', { class: 'stack' });
  const folder = el('details', { class: 'advice', ontoggle }, el('summary', {}, 'Ask the master’s advice'), body);
  let isAsked = false;

  async function ontoggle() {
    if (!folder.open || isAsked) return;
    isAsked = true;
    fill(body, thinking('The master is weighing the position.'));
    try {
      const advice = await ask();
      const copy = () => {
        folder.open = false;
        write(advice.drawn);
      };
      fill(body, told(advice, view, corner, copy));
    } catch (error) {
      isAsked = false;
      fill(body, faults(error), button('Ask again', ontoggle));
    }
  }

  return folder;
}
