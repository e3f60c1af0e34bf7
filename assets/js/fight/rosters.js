// Saved rosters: picking from them, and keeping them right.

import { api } from '../client.js';
import { button, dialog } from '../controls.js';
import { el, faults, fill, toast } from '../dom.js';
import { book, carried, stamped } from './book.js';
import { picker } from './pick.js';
import { sheet } from './sheet.js';
import { list } from './view.js';

/** @import { Add, Entry } from './sheet.js' */
/** @typedef {{name: string, combatants: Entry[]}} Roster */

const route = (/** @type {string} */ name) => `/api/rosters/${encodeURIComponent(name)}`;

/** @type {(one: {name?: unknown}, other: {name?: unknown}) => boolean} */
const sameName = (one, other) => String(one.name).trim().toLowerCase() === String(other.name).trim().toLowerCase();

/** @returns {Promise<Roster[]>} */
export const allRosters = async () => (await api('GET', '/api/rosters')).rosters;

/**
 * The roster of this name as it is saved now, or an empty one.
 * @param {string} name
 * @returns {Promise<Roster>}
 */
export async function findRoster(name) {
  const [all, fresh] = [await allRosters(), { name: name.trim(), combatants: [] }];
  return all.find((it) => it.name === name) ?? all.find((it) => sameName(it, fresh)) ?? fresh;
}

/** @param {Roster} roster */
export const saveRoster = ({ name, combatants }) => api('PUT', route(name), combatants);

/**
 * Their names, or the first few.
 * @param {Entry[]} entries
 */
export function members(entries) {
  const names = entries.map((it) => (it.max_hp > it.hp ? `${it.name} (${it.hp}/${it.max_hp})` : String(it.name)));
  return list(names.length > 8 ? [...names.slice(0, 3), `${names.length - 3} more`] : names);
}

/**
 * Adds to a roster those whom it lacks, and asks before replacing any whom it has with other figures.
 * @param {string} name
 * @param {Entry[]} entries
 */
export async function mergeIntoRoster(name, entries) {
  const roster = await findRoster(name);
  const namesake = (/** @type {Entry} */ entry) => roster.combatants.find((it) => sameName(it, entry));
  const spelt = (/** @type {Entry} */ entry) => JSON.stringify(Object.entries(entry).sort());
  const added = entries.filter((entry) => !namesake(entry));
  const changed = entries.filter((entry) => spelt(entry) !== spelt(namesake(entry) ?? entry));
  const question = `${roster.name} has other figures for ${members(changed)}. Replace them with these?`;
  const replaced = changed.length > 0 && confirm(question) ? changed : [];
  const kept = roster.combatants.map((old) => replaced.find((it) => sameName(it, old)) ?? old);
  await saveRoster({ ...roster, combatants: [...kept, ...added] });
  const left = entries.length - added.length - replaced.length;
  toast(`Added ${added.length} to ${roster.name}, replaced ${replaced.length}, and left ${left} as they were.`);
}

/** @param {Add} add */
export function rosterList(add) {
  const node = el('div', { class: 'stack' });
  /** The names of those whose members are on show. */
  const opened = new Set();

  /**
   * Puts these in a member's place, in the roster as it is saved now.
   * @param {string} name
   * @param {Entry} member
   * @param {Entry[]} successors
   */
  async function amend(name, member, successors) {
    const { combatants } = await findRoster(name);
    const place = combatants.findIndex((it) => JSON.stringify(it) === JSON.stringify(member));
    if (place >= 0) {
      combatants.splice(place, 1, ...successors);
      await (combatants.length > 0 ? saveRoster({ name, combatants }) : api('DELETE', route(name)));
    }
    await load();
    if (place < 0) throw new Error(`${member.name} was changed elsewhere meanwhile, so nothing was saved.`);
  }

  /**
   * @param {string} name
   * @param {Entry} member
   */
  function upkeep(name, member) {
    const save = async (/** @type {Entry[]} */ combatant) => {
      await api('POST', '/api/tools/draft', { rules: book.like, combatant });
      await amend(name, member, combatant.map(stamped));
    };
    const edit = async () => {
      const [entry] = await carried([member]);
      const box = dialog(member.name, sheet(entry, 'Save', (edited) => save(edited).then(() => box.close())));
    };
    const remove = () => confirm(`Remove ${member.name} from “${name}”?`) && amend(name, member, []);
    return [
      button('Edit', edit, { class: 'quiet', 'aria-label': `Edit ${member.name} in ${name}` }),
      button('Remove', remove, { class: 'quiet danger', 'aria-label': `Remove ${member.name} from ${name}` }),
    ];
  }

  /** @param {Roster} roster */
  function row({ name, combatants }) {
    const forget = () => confirm(`Delete the roster “${name}”?`) && api('DELETE', route(name)).then(load);
    const picking = el('div', { class: 'members' });
    const draw = () => fill(picking, opened.has(name) && picker(combatants, add, (member) => upkeep(name, member)));
    const pick = () => {
      if (!opened.delete(name)) opened.add(name);
      draw();
    };
    draw();
    const sides = list([...new Set(combatants.map(({ side }) => String(side)))]);
    const heading = el(
      'div',
      { class: 'listed' },
      el('div', {}, el('strong', {}, name), el('div', { class: 'small faint' }, `${members(combatants)} · ${sides}`)),
      button('Pick', pick, { class: 'quiet', 'aria-label': `Pick from ${name}` }),
      button('Add', () => add(combatants), { 'aria-label': `Add ${name}` }),
      button('Delete', forget, { class: 'quiet danger', 'aria-label': `Delete ${name}` }),
    );
    return el('div', {}, heading, picking);
  }

  async function load() {
    const none = el('p', { class: 'faint' }, 'No rosters yet. Import a list, or save a side from a fight’s Export.');
    fill(node, await allRosters().then((all) => (all.length > 0 ? all.map(row) : none), faults));
  }
  return { node, load };
}
