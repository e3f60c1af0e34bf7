// The builder's controls for an encounter's `[house_rules]`.

import { el, fill } from '../dom.js';
import { check, field, input, tick } from './controls.js';

/**
 * @typedef {string | number} Share
 * @typedef {{back_rank?: boolean, max_attackers?: string | number, flee_at?: Share | Record<string, Share>}} HouseRules
 */

/** @param {(rules: HouseRules | undefined) => void} onchange Given nothing once every rule is off. */
export function houseRules(onchange) {
  const backRank = tick();
  const most = input({ name: 'house_rules.max_attackers', inputmode: 'numeric', placeholder: 'any' });
  const morale = el('div', { class: 'entry' });
  /** @type {[string, HTMLInputElement][]} */
  let shares = [];

  function read() {
    const fleeing = shares.map(([side, { value }]) => [side, value.trim()]).filter(([, share]) => share);
    const rules = {
      back_rank: backRank.checked || undefined,
      max_attackers: Number(most.value) || most.value.trim() || undefined,
      flee_at: fleeing.length > 0 ? Object.fromEntries(fleeing) : undefined,
    };
    return Object.values(rules).some(Boolean) ? rules : undefined;
  }

  const node = el(
    'details',
    { onchange: () => onchange(read()) },
    el('summary', {}, 'House rules'),
    el(
      'div',
      { class: 'stack' },
      check('A front rank shields its back rank', backRank),
      field('Most who may attack one combatant in melee', most),
      el(
        'fieldset',
        { name: 'house_rules.flee_at' },
        el('legend', {}, 'A side flees once this share has fallen, such as 50% or 2/3'),
        morale,
      ),
    ),
  );

  /**
   * @param {HouseRules | undefined} rules
   * @param {string[]} sides
   */
  function show({ back_rank, max_attackers, flee_at } = {}, sides) {
    backRank.checked = Boolean(back_rank);
    most.value = String(max_attackers ?? '');
    // The boxes are kept while the sides are, so that Tab is not robbed of where it was going.
    if (JSON.stringify(sides) !== JSON.stringify(shares.map(([side]) => side))) {
      shares = sides.map((side) => [side, input({ placeholder: 'never', 'aria-label': `${side}: flees at` })]);
      fill(
        morale,
        shares.map(([side, box]) => field(side, box)),
      );
    }
    for (const [side, box] of shares) box.value = String(shareOf(flee_at, side) ?? '');
    node.open ||= Boolean(read());
  }
  return { node, show, read };
}

/**
 * @param {HouseRules['flee_at']} fleeAt
 * @param {string} side
 */
function shareOf(fleeAt, side) {
  if (typeof fleeAt !== 'object') return fleeAt;
  return Object.entries(fleeAt).find(([name]) => name.trim().toLowerCase() === side.trim().toLowerCase())?.[1];
}
