// A finished bout's review, for one monk at a time.

import { CORNERS, other } from '../bout/corners.js';
import { thinking } from '../bout/thinking.js';
import { onReconnect } from '../client.js';
import { el, faults, fill, rowHeading, table } from '../dom.js';
import { graph } from './graph.js';

/** @import {Corner, CostliestSet, ReviewView} from '../types.js' */

/** @param {number} share */
const points = (share) => Math.round(100 * share) || 0;
/** @param {number} share */
const unit = (share) => (Math.abs(points(share)) === 1 ? 'point' : 'points');
/** @param {number} share */
const signed = (share) => (points(share) > 0 ? `+${points(share)}` : String(points(share)).replace('-', '−'));

/**
 * @param {string} label
 * @param {number} share
 */
const figure = (label, share) =>
  el('div', {}, el('p', { class: 'eyebrow' }, label), el('p', { class: 'figure' }, signed(share), el('small', {}, ` ${unit(share)}`)));

/** @param {CostliestSet} costliest */
function lesson({ set, cost, orders, better, why }) {
  const written = (/** @type {string} */ label, /** @type {string} */ text) => [el('dt', {}, label), el('dd', {}, text)];
  return [
    el('h3', {}, `The costliest was set ${set}: ${points(cost)} ${unit(cost)}`),
    el('dl', { class: 'compared' }, written('Written', orders), written('Better', better)),
    ...why.map((text) => el('p', {}, text)),
  ];
}

/**
 * @param {ReviewView} review
 * @param {Corner} corner
 */
function ledger(review, corner) {
  const rows = review.sets.map((set) => {
    const { cost, luck, chance_after } = set[corner];
    return [rowHeading(set.set), points(cost), points(set[other(corner)].cost), signed(luck), `${points(chance_after)}%`];
  });
  return table(['Set', 'Gave away', 'Got back', 'Luck', 'Chance'], rows, { class: 'ledger' });
}

/**
 * @param {ReviewView} review
 * @param {Corner} corner
 */
function told(review, corner) {
  const { name, chance_before, skill, luck, concession, summary, costliest, habits } = review[corner];
  const chances = [chance_before, ...review.sets.map((set) => set[corner].chance_after)];
  return [
    el('h3', {}, `${name}’s chance of winning`),
    graph(name, chances, costliest?.set),
    el('div', { class: 'balance' }, figure('Skill', skill), figure('Luck', luck), points(concession) !== 0 && figure('Concession', concession)),
    el('p', {}, summary),
    ...(costliest ? lesson(costliest) : [el('p', {}, 'No set of his cost as much as a point.')]),
    habits.length > 0 && el('h3', {}, 'Habits that showed in this bout'),
    ...habits.map((habit) => el('p', {}, habit)),
    el('details', {}, el('summary', {}, 'Set by set'), ledger(review, corner)),
    el('p', { class: 'small faint' }, review.small_print.join(' ')),
  ];
}

/**
 * It asks at once, and fills itself in when the master has finished.
 * @param {() => Promise<ReviewView>} ask
 * @param {Corner} [first] whose review is shown first
 */
export function createReview(ask, first = 'challenger') {
  const element = el('div', { class: 'stack review' });

  /**
   * @param {ReviewView} review
   * @param {Corner} shown
   */
  function show(review, shown) {
    const choice = (/** @type {Corner} */ corner) =>
      el('button', { id: `review-${corner}`, 'aria-pressed': corner === shown, onclick: () => show(review, corner) }, review[corner].name);
    fill(element, el('div', { class: 'segmented', role: 'group', 'aria-label': 'Whose review' }, CORNERS.map(choice)), told(review, shown));
  }

  async function load() {
    fill(element, thinking('The master is going over each set.'));
    try {
      show(await ask(), first);
    } catch (error) {
      const again = el('button', { onclick: load }, 'Ask again');
      fill(element, faults(error), el('div', {}, again));
      const stop = onReconnect(() => (stop(), again.isConnected && load()));
    }
  }

  load();
  return element;
}
