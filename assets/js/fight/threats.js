// What a power is about to do, before any die is rolled.

import { el } from '../dom.js';
import { list } from './view.js';

/** @import { Plan, ThreatView, VictimView } from '../types.js' */

/** @param {VictimView} victim */
function prospect({ ward, to_hit: toHit, resistance, save }) {
  const hurdles = [
    toHit !== undefined && `hit on ${toHit}%`,
    resistance !== undefined && `magic resistance ${resistance}%`,
    save && `save ${save.chance}%`,
  ];
  return ward ?? hurdles.filter(Boolean).join(', ');
}

/**
 * Victims who stand the same chance are named together.
 * @param {ThreatView} threat
 */
function threatLine({ power, reach, victims }) {
  /** @type {Map<string, string[]>} */
  const alike = new Map();
  for (const victim of victims) alike.set(prospect(victim), [...(alike.get(prospect(victim)) ?? []), victim.name]);
  const parts = [...alike].map(([chances, names], nth) =>
    el('span', {}, nth > 0 && '; ', list(names), chances && [': ', el('strong', {}, chances)]),
  );
  return el('li', {}, el('span', { class: 'tone-notice' }, power), reach && ` (${reach})`, ' → ', parts);
}

/** @param {Plan | null} plan */
export function threats(plan) {
  const all = plan?.threats?.filter(({ victims }) => victims.length > 0) ?? [];
  return all.length > 0 && el('ul', { class: 'threats small' }, all.map(threatLine));
}

/**
 * The terms of each different chance to save.
 * @param {Plan | null} plan
 */
export function saveSums(plan) {
  const victims = plan?.threats?.flatMap((threat) => threat.victims) ?? [];
  return victims.flatMap(({ save }) => (save ? [`save against ${save.kind}: ${save.sum}`] : []));
}
