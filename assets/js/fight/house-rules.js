// The builder's controls for an encounter's `[house_rules]`.

import { check, field, given, input, options, tick } from '../controls.js';
import { el, fill } from '../dom.js';
import { isD20, toPercent, toPoints } from './book.js';

/** @typedef {Record<string, any>} HouseRules */

/** @type {(one: string, other: unknown) => boolean} */
const sameSide = (one, other) => one.trim().toLowerCase() === String(other).trim().toLowerCase();

/**
 * A rule that each side has its own figure for.
 * @param {string} key
 * @param {string} legend
 * @param {string} verb For each box's label.
 */
function bySide(key, legend, verb) {
  const fields = el('div', { class: 'entry' });
  /** @type {[string, HTMLInputElement][]} */
  let boxes = [];
  return {
    node: el('fieldset', { name: `house_rules.${key}` }, el('legend', {}, legend), fields),
    read() {
      const figures = boxes.map(([side, box]) => [side, given(box)]).filter(([, figure]) => figure);
      return figures.length > 0 ? Object.fromEntries(figures) : undefined;
    },
    /** @type {(value: any, sides: string[]) => void} */
    show(value, sides) {
      // The boxes are redrawn only when the sides change, because a redraw would lose the focus in mid-Tab.
      if (JSON.stringify(sides) !== JSON.stringify(boxes.map(([side]) => side))) {
        boxes = sides.map((side) => [side, input({ placeholder: key === 'morale' ? 'own' : 'never', 'aria-label': `${side}: ${verb}` })]);
        fill(fields, boxes.map(([side, box]) => field(side, box)));
      }
      for (const [side, box] of boxes) {
        const own = typeof value === 'object' ? Object.entries(value).find(([name]) => sameSide(side, name))?.[1] : value;
        box.value = String(own ?? '');
      }
    },
  };
}

/**
 * @param {string} key
 * @param {string} label
 */
function flag(key, label) {
  const box = tick(false, { name: `house_rules.${key}` });
  const show = (/** @type {unknown} */ value) => void (box.checked = Boolean(value));
  return { node: check(label, box), read: () => box.checked || undefined, show };
}

/**
 * @param {string} key
 * @param {string} label
 * @param {string} placeholder
 */
function figure(key, label, placeholder) {
  const box = input({ name: `house_rules.${key}`, inputmode: 'numeric', placeholder });
  const show = (/** @type {unknown} */ value) => void (box.value = String(value ?? ''));
  return { node: field(label, box), read: () => Number(box.value) || given(box), show };
}

/** It is kept as a percentage of the rolls. */
function critical() {
  const [box, label] = [input({ name: 'house_rules.critical', inputmode: 'numeric', placeholder: 'none' }), el('span')];
  /** @param {unknown} value */
  function show(value) {
    label.textContent = isD20() ? 'So many of the top faces do double damage: 1 is a natural 20' : 'A hit on this roll or less does double damage';
    box.value = toPoints(value ?? '');
  }
  return { node: el('label', { class: 'field' }, label, box), read: () => Number(toPercent(box.value)) || given(box), show };
}

/**
 * @param {string} key
 * @param {string} label
 */
function oneSide(key, label) {
  const list = el('select', { name: `house_rules.${key}` });
  /** @type {(value: unknown, sides: string[]) => void} */
  const show = (value, sides) =>
    fill(list, el('option', { value: '' }, 'nobody'), options(sides, sides.find((side) => sameSide(side, value))));
  return { node: field(label, list), read: () => given(list), show };
}

/** @param {(rules: HouseRules | undefined) => void} onchange Given nothing once every rule is off. */
export function houseRules(onchange) {
  const controls = Object.entries({
    back_rank: flag('back_rank', 'A front rank shields its back rank: nobody goes round it, and those behind may strike'),
    back_rank_idle: flag('back_rank_idle', 'A shielded back rank cannot strike in melee either'),
    max_attackers: figure('max_attackers', 'Most who may attack one combatant in melee', '6; in a brawl, any'),
    ambush: oneSide('ambush', 'Ambush: the side that has the first round to itself'),
    critical: critical(),
    dying: figure('dying', 'A fallen character is dying, and dies this far below 0', 'dead at 0'),
    flee_at: bySide('flee_at', 'A side flees once this share has fallen, such as 50% or 2/3', 'flees at'),
    morale: bySide('morale', 'Morale for a whole side, in place of each one’s own: a score on 2d6, or a % chance. 12 never runs', 'morale'),
  });

  function read() {
    const rules = controls.map(([key, control]) => [key, control.read()]).filter(([, value]) => value);
    return rules.length > 0 ? Object.fromEntries(rules) : undefined;
  }

  const node = el(
    'details',
    { onchange: () => onchange(read()) },
    el('summary', {}, 'House rules'),
    el('div', { class: 'stack' }, controls.map(([, control]) => control.node)),
  );

  /**
   * @param {HouseRules | undefined} rules
   * @param {string[]} sides
   */
  function show(rules, sides) {
    for (const [key, control] of controls) control.show(rules?.[key], sides);
    node.open ||= Boolean(read());
  }
  return { node, show, read };
}

/**
 * The tick for an encounter's or an adventure's `morale`.
 * @param {(morale: false | undefined) => void} onchange
 */
export function moraleSwitch(onchange) {
  const box = tick(true, { name: 'morale', onchange: () => onchange(box.checked ? undefined : false) });
  /** @param {Record<string, any>} file */
  function show(file) {
    // A file may have the same switch among its house rules, where it would outrank this one.
    if (typeof file.house_rules?.morale === 'boolean') {
      file.morale = file.house_rules.morale && undefined;
      delete file.house_rules.morale;
    }
    box.checked = file.morale !== false;
  }
  return { node: check('Monsters may run when their morale breaks', box), show };
}
