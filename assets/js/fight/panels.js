// What the game master and the players both see: combatants and grapples.

import { el, fill } from '../dom.js';
import { list } from './view.js';

/** @import { GrappleView } from '../types.js' */
/** @import { Combatant } from './view.js' */

/** @param {Combatant} combatant */
export function identity({ name, figures }) {
  const ac = String(figures?.ac).replace('-', '−');
  return [el('strong', {}, name), figures && el('span', { class: 'small faint' }, `${figures.class} · AC ${ac}`)];
}

/** @param {Combatant} combatant */
export function vitality({ name, figures }) {
  if (!figures) return null;
  const { hp, max_hp: max } = figures;
  const meter = el('meter', {
    value: Math.max(hp, 0),
    max,
    low: max / 3,
    optimum: max,
    'aria-label': `${name}: hit points`,
  });
  const count = el(
    'span',
    {},
    el('strong', {}, String(hp).replace('-', '−')),
    el('span', { class: 'small faint' }, `/${max}`),
  );
  return el('div', { class: 'vitality' }, count, meter);
}

/** @param {Combatant} combatant */
export function badges({ state, cue, held, holding, effects, figures, hidden, veiled, known_as: alias, by_hand: byHand }) {
  const badge = (/** @type {string} */ text, tone = '') => el('span', { class: `badge ${tone}` }, text);
  const all = [
    state !== 'standing' && badge(state, 'accent'),
    cue && badge(cue, 'notice'),
    figures?.dying && badge('dying', 'accent'),
    figures?.drained && badge(`drained of ${figures.drained}`, 'notice'),
    held && badge('held', 'accent'),
    holding && badge(`holds ${holding}`, 'good'),
    ...effects.map(({ text, rounds }) => badge(rounds ? `${text} · ${rounds} left` : text, 'notice')),
    hidden && badge('hidden'),
    veiled && badge('figures secret'),
    alias && badge(`known to the players as ${alias}`),
    byHand && badge('own dice'),
  ];
  return all.filter((each) => each instanceof Node);
}

/**
 * A combatant's powers, with the uses that are left.
 * @param {Combatant} combatant
 */
export function powerLine({ powers = [], state }) {
  const each = powers.map(({ name, left, uses, text }) =>
    el('span', { class: left === 0 ? 'spent' : null, title: text }, name, left !== null && ` ${left}/${uses}`),
  );
  return state === 'standing' && each.length > 0 && el('div', { class: 'repertoire' }, each);
}

/** @param {GrappleView[]} all */
export function grapples(all) {
  return all.length > 0 && el('section', { class: 'card grapples' }, el('h2', {}, 'Grapples'), all.map(grapple));
}

/** @param {GrappleView} grapple */
function grapple({ victim, holders, attempt, rope }) {
  const held = holders.length > 0 ? ` is held by ${list(holders)}.` : ' is loose.';
  const team = attempt?.by ?? [];
  const same = team.length > 1 && team.length === holders.length && team.every((name) => holders.includes(name));
  const rollers = same ? 'They roll' : `${list(team)} ${team.length === 1 ? 'rolls' : 'roll'}`;
  const aim = attempt && ` ${rollers} to ${attempt.keeping ? 'keep hold' : 'seize him'}.`;
  const knots =
    rope && Array.from({ length: rope.of }, (_, nth) => el('span', { class: nth < rope.done ? 'knot made' : 'knot' }));
  return el(
    'div',
    { class: 'grapple' },
    el('p', {}, el('strong', {}, victim), held, aim),
    attempt?.chance !== undefined && el('span', { class: 'chance' }, `${attempt.chance}%`),
    attempt?.working &&
      el(
        'ul',
        { class: 'terms' },
        attempt.working.map((step) => el('li', {}, step)),
      ),
    attempt?.warnings?.map((warning) => el('p', { class: 'small tone-notice' }, warning)),
    rope && el('p', { class: 'rope' }, knots, `${rope.by} has the rope: ${rope.done} of ${rope.of} rounds done.`),
  );
}

/** Says so when the server cannot be reached. */
export function connection() {
  const node = el('div', { role: 'status' });
  const update = (/** @type {string} */ status) =>
    fill(node, status === 'offline' && el('p', { class: 'banner' }, 'Out of touch with the table. Trying again…'));
  return { node, update };
}
