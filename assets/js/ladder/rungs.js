// The table of seats, and of the monks who have none.

import { button } from '../controls.js';
import { card, el } from '../dom.js';
import { showMonk, showSeat } from './records.js';

/** @import {MemberView} from '../types.js' */
/** @import {Page} from './parts.js' */

/**
 * @param {Page} page
 * @param {MemberView} monk
 */
function monkCells(page, monk) {
  const badges = [
    monk.style && el('span', { class: 'badge' }, monk.style),
    monk.bill && el('span', { class: 'badge notice' }, `recovering until day ${monk.recovered_on}`),
    monk.fate && el('span', { class: 'badge accent' }, `${monk.fate.type} on day ${monk.fate.day}`),
  ];
  const opener = el('button', { class: 'quiet monk', onclick: page.onTheDay((today) => showMonk(today, monk.name)) }, monk.name, badges);
  return [el('td', {}, opener), [monk.dpt, monk.dpg].map((it) => el('td', { class: 'number figures' }, it))].flat();
}

/** @param {Page} page */
export function rungs(page) {
  const { seats, monks, departed } = page.ladder;
  const seated = seats.map((seat) => {
    const vacant = () => [el('td', { class: 'faint vacant', colspan: 3 }, 'vacant')];
    const held = monks.filter((it) => it.level === seat.level).map((it) => monkCells(page, it));
    const rowspan = seat.places;
    const title = button(seat.title, () => showSeat(seat), { class: 'quiet title' });
    const head = [el('td', { class: 'level', rowspan }, seat.level), el('th', { scope: 'rowgroup', rowspan }, title)];
    const places = [...held, ...Array.from({ length: seat.vacant }, vacant)];
    return el('tbody', {}, places.map((cells, place) => el('tr', {}, place === 0 && head, cells)));
  });
  const others = [...monks.filter((it) => !it.title), ...departed].map((monk) => {
    const what = el('td', { class: 'faint vacant' }, monk.fate ? 'gone' : 'no seat');
    return el('tbody', {}, el('tr', {}, el('td', { class: 'level' }, monk.level), what, monkCells(page, monk)));
  });
  const titles = [el('th', { colspan: 2 }, 'Seat'), el('th', {}, 'Monk'), ...['DPT', 'DPG'].map((it) => el('th', { class: 'number figures' }, it))];
  const welcome = monks.length === 0 && el('p', { class: 'banner' }, 'Add your own monk, then fill the empty seats with masters for him to challenge.');
  return card('The seats', welcome, el('table', { class: 'rungs' }, el('thead', {}, el('tr', {}, titles)), seated, others));
}
