// What a keyed room leaves to the dice, and who is not ready for the party. It stays folded away until it is wanted.

import { check, field, given, input, options, tick } from '../controls.js';
import { el, fill } from '../dom.js';
import { changed } from './draft.js';
import { fold } from './parts.js';

/**
 * @import { Entry } from '../fight/sheet.js'
 * @import { Stage } from './draft.js'
 */

const bySide = (/** @type {object} */ shares) => Object.entries(shares).flatMap(([side, share]) => (share ? `${side} ${share}` : [])).join(', ');

/** A field for losses, of which a file may list several. */
export const losses = (/** @type {string | undefined} */ text) => (text?.includes(',') ? text.split(',').map((it) => it.trim()) : text);

const SAVES = ['poison', 'wand', 'paralysis', 'breath', 'spell'];

/**
 * A table goes when its last key does.
 * @param {Record<string, any>} owner
 * @param {string[]} path A key, or a table and its key.
 * @param {unknown} value
 */
function put(owner, [key, inner], value) {
  const table = inner && { ...(typeof owner[key] === 'object' && owner[key]), [inner]: value };
  owner[key] = table ? (Object.values(table).some((it) => it !== undefined) ? table : undefined) : value;
}

/**
 * Fields that each keep one key. `summary` tells what is set, so that nothing that counts is out of sight.
 * @param {Record<string, any>} owner
 * @param {string} id
 * @param {string} title
 * @param {() => unknown[]} told
 * @param {() => boolean} [isReady] The page is drawn afresh when this changes.
 */
function keys(owner, id, title, told, isReady = () => true) {
  const summary = el('span');
  const tell = () => fill(summary, title, told().some(Boolean) && el('span', { class: 'told' }, `: ${told().filter(Boolean).join('; ')}`));
  tell();
  const wasReady = isReady();
  /** @type {(path: string, value: unknown) => void} */
  const note = (path, value) => {
    put(owner, path.split('.'), value);
    tell();
  };
  // The focus must have reached the next field before that is drawn afresh.
  const settle = () => void (wasReady === isReady() ? changed(false) : setTimeout(changed));
  /** @type {(path: string, value: unknown) => void} */
  const set = (path, value) => {
    note(path, value);
    settle();
  };
  const get = (/** @type {string} */ path) => path.split('.').reduce((it, key) => it?.[key], owner);
  /** @type {(label: string, path: string, placeholder: string, read?: (text?: string) => unknown) => HTMLElement} */
  const text = (label, path, placeholder, read = (it) => it) => {
    const value = Object.is(get(path), false) ? 'never' : get(path);
    // The summary grows while a key is typed. On leaving the field, it would move whatever was being tapped.
    const control = input({ id: `${id}:${path}`, value, placeholder, oninput: () => note(path, read(given(control))), onchange: settle });
    return field(label, control);
  };
  return { summary, set, text };
}

/**
 * @param {Stage} stage
 * @param {string} id
 */
export function roomFields(stage, id) {
  const told = () => [
    stage.chance && `happens ${stage.chance}`,
    stage.surprise && `surprise ${typeof stage.surprise === 'object' ? bySide(stage.surprise) : stage.surprise}`,
    stage.alarm && `alarm ${stage.alarm}`,
    stage.way_round && `a way round at ${stage.way_round}`,
    stage.trap && [stage.trap.name ?? 'a trap', stage.trap.damage].filter(Boolean).join(' '),
  ];
  const { summary, set, text } = keys(stage, id, 'Chance, surprise, traps', told, () => stage.combatant.length > 0 || Boolean(stage.trap));
  const saves = options([...new Set([...SAVES, stage.trap?.save ?? SAVES[0]])], stage.trap?.save);
  const save = el('select', { id: `${id}:save`, onchange: () => set('trap.save', given(save)) }, el('option', { value: '' }, 'none'), saves);
  return fold(
    `${id}:room`,
    summary,
    el(
      'div',
      { class: 'entry' },
      text('It happens', 'chance', 'always, or 1 in 6'),
      text('Way round, at a loss of', 'way_round', '50%, or 2 fallen', losses),
      text('Party surprised', 'surprise.party', '2 in 6'),
      text('Monsters surprised', 'surprise.monsters', '2 in 6'),
      text('Alarm, each round', 'alarm', '2 in 6'),
    ),
    el(
      'div',
      { class: 'entry' },
      text('A trap', 'trap.name', 'Pit'),
      text('Its damage', 'trap.damage', '1d6'),
      field('Save against it', save),
      text('It catches', 'trap.catches', 'all, or 1d3'),
      text('Chance for each', 'trap.chance', 'always, or 2 in 6'),
    ),
  );
}

/**
 * @param {Entry} entry
 * @param {string} id
 */
export function entranceFields(entry, id) {
  const conditions = () => [entry.conditions ?? []].flat();
  const isAsleep = () => conditions().includes('asleep');
  const when = (/** @type {unknown} */ time) => (/^\d/.test(String(time)) ? `in round ${time}` : `at the ${time}`);
  const told = () => [entry.arrives && `arrives ${when(entry.arrives)}`, isAsleep() && 'asleep', entry.wakes && `wakes ${when(entry.wakes)}`];
  const { summary, set, text } = keys(entry, id, 'Late or asleep', told);
  const wakes = text('Wakes in round', 'wakes', '3, alarm or never', (it) => (it?.toLowerCase() === 'never' ? false : it));
  wakes.hidden = !isAsleep();
  function toggle() {
    const all = [...conditions().filter((it) => it !== 'asleep'), ...(asleep.checked ? ['asleep'] : [])];
    wakes.hidden = !asleep.checked;
    entry.wakes = undefined;
    wakes.querySelectorAll('input').forEach((it) => (it.value = ''));
    set('conditions', all.length > 0 ? all : undefined);
  }
  const asleep = tick(isAsleep(), { 'aria-label': `${entry.name}: asleep`, onchange: toggle });
  const fields = el('div', { class: 'entry' }, text('Arrives in round', 'arrives', '3, or alarm + 2'), check('Asleep', asleep), wakes);
  return fold(`${id}:entrance`, summary, fields);
}
