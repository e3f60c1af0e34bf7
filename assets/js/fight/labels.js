// What the forms call a combatant's keys, and faults put in those words.

/** @import { Fault } from '../dom.js' */

/** @type {Record<string, string>} */
export const LABELS = {
  name: 'Name',
  side: 'Side',
  count: 'How many',
  class: 'Class',
  level: 'Level',
  hd: 'Or hit dice',
  hp: 'Hit points',
  max_hp: 'Out of',
  tactic: 'Tactic',
  armor: 'Armour',
  ac: 'Or AC',
  defense: 'Defence %',
  weapon: 'Weapon',
  weapon_plus: 'Weapon plus',
  damage: 'Or damage',
  str: 'Strength %',
  dex: 'Dexterity %',
  target: 'Goes for',
  rank: 'Rank',
  shield: 'Shield',
  armed: 'Armed monster',
  hidden: 'Hidden from the players',
};

/**
 * A fault as a sentence that stands alone, for when its field is not on show.
 * @param {Fault} fault
 * @param {string} [whose]
 * @returns {Fault}
 */
export function standalone(fault, whose) {
  if (!fault.field) return fault;
  const { key, text } = fault.field;
  const label = key === 'phrase' ? null : (LABELS[key ?? '']?.replace(/^Or (.)/, (_, it) => it.toUpperCase()) ?? key);
  const subject = [whose, label].filter(Boolean).join(', ');
  return { message: subject ? `${subject}: ${text}` : text, field: fault.field };
}

/**
 * Passes a refusal on, with each of its faults changed.
 * @param {(fault: Fault) => Fault} change
 */
export const reworded = (change) => (/** @type {any} */ error) => {
  throw Object.assign(error, { faults: error.faults?.map(change) });
};
