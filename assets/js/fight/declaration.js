// The lists in a combatant's row, by which the game master says what he does and to whom.

import { button, dialog, form, options } from '../controls.js';
import { el, fill } from '../dom.js';
import { chooser } from './chooser.js';
import { areas, friendsCaught } from './threats.js';
import { everyone } from './view.js';

/** @import { Obstacle, Plan, PowerView } from '../types.js' */
/** @import { Act, Combatant, View } from './view.js' */

/** In the list of deeds, it hands the choice back to the combatant. */
const OWN_CHOICE = 'as he sees fit';
/** Listed under a heading, since “hold” alone sounds like waiting. */
const GRAPPLING = ['hold', 'crush', 'tie'];
const MOVING = ['close', 'stand', 'withdraw', 'flee', 'chase'];
/** Among more, a list of targets is filled only as it is reached for. All of them at once would take seconds to draw. */
const CROWD = 30;

/**
 * @param {View} view
 * @param {Combatant} combatant
 * @param {Plan} plan
 * @param {Act} act
 */
export function declaration(view, combatant, plan, act) {
  const { name, powers = [] } = combatant;
  /** @type {(deed: object, target: string[]) => Promise<unknown>} */
  const declare = (deed, target) => act({ type: 'declare', who: name, ...deed, target });
  const power = plan.does === 'use' ? powers.find((it) => it.name === plan.power) : undefined;
  const aim = (/** @type {string[]} */ targets) => declare(deedOf(valueOf(plan)), targets);
  const targets = power ? victims(view, combatant, plan, power, aim) : blows(view, combatant, plan, aim);

  /** @returns {unknown} */
  function change() {
    if (deed.value === OWN_CHOICE) return act({ type: 'undeclare', who: name });
    const chosen = deedOf(deed.value);
    const open = (!power && view.targets?.[chosen.does]) || [];
    // On a field his last target may not suit the new deed, and to name him would outrank the ranks.
    const keeps = !view.field || [plan.does, chosen.does].every((does) => does !== 'shoot' && does !== 'close') && plan.attacks.length > 0;
    return declare(chosen, plan.targets.slice(0, 1).filter((target) => keeps && open.includes(target)));
  }
  const attributes = { id: `does:${name}`, 'aria-label': `${name} does`, disabled: view.prompt !== null };
  const deed = el('select', { ...attributes, onchange: change }, deeds(view, combatant, plan));
  return el('div', { class: `order declared${plan.power ? ' wide' : ''}` }, deed, el('div', { class: 'targets' }, targets));
}

/** The deed's value in its list: `attack`, `attack:parry` or `use:sleep`. */
const valueOf = (/** @type {Plan} */ { does, power }) => (power ? `${does}:${power}` : does);

/** @param {string} value */
function deedOf(value) {
  const [does, ...rest] = value.split(':');
  return { does, [does === 'use' ? 'power' : 'manoeuvre']: rest.join(':') || undefined };
}

/**
 * @param {View} view
 * @param {Combatant} combatant
 * @param {Plan} plan
 */
function deeds({ manoeuvres = [] }, { deeds = {}, powers = [], manoeuvres: own = [] }, plan) {
  const offered = new Set(Object.keys(deeds));
  /** @type {(value: string, label: string, disabled?: boolean) => HTMLElement} */
  const option = (value, label, disabled) => {
    offered.add(value);
    return el('option', { value, selected: value === valueOf(plan), disabled }, label);
  };
  /** @type {(label: string, items: HTMLElement[]) => HTMLElement | false} */
  const group = (label, items) => items.length > 0 && el('optgroup', { label }, items);
  const counted = (/** @type {PowerView} */ { name, left, catches_friends: harms }) =>
    `${name}${left === null ? '' : ` (${left})`}${harms ? ', catching friends' : ''}`;
  const groups = [
    group('Moving', options(MOVING.filter((it) => it in deeds), valueOf(plan))),
    group('Grappling', options(GRAPPLING.filter((it) => it in deeds), valueOf(plan))),
    group('Powers', powers.filter((it) => it.deed).map((it) => option(`use:${it.name}`, counted(it), !it.ready))),
    group('Manoeuvres', ('attack' in deeds ? [...manoeuvres, ...own] : []).map((it) => option(`attack:${it}`, it))),
  ];
  return [
    ...options(Object.keys(deeds).filter((it) => !GRAPPLING.includes(it) && !MOVING.includes(it)), valueOf(plan)),
    ...groups,
    // A script or a bot may have declared a power that is made up.
    !offered.has(valueOf(plan)) && option(valueOf(plan), plan.power ?? plan.does),
    plan.ordered && option(OWN_CHOICE, OWN_CHOICE),
  ];
}

/**
 * A list of targets by side, with the chooser's own side last unless he means well. Those whom he cannot get at come after
 * the rest of their side, under the reason.
 * @param {View} view
 * @param {{combatant: Combatant, label: string, id: string, open: string[], chosen?: string, friendly?: boolean}} list
 * @param {(target: string) => unknown} onchoice
 */
