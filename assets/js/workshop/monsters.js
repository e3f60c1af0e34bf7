// Choosing monsters, the game master's own first, with each one's worth and how many of it the party can take.

import { api } from '../client.js';
import { button, dialog, field, input } from '../controls.js';
import { el, faults, fill, toast } from '../dom.js';
import { book, carried } from '../fight/book.js';
import { caveats, figures } from '../fight/pick.js';
import { recruiter } from '../fight/recruit.js';
import { allRosters } from '../fight/rosters.js';
import { tabStorage } from '../storage.js';
import { aim, aimText, draft, rowsOf } from './draft.js';
import { partyNow } from './played.js';

/**
 * @import { Entry } from '../fight/sheet.js'
 * @import { Monster, OwnMonster, Rated } from '../types.js'
 */

/** Of the game master's own. A search finds the rest. */
const SHOWN = 50;
const IMPORT = 'the list that you imported';

/** @returns {Entry[]} Those of the list that this tab has read, which need not have been kept. */
const imported = () => (tabStorage.get('import')?.monsters ?? []).flatMap((/** @type {{entry?: Entry}} */ { entry }) => entry ?? []);

/**
 * A phrase that names one of the game master's own monsters becomes a whole table, so that the adventure needs no roster.
 * @param {Entry} entry
 * @returns {Promise<Entry>}
 */
export async function withOwn({ phrase, ...keys }) {
  if (phrase === undefined) return keys;
  /** @type {(monsters: Entry[]) => Promise<OwnMonster | null>} */
  const seek = (monsters) => api('POST', '/api/workshop/own', { phrase, monsters, rows: rowsOf(draft.adventure) });
  const found = await seek(imported());
  // It is put under this book before the phrase's own figures are laid over it.
  const own = found && (await seek(await carried([found.monster])));
  if (!own) return { phrase, ...keys };
  toast(`${own.monster.name} is from ${found.roster ? `your roster “${found.roster}”` : IMPORT}.`);
  return { ...own.entry, ...JSON.parse(JSON.stringify(keys)) };
}

/**
 * @param {string | Entry} monster
 * @param {AbortSignal} [signal]
 * @returns {Promise<Rated>}
 */
export async function rate(monster, signal) {
  const [{ rules }, { combatant }] = [draft.adventure, partyNow() ?? draft.adventure];
  const party = combatant.length > 0 ? { combatant, ...rowsOf(draft.adventure) } : null;
  return api('POST', '/api/workshop/rate', { rules, party, monster, chance: aim() }, signal);
}

/** @returns {Promise<{entry: Entry, source: string}[]>} */
async function ownMonsters() {
  const kept = (await allRosters()).flatMap(({ name, combatants }) => combatants.map((entry) => ({ entry, source: name })));
  const fresh = imported().filter(({ name }) => kept.every(({ entry }) => entry.name !== name));
  return [...fresh.map((entry) => ({ entry, source: IMPORT })), ...kept].filter(({ entry }) => entry.hd || entry.side !== 'party');
}

/** @param {(entries: Entry[]) => Promise<void>} add */
export function browseMonsters(add) {
  const words = input({ type: 'search', autofocus: true, placeholder: 'troll, undead, poison…', oninput: () => void search() });
  const list = el('div');
  const about = `A monster’s worth is the hit dice of a plain monster as dangerous. Its count gives the party about ${aimText()}% to win.`;
  const more = button('Import or write your own', bringOwn);
  const box = dialog('The bestiary', field('Name, kind or power', words), more, el('p', { class: 'small faint' }, about), list);
  const owned = ownMonsters();
  let controller = new AbortController();
  box.addEventListener('close', () => controller.abort());

  function bringOwn() {
    box.close();
    const join = async (/** @type {Entry[]} */ entries) => add(await Promise.all(entries.map(withOwn))).then(() => other.close());
    const ways = recruiter(join, () => ['monsters', 'party'], 'monsters');
    const other = dialog('Your own monsters', ways.node);
  }

  async function search() {
    controller.abort();
    const { signal } = (controller = new AbortController());
    const [{ rules }, wanted] = [draft.adventure, words.value.trim().toLowerCase()];
    try {
      const own = (await owned).filter(({ entry }) => `${entry.name}s ${figures(entry)}`.toLowerCase().includes(wanted));
      /** @type {import('../types.js').FoundMonsters} */
      const { monsters } = await api('POST', `/api/bestiary?${new URLSearchParams({ search: words.value })}`, { rules }, signal);
      const [mine, usual] = [own.slice(0, SHOWN).map(ownRow), monsters.map(usualRow)];
      const rest = own.length > SHOWN && el('p', { class: 'faint' }, `Search for your other ${own.length - SHOWN}.`);
      const rows = [...mine, ...usual];
      fill(list, mine.map(({ node }) => node), rest, usual.map(({ node }) => node), rows.length === 0 && el('p', { class: 'faint' }, 'No monster fits that.'));
      while (rows.length > 0) {
        // Those in sight are rated first.
        const inSight = rows.findIndex(({ node }) => node.getBoundingClientRect().bottom > 0);
        await rows.splice(Math.max(inSight, 0), 1)[0].weigh(signal);
      }
    } catch (error) {
      if (!signal.aborted) list.prepend(faults(error));
    }
  }

  /** @param {Monster} monster */
  function usualRow({ name, hd, ac, attack, damage, powers }) {
    const about = [`HD ${hd}`, `AC ${ac}`, attack, damage, ...powers.map((power) => power.name)].filter(Boolean).join(', ');
    return row(name, [el('div', { class: 'small faint' }, about)], async (count) => [{ phrase: `${count} x ${name}` }], (signal) => rate(name, signal));
  }

  /** @param {{entry: Entry, source: string}} own */
  function ownRow({ entry, source }) {
    // A list of hit points fits only the group that it was written for.
    const one = { ...entry, side: 'monsters', hp: Array.isArray(entry.hp) ? undefined : entry.hp };
    const weigh = async (/** @type {AbortSignal} */ signal) => {
      const { combatants } = await api('POST', '/api/tools/carry', { rules: book.like, combatants: [one] }, signal);
      return rate(combatants[0], signal);
    };
    const about = [el('div', { class: 'small faint' }, `From ${source}: ${figures(entry)}`), ...caveats(entry)];
    // One entry that does not read must not stop the rest from being rated.
    const weighed = (/** @type {AbortSignal} */ signal) => weigh(signal).catch((error) => (error.status === 400 ? { worth: 0, count: 1, text: error.message } : Promise.reject(error)));
    return row(entry.name, about, (count) => carried([{ ...one, count }]), weighed);
  }

  /**
   * @param {string} name
   * @param {import('../dom.js').Child[]} about
   * @param {(count: number) => Promise<Entry[]>} entries
   * @param {(signal: AbortSignal) => Promise<Rated>} ask
   */
  function row(name, about, entries, ask) {
    const rating = el('div', { class: 'small' }, '…');
    let count = 1;
    const adder = button('Add', () => entries(count).then(add).then(() => box.close()), { 'aria-label': `Add ${name}` });
    const node = el('div', { class: 'listed', 'data-name': name }, el('div', {}, el('strong', {}, name), about, rating), adder);
    /** @param {AbortSignal} signal */
    async function weigh(signal) {
      const rated = await ask(signal);
      count = Math.max(rated.count ?? 1, 1);
      fill(rating, rated.text);
      fill(adder, `Add ${count}`);
    }
    return { node, weigh };
  }
  search();
}
