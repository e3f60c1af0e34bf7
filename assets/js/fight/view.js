// Short names for the parts of a fight's view, and what several pages ask of it.

/**
 * @typedef {import('../types.js').FightView} View
 * @typedef {import('../types.js').SideView} Side
 * @typedef {import('../types.js').CombatantView} Combatant
 * @typedef {import('../client.js').State<View, import('../types.js').FightTold>} State
 * @typedef {(action: import('../types.js').FightAction) => Promise<unknown>} Act
 */

/** @param {View} view */
export function everyone(view) {
  return view.sides.flatMap((side) => side.combatants);
}

/**
 * Neither fallen nor gone.
 * @param {Combatant} combatant
 */
export function isPresent({ state }) {
  return state === 'standing' || state === 'tied';
}

const CONJUNCTION = new Intl.ListFormat('en-GB');

/** @param {string[]} names */
export function list(names) {
  return CONJUNCTION.format(names);
}