function targetList(view, { combatant: { name, obstacles: which }, label, id, open, chosen, friendly }, onchoice) {
  const obstacles = (which !== undefined && view.obstacles?.[which]) || [];
  const rank = (/** @type {View['sides'][0]} */ side) =>
    Number(side.combatants.some((member) => member.name === name) !== Boolean(friendly));
  const groups = (/** @type {Set<string | undefined>} */ listed) =>
    [...view.sides]
      .sort((a, b) => rank(a) - rank(b))
      .flatMap((side) => {
        const rest = new Set(side.combatants.map((member) => member.name).filter((member) => listed.has(member)));
        const barred = obstacles.map((obstacle) => {
          const members = obstacle.targets.filter((target) => rest.delete(target));
          const attributes = { label: `${side.name}: ${heading(obstacle)}`, disabled: !obstacle.outranked && !obstacle.closes };
          return members.length > 0 && el('optgroup', attributes, options(members, chosen));
        });
        return [rest.size > 0 && el('optgroup', { label: side.name }, options([...rest], chosen)), ...barred];
      });
  /** @returns {unknown} */
  const onchange = () => onchoice(select.value);
  const nobody = chosen === undefined && el('option', { value: '' }, 'nobody yet');
  const select = el('select', { id, 'aria-label': label, disabled: view.prompt !== null, onchange });
  function complete() {
    if (select.length <= 1) fill(select, nobody, groups(new Set([...open, chosen])));
  }
  if (view.sides.reduce((count, side) => count + side.combatants.length, 0) <= CROWD) complete();
  else fill(select, nobody || options([chosen ?? '']));
  for (const approach of ['pointerdown', 'focus']) select.addEventListener(approach, complete);
  return select;
}

/** @param {Obstacle} obstacle */
const heading = ({ why, outranked, closes }) => why + (outranked ? ', unless you say so' : closes ? ', so he closes' : '');

/**
 * A list for each attack, or one for a grapple.
 * @param {View} view
 * @param {Combatant} combatant
 * @param {Plan} plan
 * @param {(targets: string[]) => Promise<unknown>} aim
 */
function blows(view, combatant, plan, aim) {
  const { name } = combatant;
  const open = view.targets?.[plan.does]?.filter((target) => target !== name);
  if (!open) return [];
  const aimed = plan.attacks.length > 0 ? plan.attacks.map(({ target }) => target) : [plan.targets[0]];
  return aimed.map((chosen, nth) => {
    const label = aimed.length > 1 ? `${name}: target ${nth + 1}` : `${name}: target`;
    // Attacks that were all on one target move together when the first is changed.
    const together = nth === 0 && plan.targets.length <= 1;
    return targetList(view, { combatant, label, id: `target${nth}:${name}`, open, chosen }, (target) =>
      aim(together ? [target] : aimed.map((it, place) => (place === nth ? target : it))),
    );
  });
}

/**
 * A list for a power that reaches one, or a button that picks those whom it reaches.
 * @param {View} view
 * @param {Combatant} combatant
 * @param {Plan} plan
 * @param {PowerView} power
 * @param {(targets: string[]) => Promise<unknown>} aim
 */
function victims(view, combatant, plan, power, aim) {
  const { name } = combatant;
  const id = `target0:${name}`;
  if (power.on === 'self') return [];
  if (power.on === 'target' || power.on === 'ally') {
    const friendly = power.on === 'ally';
    // A cure may raise the fallen.
    const there = everyone(view).filter(({ state }) => !['fled', 'awaited', 'absent'].includes(state));
    const open = friendly ? there.map((it) => it.name) : (view.targets?.shoot ?? []).filter((it) => it !== name);
    const list = { combatant, label: `${name}: target`, id, open, chosen: plan.targets[0], friendly };
    return [targetList(view, list, (target) => aim([target]))];
  }
  function pick() {
    const reached = plan.threats?.[0]?.victims.map((victim) => victim.name) ?? [];
    const { node, chosen } = chooser(view, reached, power.on === 'enemies' ? name : undefined);
    const warnings = areas(combatant).map((threat) => friendsCaught(threat, 'As it is aimed now, it'));
    const submit = (/** @type {string[]} */ targets) => aim(targets).then(() => box.close());
    const these = async () => {
      if (chosen().length === 0) throw new Error('Nobody is ticked.');
      return submit(chosen());
    };
    const buttons = [el('button', { class: 'primary' }, 'Reach these'), button('Leave it to the dice', () => submit([]))];
    const box = dialog(`${name}: ${power.name}`, el('p', {}, power.text), warnings, form('stack', these, node, el('div', { class: 'row' }, buttons)));
  }
  const label = plan.targets.length > 0 ? `${plan.targets.length} chosen…` : `${power.on}…`;
  return [button(label, pick, { id, 'aria-label': `${name}: targets`, disabled: view.prompt !== null })];
}
