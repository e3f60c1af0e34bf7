// The built-in monsters, searched as one types. The search is kept in the address, so it can be bookmarked.

import { api, onReconnect } from './client.js';
import { field } from './controls.js';
import { el, faults, fill, masthead } from './dom.js';
import { bookPicker } from './fight/book-picker.js';
import { book } from './fight/book.js';
import { list as inWords } from './fight/view.js';

/** @typedef {import('./types.js').Monster} Monster */

const HIT_DICE = [['', 'Any'], ['0-1', '1 or less'], ['2-3', '2 to 3'], ['4-6', '4 to 6'], ['7-9', '7 to 9'], ['10+', '10 or more']];

const asked = new URLSearchParams(location.search);
const words = el('input', {
  type: 'search',
  value: asked.get('search'),
  placeholder: 'troll, undead, poison…',
  autocapitalize: 'off',
  oninput: () => void search(),
});
const hitDice = el(
  'select',
  { onchange: () => void search() },
  HIT_DICE.map(([value, label]) => el('option', { value, selected: value === asked.get('hd') }, label)),
);
const status = el('div', { class: 'small faint', role: 'status' });
const list = el('div', { class: 'card monsters' });

const query = () => String(new URLSearchParams({ search: words.value, hd: hitDice.value }));
let isSearching = false;

/** One search at a time, and an answer is shown only if it is for what the form now holds. */
async function search() {
  if (isSearching) return;
  const [sent, under] = [query(), book];
  isSearching = true;
  /** @type {import('./types.js').FoundMonsters | Error} */
  const found = await api('POST', `/api/bestiary?${sent}`, { rules: book.rules }).catch((error) => error);
  isSearching = false;
  if (sent !== query() || under !== book) return search();
  if (found instanceof Error) {
    fill(list);
    return fill(status, faults(found));
  }
  const { monsters, is_named, help } = found;
  const count = `${monsters.length} monster${monsters.length === 1 ? '' : 's'}`;
  fill(status, monsters.length > 0 ? count : `No monster fits that${help ? `; ${help.replaceAll('`', '')}` : '.'}`);
  fill(list, monsters.map((monster, place) => entry(monster, place === 0 && (is_named || monsters.length === 1))));
  history.replaceState(null, '', `${location.pathname}?${sent}`);
}

/**
 * @param {Monster} monster
 * @param {boolean} open
 */
function entry(monster, open) {
  const { name, hd, hp, ac, attack, morale, damage, missile, ranges, move, fly, armed, size, legs, tags, saves, defences, powers, note } = monster;
  const joined = (/** @type {unknown[]} */ ...parts) => parts.filter(Boolean).join(', ');
  const figures = joined(`HD ${hd}`, hp && `${hp} hp`, `AC ${ac}`, attack, damage, missile && `missile ${missile}`, `move ${move}`, fly && `fly ${fly}`);
  const body = joined(size === 0 ? 'man-sized' : `size ${size > 0 ? '+' : ''}${size}`, `${legs} legs`, armed && 'armed', ...tags);
  const fact = (/** @type {string} */ label, /** @type {string | null} */ text, kind = 'fact') =>
    text ? [el('dt', { class: kind }, label), el('dd', {}, text)] : [];
  const badges = powers.flatMap((power) => [' ', el('span', { class: 'badge accent' }, power.name)]);
  return el(
    'details',
    { class: 'monster', open },
    el('summary', {}, el('strong', {}, name), badges, el('div', { class: 'small faint' }, figures)),
    el(
      'dl',
      {},
      powers.flatMap((power) => fact(power.name, power.text, 'power')),
      fact('Range', ranges && `${ranges.join('/')} feet: ${inWords(book.ranges)}`),
      fact('Defences', defences.join('; ')),
      fact('Saves', joined(...saves.map((save) => `${save.against} ${save.roll}`))),
      fact('Morale', morale),
      fact('Body', body),
      fact('Not played', note),
    ),
  );
}

document.body.prepend(
  masthead('Bestiary', el('a', { href: '/new/fight' }, 'Start a fight'), el('a', { href: '/cards' }, 'Cards')),
  el(
    'main',
    { class: 'narrow stack' },
    el('div', { class: 'row search', role: 'search' }, field('Name, kind or power', words), field('Hit dice', hitDice)),
    bookPicker(search).node,
    status,
    list,
    el('p', { class: 'small faint' }, 'To bring some into a fight, type a phrase there such as “3 trolls”. These figures are stand-ins, in the manner of the 1970s games: the PrinceCon rules have no monster list.'),
  ),
);
onReconnect(search);
search();
