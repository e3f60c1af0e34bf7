// Moving someone in the picture. He is picked up by a tap, a key or a drag, and put down on a row or a button.

import { button, field, form, input } from '../../controls.js';
import { el, fill, toast } from '../../dom.js';
import { everyone } from '../view.js';
import { draggable } from './drag.js';

/** @import { Child } from '../../dom.js' */
/** @import { Ruling } from '../../types.js' */
/** @import { Act, View } from '../view.js' */
/** @import { Piece, Placed, Row } from './rows.js' */
/** @typedef {ReturnType<typeof mover>} Mover */

export const POSTS = { front: 'Front', back: 'Back rank', round: 'Round the line', out_of_reach: 'Out of reach' };
/**
 * The post of one who is put down on each kind of row: his own side's, and an enemy's.
 * @type {Record<Row['kind'], string[]>}
 */
const AMONG = {
  abreast: ['front', 'front'],
  second: ['back', 'round'],
  waiting: ['back', 'round'],
  back: ['back', 'round'],
  round: ['round', 'back'],
  queue: ['round', 'back'],
  out_of_reach: ['out_of_reach'],
  aloft: [],
  routed: [],
};
const DISTANCES = [0, 10, 30, 60, 120];

/** @param {Act} act */
export function mover(act) {
  /** @type {View} */
  let view;
  /** @type {Piece | undefined} */
  let held;
  /** @type {Map<string, string[]>} Each choice in the list of who is moved. */
  let choices = new Map();
  /** @type {WeakMap<Element, Piece>} */
  const pieces = new WeakMap();
  /** @type {WeakMap<Element, Row>} */
  const rows = new WeakMap();

  const who = el('select', { 'aria-label': 'Who is moved' });
  const feet = input({ name: 'distance', inputmode: 'numeric', required: true });
  const posts = Object.entries(POSTS).map(([move, label]) => button(label, () => send({ move }), { 'data-drop': true }));
  const distances = DISTANCES.map((distance) =>
    button(distance ? `${distance}′` : 'Melee', () => send({ distance }), {
      'data-drop': true,
      'aria-label': distance ? `${distance} feet from the enemy` : 'Melee',
    }),
  );
  const onputdown = (/** @type {CustomEvent} */ { detail }) => send(detail);
  const panel = el(
    'div',
    { class: 'moving', role: 'group', 'aria-label': 'Where to', hidden: true, 'data-failures': true, onputdown },
    el('div', { class: 'row whom' }, 'Move', who, button('Cancel', putDown, { class: 'quiet' })),
    el('div', { class: 'row places' }, posts),
    el('div', { class: 'row places' }, distances),
    form('row exact', () => send({ distance: feet.value }), field('Or feet from the enemy’s front', feet), el('button', {}, 'Move')),
  );
  const hint = el('p', { class: 'small faint' }, 'To move someone, drag him, or press him and then a place.');
  const node = el('div', { class: 'mover' }, hint, panel);
  addEventListener('keydown', ({ key }) => key === 'Escape' && held && !document.querySelector('dialog[open]') && putDown());

  const buttons = () => [...(node.parentElement?.querySelectorAll('button.piece') ?? [])];
  /** @type {(name: string) => HTMLElement | undefined} */
  const buttonOf = (name) => /** @type {HTMLElement} */ (buttons().find((it) => pieces.get(it)?.members.some((member) => member.name === name)));

  /** @param {Piece | undefined} piece */
  function hold(piece) {
    held = piece;
    const own = piece && buttonOf(piece.members[0].name);
    buttons().forEach((it) => it.setAttribute('aria-pressed', String(it === own)));
    [panel.hidden, hint.hidden] = [!piece, Boolean(piece ?? view.prompt)];
    node.parentElement?.classList.toggle('holding', Boolean(piece));
  }

  /** @param {Piece} piece */
  function pickUp(piece) {
    const names = piece.members.map(({ name }) => name);
    const side = view.sides.find(({ combatants }) => combatants.some(({ name }) => name === names[0]));
    const all = side?.combatants.flatMap(({ name, place }) => (place ? [name] : [])) ?? [];
    choices = new Map(names.map((name) => [name, [name]]));
    if (names.length > 1) choices = new Map([[piece.label, names], ...choices]);
    if (all.length > names.length) choices.set(`all of ${side?.name}`, all);
    fill(who, [...choices.keys()].map((label) => el('option', { value: label }, label)));
    feet.value = '';
    hold(piece);
  }

  function putDown() {
    const [name] = choices.get(who.value) ?? [];
    const hadFocus = panel.contains(document.activeElement) || document.activeElement === document.body;
    hold(undefined);
    if (hadFocus) buttonOf(name)?.focus({ preventScroll: true });
  }

  /** @param {Ruling} entry */
  async function send(entry) {
    const moved = who.value;
    await act({ type: 'gm', who: choices.get(moved), ...entry });
    putDown();
    toast(`Moved ${moved}.`);
  }

  /**
   * What it means to put down on this row whoever is held, if anything.
   * @param {Row} row
   * @returns {Ruling | undefined}
   */
  function entryFor({ kind, side, members }) {
    const [first] = held?.members ?? [];
    if (!first || members.some(({ name }) => name === first.name)) return undefined;
    const isOwn = view.sides.some((it) => it.name === side && it.combatants.some(({ name }) => name === first.name));
    const move = AMONG[kind][isOwn ? 0 : 1];
    return move ? { move, distance: isOwn ? members[0].place.distance : 0 } : undefined;
  }

  return {
    node,
    /**
     * @param {Piece} piece
     * @param {object} attributes
     * @param {Child[]} words
     */
    piece(piece, attributes, words) {
      /** @param {MouseEvent} event */
      function onclick(event) {
        event.stopPropagation();
        if (control.getAttribute('aria-pressed') === 'true') return putDown();
        pickUp(piece);
        panel.scrollIntoView({ block: 'nearest' });
        // A click that comes from the keyboard has no count.
        if (event.detail === 0) posts[0].focus();
      }
      const control = el('button', { type: 'button', id: `piece:${piece.members[0].name}`, onclick, ...attributes }, words);
      pieces.set(control, piece);
      /** @param {Element} target */
      const takes = (target) => {
        const row = rows.get(target);
        return !row || entryFor(row) !== undefined;
      };
      const lift = () => void (control.getAttribute('aria-pressed') === 'true' || pickUp(piece));
      draggable(control, { lift, takes, drop: (target) => (target ? target.click() : putDown()) });
      return control;
    },
    /**
     * Lets someone be put down on a row. The buttons do the same for the keyboard.
     * @param {HTMLElement} rank
     * @param {Row} row
     */
    offer(rank, row) {
      rows.set(rank, row);
      rank.toggleAttribute('data-drop');
      rank.addEventListener('click', () => {
        const entry = entryFor(row);
        if (entry && !panel.hasAttribute('aria-busy')) panel.dispatchEvent(new CustomEvent('putdown', { detail: entry }));
      });
    },
    /**
     * Whoever is held stays so while he is there to be moved.
     * @param {View} latest
     */
    update(latest) {
      view = latest;
      const names = new Set(held?.members.map(({ name }) => name));
      const members = /** @type {Placed[]} */ (everyone(view).filter(({ name, place }) => place && names.has(name)));
      hold(held && !view.prompt && members.length === names.size ? { ...held, members } : undefined);
    },
  };
}
