// The shape of a fight's view. What a role may not know is absent.

/**
 * @typedef {{target: string, damage: string, chance?: number, sum?: string}} Attack
 * @typedef {{does: string, targets: string[], attacks: Attack[], scripted: boolean, unseen_target?: boolean}} Plan
 *
 * @typedef {object} Combatant
 * @property {string} name
 * @property {'standing' | 'fallen' | 'tied' | 'fled'} state
 * @property {boolean} held
 * @property {string | null} holding
 * @property {{name: string, text: string, rounds: number | null}[]} effects
 * @property {{class: string, ac: number, hp: number, max_hp: number}} [figures]
 * @property {Plan | null} [plan]
 * @property {Record<string, number>} [deeds] What he can do, and at how many targets.
 * @property {boolean} [hidden]
 * @property {boolean} [veiled] His figures are secret, though his side's are shown.
 * @property {boolean} [by_hand]
 *
 * @typedef {{name: string, open: boolean, combatants: Combatant[]}} Side
 * @typedef {{who: string, purpose: string, dice: string, least: number, most: number, chance: number | null}} Prompt
 * @typedef {{by: string[], keeping: boolean, chance?: number, working?: string[], warnings?: string[]}} Attempt
 * @typedef {{victim: string, holders: string[], attempt: Attempt | null, rope: {by: string, done: number, of: number} | null}} Grapple
 *
 * @typedef {object} View
 * @property {number} round
 * @property {string | null} verdict
 * @property {Prompt | null} prompt
 * @property {Side[]} sides
 * @property {Grapple[]} grapples
 * @property {Record<string, string[]>} [targets] Who is open to each deed.
 * @property {string[]} [conditions]
 * @property {string[]} [reminders]
 *
 * @typedef {(action: object) => Promise<unknown>} Act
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

/** @param {string[]} names */
export function list(names) {
  return new Intl.ListFormat('en-GB').format(names);
}
