// The two games that a newcomer can start with one click. docs/tutorial.md walks through both.

import { api, apiOnce } from '../client.js';
import { book } from '../fight/book.js';
import { offerHints } from './progress.js';

const TOLL_BRIDGE = {
  title: 'The toll bridge',
  field: 'corridor',
  distance: 80,
  combatant: [
    { name: 'Brand', phrase: 'fighter 5, hp 28, chain, shield, long sword +1, str +15, target Ogre' },
    { name: 'Wren', phrase: 'scout 4, hp 15, leather, long bow, dex +10, target Ogre' },
    { name: 'Anselm', phrase: 'cleric 3, hp 16, plate, shield, mace' },
    { name: 'Ogre', phrase: 'ogre' },
    { name: 'Orc', phrase: '6 orcs' },
  ],
};

/** Resolves to the game master's link. */
export async function startExampleFight() {
  const { links } = await apiOnce('/api/fights', { encounter: { ...TOLL_BRIDGE, rules: book.rules } });
  offerHints(links.gm, links.gm);
  return links.gm;
}

/** Resolves to the challenger's link. The crane stays at one range, so his habits are the easiest to read. */
export async function startNoviceBout() {
  /** @type {import('../types.js').ArenaOffers} */
  const { monks } = await api('GET', '/api/tools/arena');
  const [challenger, incumbent] = monks.map(({ name, str, con, dex, int, level }) => ({ name, str, con, dex, int, level }));
  const computer = { corner: 'incumbent', style: 'crane' };
  const { links } = await apiOnce('/api/bouts', { book: 'novice', challenger, incumbent, computer });
  offerHints(links.gm, links.challenger);
  return links.challenger;
}
