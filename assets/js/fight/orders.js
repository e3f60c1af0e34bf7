// The game master's list of a side: how each combatant stands, and what he will do.

import { button } from '../controls.js';
import { el } from '../dom.js';
import { declaration } from './declaration.js';
import { badges, identity, powerLine, vitality } from './panels.js';
import { saveSums, threats } from './threats.js';
import { isPresent } from './view.js';

/** @import { Plan } from '../types.js' */
/** @import { Act, Side, View } from './view.js' */

/**
 * @param {View} view
 * @param {Side} side
 * @param {Act} act
 * @param {(names: string[]) => void} attend Opens the game master's entries for these.
 */
export function sideCard(view, side, act, attend) {
  const names = side.combatants.map(({ name }) => name);
  const present = side.combatants.filter(isPresent).map(({ name }) => name);
  const byHand = side.combatants.every((combatant) => combatant.by_hand);
  /** @type {(label: string, on: boolean, action: import('../types.js').FightAction, disabled?: boolean) => HTMLElement} */
  const toggle = (label, on, action, disabled) =>
    button(label, () => act(action), {
      id: `${label}:${side.name}`,
      'aria-label': `${side.name}: ${label}`,
      'aria-pressed': on,
      disabled,
    });
  /** @type {import('../types.js').FightAction} */
  const initiative = { type: 'initiative', side: side.name, by_hand: !side.initiative_by_hand };
  const switches = el(
    'div',
    { class: 'row switches' },
    toggle('Own dice', byHand, { type: 'dice', who: names, by_hand: !byHand }, view.prompt !== null),
    side.initiative_by_hand !== undefined &&
      // Anyone's own dice settle it.
      toggle('Type initiative', side.initiative_by_hand, initiative, view.prompt !== null || side.combatants.some((it) => it.by_hand)),
    toggle('Figures shown', side.open, { type: 'figures', side: side.name, open: !side.open }),
    button('All…', () => attend(present), { id: `all:${side.name}`, 'aria-label': `All of ${side.name}` }),
  );
  const rows = side.combatants.map((combatant) => {
    const { name, state, plan } = combatant;
    const marks = badges({ ...combatant, by_hand: combatant.by_hand && !byHand });
    const blows = plan?.attacks.map(({ sum, damage }) => `${sum}; for ${damage}`) ?? [];
    const sums = [...new Set([...(plan?.reasons ?? []), ...blows, ...saveSums(plan)])];
    return el(
      'li',
      { class: `combatant ${state}${view.prompt?.who === name ? ' rolling' : ''}`, 'data-name': name, 'data-failures': true },
      el(
        'button',
        {
          type: 'button',
          class: 'quiet who',
          id: `who:${name}`,
          'aria-haspopup': 'dialog',
          onclick: () => attend([name]),
        },
        identity(combatant),
      ),
      vitality(combatant),
      plan
        ? [declaration(view, combatant, plan, act), chances(view, name, plan)]
        : el('div', { class: 'order' }, marks),
      plan &&
        (marks.length > 0 || plan.scripted) &&
        el('div', { class: 'marks' }, marks, plan.scripted && el('span', { class: 'badge' }, 'scripted')),
      threats(combatant),
      powerLine(combatant),
      combatant.figures?.defences && el('p', { class: 'threats small tone-faint' }, combatant.figures.defences.join('; ')),
      sums.length > 0 &&
        el(
          'ul',
          { class: 'terms' },
          sums.map((sum) => el('li', {}, sum)),
        ),
    );
  });
  const head = el('header', { class: 'row spread', 'data-failures': true }, el('h2', {}, side.name), switches);
  return el('section', { class: 'card side', 'aria-label': side.name }, head, el('ul', {}, rows));
}

/**
 * @param {View} view
 * @param {string} name
 * @param {Plan} plan
 */
function chances(view, name, plan) {
  const pile = view.grapples.flatMap(({ attempt }) => (attempt?.by.includes(name) ? [attempt] : []));
  /** @type {{chance?: number, needs?: number}[]} */
  const all = [...plan.attacks, ...pile];
  return el(
    'div',
    { class: 'chances' },
    all.map(({ chance, needs }) => el('span', { class: 'chance' }, needs ? [el('small', {}, 'needs '), needs] : `${chance}%`)),
  );
}
