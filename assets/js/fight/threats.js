// What a power is about to do, before any die is rolled.

import { el } from '../dom.js';
import { book, target } from './book.js';
import { list } from './view.js';

/** @import { Plan, ThreatView, VictimView } from '../types.js' */
/** @import { Combatant } from './view.js' */

const MOST_NAMED = 12;

/** @param {VictimView} victim */
function prospect({ ward, to_hit: toHit, hit_needs: needs, resistance, save }) {
  const hurdles = [
    toHit !== undefined && `hit ${needs ? '' : 'on '}${target(toHit, needs)}`,
    resistance !== undefined && `magic resistance ${resistance}%`,
    save && `save ${target(save.chance, save.needs)}`,
  ];
  return ward ?? hurdles.filter(Boolean).join(', ');
}

/**
 * Each thing that is said of the victims, with the names of all of whom it is said.
 * @param {VictimView[]} victims
 * @param {(victim: VictimView) => string} say
 */
function alike(victims, say) {
  const names = (/** @type {string} */ said) => new Set(victims.filter((it) => say(it) === said).map((it) => it.name));
  return [...new Set(victims.map(say))].map((said) => [said, list([...names(said)])]);
}

/**
 * What a declared power on several enemies is about to do.
 * @param {Combatant} combatant
 */
export function areas({ plan, powers = [] }) {
  const isArea = plan?.does === 'use' && powers.some(({ name, on }) => name === plan.power && on === 'enemies');
  return (isArea && plan.threats?.filter(({ power }) => power === plan.power)) || [];
}

/**
 * A warning, if a power would fall on its user's own side.
 * @param {ThreatView} threat
 * @param {string} subject
 */
export function friendsCaught({ victims, reach }, subject) {
  const names = victims.flatMap(({ name, friend, ward }) => (friend && !ward ? [name] : []));
  const whom = names.length > MOST_NAMED ? `${names.length} friends` : `${names.length > 1 ? 'friends' : 'a friend'}: ${list(names)}`;
  return names.length > 0 && el('p', { class: 'tone-harm' }, `${subject} ${reach ? 'may catch' : 'catches'} ${whom}.`);
}

/** @param {ThreatView} threat */
function threatLine(threat) {
  const { power, reach, victims } = threat;
  const parts = alike(victims, prospect).map(([chances, names], nth) =>
    el('span', {}, nth > 0 && '; ', names, chances && [': ', el('strong', {}, chances)]),
  );
  return el('li', {}, el('span', { class: 'tone-notice' }, power), reach && ` (${reach})`, ' → ', parts, friendsCaught(threat, 'It'));
}

/**
 * For the game master, who is also warned of a declared power that can reach nobody, and of a weapon that will not tell.
 * @param {Combatant} combatant
 */
export function threats({ plan, powers = [] }) {
  const lines = (plan?.threats ?? []).flatMap((threat) => {
    const declared = powers.find(({ name }) => name === threat.power && name === plan?.power);
    const told = threat.victims.length > 0 ? [threatLine(threat)] : [];
    if (!declared || threat.victims.some(({ ward }) => !ward)) return told;
    return [el('li', {}, el('span', { class: 'tone-harm' }, `${declared.name} reaches nobody. `), declared.text), ...told];
  });
  const wards = new Set(plan?.attacks.flatMap(({ target, ward }) => (ward ? [`${target}: ${ward}`] : [])));
  lines.unshift(...[...wards].map((text) => el('li', { class: 'tone-harm' }, text)));
  lines.unshift(...(plan?.outranks ?? []).map((why) => el('li', { class: 'tone-notice' }, `Your word stands, though ${why}.`)));
  if (plan?.closing && plan.does !== 'close') lines.push(el('li', { class: 'tone-notice' }, `He must close first, and can ${plan.does} once he is near enough.`));
  if (plan?.closing && book.initiative) lines.push(el('li', { class: 'tone-faint' }, 'If his move brings him to an enemy, he strikes in the same turn.'));
  return lines.length > 0 && el('ul', { class: 'threats small' }, lines);
}

/**
 * For the players: only what has a chance to show, since the plan names the rest.
 * @param {Combatant} combatant
 */
export function openThreats({ plan }) {
  const all = plan?.threats?.filter(({ victims }) => victims.some(prospect)) ?? [];
  return all.length > 0 && el('ul', { class: 'threats small' }, all.map(threatLine));
}

/**
 * The terms of each different chance to save, and whose it is.
 * @param {Plan | null} plan
 */
export function saveSums(plan) {
  const victims = plan?.threats?.flatMap((threat) => threat.victims) ?? [];
  const terms = (/** @type {VictimView} */ { save }) => (save ? `against ${save.kind}: ${save.sum}` : '');
  return alike(victims, terms).flatMap(([sum, names]) => (sum ? [`${names} ${sum}`] : []));
}
