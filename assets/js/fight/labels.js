// What the forms call a combatant's keys, and faults put in those words.

import { book, inUnits, isD20 } from './book.js';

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
  manoeuvre: 'Manoeuvre',
  armor: 'Armour',
  get ac() { return book.ascends_from === null ? 'Or AC' : 'Or ascending AC'; },
  thac0: 'THAC0',
  attack_bonus: 'Attack bonus',
  morale: 'Morale',
  get defense() { return inUnits('Defence'); },
  weapon: 'Weapon',
  weapon_plus: 'Weapon plus',
  damage: 'Or damage',
  get str() { return inUnits('Strength'); },
  get dex() { return inUnits('Dexterity'); },
  target: 'Goes for',
  rank: 'Rank',
  move: 'Move, in feet',
  fly: 'Flies, in feet',
  distance: 'Feet from the enemy',
  get cover() { return inUnits('Cover'); },
  from_behind: 'From behind',
  out_of_reach: 'Out of reach',
  powers: 'Powers',
  used: 'Uses spent',
  get save() { return isD20() ? 'Saves on d20' : 'Saves on %'; },
  save_as: 'Saves as',
  immune: 'Immune to',
  resists: 'Resists',
  needs_plus: 'Hurt only by plus',
  hurt_by: 'Or hurt by',
  magic_resistance: 'Magic resistance %',
  tags: 'Counts as',
  weapon_kind: 'Its blows are',
  leader: 'Leader',
  shield: 'Shield',
  armed: 'Armed monster',
  hidden: 'Hidden from the players',
};

/**
 * The same for the game master's rulings and orders.
 * @type {Record<string, string>}
 */
export const RULING_LABELS = {
  who: 'Those ticked',
  name: 'Called',
  label: 'Name',
  damage: 'Damage',
  heal: 'Healing',
  each_round: 'Lasting damage',
  kind: 'Kind of harm',
  condition: 'Condition',
  rounds: 'Rounds',
  save: 'Save against',
  get save_bonus() { return inUnits('Bonus to save'); },
  saved: 'A save halves the damage',
  get to_hit() { return inUnits('To hit'); },
  get to_be_hit() { return inUnits('To be hit'); },
  grapple: 'Grappling %',
  get to_save() { return inUnits('To save'); },
  power: 'Power',
  level: 'At level',
  uses: 'Uses left',
  does: 'Order',
  manoeuvre: 'Order',
  target: 'Target',
  move: 'Move to',
  distance: 'Feet from the enemy',
};

/**
 * A fault in the form's words. Its `message` stands alone, for when its field is not on show.
 * @param {Fault} fault
 * @param {string} [whose]
 * @returns {Fault}
 */
export function standalone(fault, whose, labels = LABELS) {
  if (!fault.field) return fault;
  const { key } = fault.field;
  const labelOf = (/** @type {string} */ word) =>
    Object.hasOwn(labels, word) ? labels[word].replace(/^Or (.)/, (_, first) => first.toUpperCase()) : word;
  // The server quotes a key as a file would spell it.
  const labelled = fault.field.text.replace(/`([^`]*)`/g, (_, word) => `“${labelOf(word)}”`);
  const text = key === 'phrase' ? fault.field.text : labelled;
  const subject = [whose, key && key !== 'phrase' && labelOf(key)].filter(Boolean).join(', ');
  return { message: subject ? `${subject}: ${text}` : text, field: { ...fault.field, text } };
}

/**
 * Passes a refusal on, with each of its faults changed.
 * @param {(fault: Fault) => Fault} change
 */
export const reworded = (change) => (/** @type {any} */ error) => {
  throw Object.assign(error, { faults: error.faults?.map(change) });
};
