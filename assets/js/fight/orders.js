// The game master's list of a side: how each stands, and what he will do.

import { el } from '../dom.js';
import { button, options } from './controls.js';
import { badges, identity, vitality } from './panels.js';
import { isPresent } from './view.js';

/** @import { Plan } from '../types.js' */
/** @import { Act, Combatant, Side, View } from './view.js' */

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
  /** @type {(label: string, on: boolean, action: object, disabled?: boolean) => HTMLElement} */
  const toggle = (label, on, action, disabled) =>
    button(label, () => act(action), {
      id: `${label}:${side.name}`,
      'aria-label': `${side.name}: ${label}`,
      'aria-pressed': on,
      disabled,
    });
  const switches = el(
    'div',
    { class: 'row switches' },
    toggle('Own dice', byHand, { type: 'dice', who: names, by_hand: !byHand }, view.prompt !== null),
    toggle('Figures shown', side.open, { type: 'figures', side: side.name, open: !side.open }),
    button('All…', () => attend(present), { id: `all:${side.name}`, 'aria-label': `All of ${side.name}` }),
  );
  const rows = side.combatants.map((combatant) => {
    const { name, state, plan } = combatant;
    const marks = badges({ ...combatant, by_hand: combatant.by_hand && !byHand });
    const sums = [...new Set(plan?.attacks.map(({ sum, damage }) => `${sum}; for ${damage}`))];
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
 * @param {Combatant} combatant
 * @param {Plan} plan
 * @param {Act} act
 */
function declaration(view, { name, deeds = {} }, plan, act) {
  const disabled = view.prompt !== null;
  /** @type {(does: string, target: string[]) => unknown} */
  const declare = (does, target) => act({ type: 'declare', who: name, does, target });
  const openTo = (/** @type {string} */ does) => (view.targets?.[does] ?? []).filter((target) => target !== name);

  /** @returns {unknown} */
  const changeDeed = () => {
    const kept = plan.targets.slice(0, 1).filter((target) => openTo(deed.value).includes(target));
    return declare(deed.value, kept);
  };
  const deed = el(
    'select',
    { id: `does:${name}`, 'aria-label': `${name} does`, disabled, onchange: changeDeed },
    options(Object.keys(deeds), plan.does),
  );

  const aimed = plan.attacks.length > 0 ? plan.attacks.map(({ target }) => target) : [plan.targets[0]];
  const open = new Set(openTo(plan.does));
  const isOwn = (/** @type {Side} */ side) => Number(side.combatants.some((member) => member.name === name));
  const sides = [...view.sides].sort((a, b) => isOwn(a) - isOwn(b));
  const targets = aimed.map((chosen, nth) => {
    const groups = sides.map((side) => {
      const members = side.combatants.map((member) => member.name).filter((member) => open.has(member));
      return members.length > 0 && el('optgroup', { label: side.name }, options(members, chosen));
    });
    const label = aimed.length > 1 ? `${name}: target ${nth + 1}` : `${name}: target`;
    const nobody = chosen === undefined && el('option', { value: '' }, 'nobody yet');
    // Attacks that were all on one target move together when the first is changed.
    const together = nth === 0 && plan.targets.length <= 1;
    /** @returns {unknown} */
    const onchange = () =>
      declare(plan.does, together ? [select.value] : aimed.map((it, place) => (place === nth ? select.value : it)));
    const attributes = { id: `target${nth}:${name}`, 'aria-label': label, disabled, onchange };
    const select = el('select', attributes, nobody, groups);
    return select;
  });
  return el('div', { class: 'order declared' }, deed, plan.does !== 'wait' && el('div', { class: 'targets' }, targets));
}

/**
 * @param {View} view
 * @param {string} name
 * @param {Plan} plan
 */
function chances(view, name, plan) {
  const pile = view.grapples.flatMap(({ attempt }) => (attempt?.by.includes(name) ? [attempt] : []));
  return el(
    'div',
    { class: 'chances' },
    [...plan.attacks, ...pile].map(({ chance }) => el('span', { class: 'chance' }, `${chance}%`)),
  );
}
