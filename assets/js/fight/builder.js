// Building an encounter. The server checks every entry, as it would a file's.

import { ApiError, addressOf, api, apiOnce, onReconnect, saveAs } from '../client.js';
import { button, check, dialog, field, given, input, takeFile, tick } from '../controls.js';
import { el, fill, markFaults, masthead, requoted, toast } from '../dom.js';
import { tabStorage } from '../storage.js';
import { bookPicker } from './book-picker.js';
import { PERCENTILE, book, bookOf, carried, speak, stamped, usualBook } from './book.js';
import { groundFields } from './ground.js';
import { houseRules, moraleSwitch } from './house-rules.js';
import { reworded, standalone } from './labels.js';
import { figures } from './pick.js';
import { recruiter } from './recruit.js';
import { members } from './rosters.js';
import { incompleteMark, sheet } from './sheet.js';

/** @import { Book } from './book.js' */
/** @import { Entry } from './sheet.js' */

const blank = () => ({ combatant: [] });

/**
 * Kept for the life of the tab, so that a reload loses nothing.
 * @type {{encounter: {combatant: Entry[], [key: string]: any}, book?: Book, byHand: Record<string, boolean>, open: Record<string, boolean>}}
 */
const draft = tabStorage.get('encounter') ?? { encounter: blank(), byHand: {}, open: {} };
// A fight that has anyone in it stays under the book that he was written for.
adopt(draft.encounter.combatant.length > 0 ? (draft.book ?? PERCENTILE) : usualBook());
const keepDraft = () => tabStorage.set('encounter', draft);
/** @type {import('../types.js').ReviewedEncounter | undefined} */
let checked;
let checks = 0;
/** From when a fight is made until the page is left for it. */
let started = false;

const sideOf = (/** @type {Entry} */ entry) => String(entry.side).trim().toLowerCase();
const counted = (/** @type {Entry} */ { name, count }) => (count > 1 ? `${name} × ${count}` : name);
/** Each side, as its first member spells it. */
const sides = () =>
  draft.encounter.combatant
    .filter((entry, nth, all) => all.findIndex((other) => sideOf(other) === sideOf(entry)) === nth)
    .map(({ side }) => String(side));
const isOpen = (/** @type {string} */ side) => draft.open[side] ?? side === (checked?.party ?? 'party');

const title = input({
  name: 'title',
  placeholder: 'Ambush at the ford',
  autocapitalize: 'sentences',
  onchange: () => change({ title: given(title) }),
});
const [cast, remarks] = [el('div', { class: 'stack' }), el('div', { class: 'stack', 'aria-live': 'polite' })];
const ground = groundFields(change);
const books = bookPicker(showBook, carryTo);
const morale = moraleSwitch((morale) => change({ morale }));
const rules = houseRules((house_rules) => change({ house_rules }));
const start = button('Start the fight', begin, { class: 'primary' });
const download = button('Download as a file', saveFile);
// With an `accept`, a phone greys out files of a type that it does not know.
const picker = el('input', { type: 'file', onchange: upload });

/** @param {Book} chosen */
function adopt(chosen) {
  speak((draft.book = chosen));
  draft.encounter.rules = chosen.rules;
}

/**
 * @param {Book} chosen
 * @returns {Promise<void>}
 */
async function carryTo(chosen) {
  const before = draft.encounter.combatant;
  const after = await carried(before.map(stamped), chosen);
  if (draft.encounter.combatant !== before) return carryTo(chosen);
  draft.encounter.combatant = after;
  adopt(chosen);
}

function showBook() {
  books.show();
  // The forms have the book's own fields.
  if (recruiting.dataset.like !== book.like) fill(recruiting, recruiter(enlist, () => [...new Set([...sides(), 'party', 'monsters'])]).node);
  recruiting.dataset.like = book.like;
  review();
}

/** The encounter as it is on screen, with what is still being typed. */
const onScreen = () => ({ ...draft.encounter, title: given(title), ...ground.read(), house_rules: rules.read() });

/**
 * Changes the list of combatants, if the server passes each of them.
 * @param {(combatants: Entry[]) => Entry[]} edit
 * @returns {Promise<void>}
 */
async function recast(edit) {
  const before = draft.encounter.combatant;
  const combatant = edit(before);
  const route = `/api/tools/draft?new=${combatant.length - before.length}`;
  const answer = await api('POST', route, { ...draft.encounter, field: undefined, distance: undefined, combatant }).catch(named(combatant));
  if (draft.encounter.combatant !== before) return recast(edit);
  refuseNamesakes(answer.encounter.combatant);
  change({ combatant: answer.encounter.combatant });
}

/**
 * On a phone the list is out of sight, so this says who has joined it.
 * @param {Entry[]} entries
 */
async function enlist(entries) {
  await recast((all) => [...all, ...entries]);
  const joined = draft.encounter.combatant.slice(-entries.length);
  toast(`Added ${members(joined.map((entry) => ({ name: counted(entry) })))}.`);
}

/** @param {Entry[]} entries */
function refuseNamesakes(entries) {
  const names = entries.map(({ name }) => String(name).trim().toLowerCase());
  const twin = entries.find((_, nth) => names.indexOf(names[nth]) < nth);
  const text = `There is a ${twin?.name} already. Give another name.`;
  if (twin) throw new ApiError(text, 400, [{ message: text, help: null, line: null, field: { table: null, entry: null, key: 'name', text } }]);
}

/** Says whose each fault is, in the form's words. */
const named = (/** @type {Entry[]} */ entries) =>
  reworded((fault) =>
    standalone(fault, fault.field?.table === 'combatant' ? entries[fault.field.entry ?? -1]?.name : undefined),
  );

/** @param {object} keys */
function change(keys) {
  Object.assign(draft.encounter, keys);
  review();
}

/** What the server makes of the whole encounter. */
const checkWhole = () =>
  api('POST', '/api/tools/encounter', { encounter: onScreen() }).catch(named(draft.encounter.combatant));

/** Shows the draft, and what the server makes of it as a whole. */
async function review() {
  const mine = ++checks;
  markFaults(settings);
  morale.show(draft.encounter);
  rules.show(draft.encounter.house_rules, sides());
  // A side that has been removed takes its morale with it.
  draft.encounter.house_rules = rules.read();
  keepDraft();
  start.disabled = download.disabled = sides().length < 2;
  showCast();
  if (start.disabled) return fill(remarks, el('p', { class: 'faint' }, 'A fight needs two sides.'));
  const answer = await checkWhole().catch((error) => error);
  if (mine !== checks) return;
  if (answer instanceof Error) {
    fill(remarks);
    return markFaults(settings, answer);
  }
  checked = answer;
  fill(
    remarks,
    checked?.warnings.map((warning) => el('p', { class: 'banner' }, requoted(warning))),
    checked?.notes.length ? el('div', { class: 'small faint' }, checked.notes.map((note) => el('div', {}, requoted(note)))) : null,
    !sides().some(isOpen) && el('p', { class: 'small faint' }, 'Tick Figures shown for the players’ own side.'),
  );
  showCast();
}

function showCast() {
  /** @type {(label: string, side: string, choices: Record<string, boolean>, on: boolean) => HTMLElement} */
  const choice = (label, side, choices, on) => {
    const onchange = () => {
      choices[side] = box.checked;
      keepDraft();
    };
    const box = tick(on, { id: `${label}:${side}`, 'aria-label': `${side}: ${label}`, onchange });
    return check(label, box);
  };
  const sections = sides().map((side) => {
    const ticks = [
      choice('Own dice', side, draft.byHand, draft.byHand[side] ?? false),
      choice('Figures shown', side, draft.open, isOpen(side)),
    ];
    const enlisted = draft.encounter.combatant.filter((entry) => sideOf(entry) === sideOf({ side }));
    return el(
      'section',
      { class: 'mustered' },
      el('header', { class: 'row' }, el('h3', {}, side), ticks),
      enlisted.map(row),
    );
  });
  fill(cast, sections);
}

/** @param {Entry} entry */
function row(entry) {
  const { name } = entry;
  const place = draft.encounter.combatant.indexOf(entry);
  function edit() {
    const replace = (/** @type {Entry[]} */ [edited]) =>
      recast((all) => all.map((other, nth) => (nth === place ? edited : other))).then(() => box.close());
    const box = dialog(name, sheet(entry, 'Save', replace));
  }
  const remove = () => change({ combatant: draft.encounter.combatant.filter((other) => other !== entry) });
  return el(
    'div',
    { class: 'listed' },
    el(
      'div',
      {},
      el('strong', {}, counted(entry)),
      el('div', { class: 'small faint' }, figures(entry)),
      incompleteMark(entry),
    ),
    button('Edit', edit, { id: `edit:${place}`, class: 'quiet', 'aria-label': `Edit ${name}` }),
    button('Remove', remove, { class: 'quiet danger', 'aria-label': `Remove ${name}` }),
  );
}

async function upload() {
  const file = takeFile(picker);
  if (!file) return;
  const answer = await api('POST', '/api/tools/upload', file);
  const own = await bookOf(answer.encounter.rules);
  if (draft.encounter.combatant.length > 0 && !confirm(`Replace this encounter with ${file.name}?`)) return;
  replace(answer.encounter, own);
  toast(`Read ${file.name}${own.name === usualBook().name ? '' : `, which is under the ${own.name} book`}.`);
}

/**
 * @param {typeof draft.encounter} encounter
 * @param {Book} chosen
 */
function replace(encounter, chosen) {
  Object.assign(draft, { encounter, byHand: {}, open: {} });
  adopt(chosen);
  checked = undefined;
  title.value = encounter.title ?? '';
  ground.show(encounter);
  showBook();
}

async function saveFile() {
  const { file } = await checkWhole();
  saveAs(`${given(title) ?? 'encounter'}.toml`, new Blob([file], { type: 'application/toml' }));
}

async function begin() {
  if (started) return;
  const encounter = onScreen();
  const ownDice = sides().filter((side) => draft.byHand[side]);
  const byHand = encounter.combatant.filter((entry) => ownDice.some((side) => sideOf(entry) === sideOf({ side })));
  const setup = { encounter, by_hand: byHand.map(({ name }) => name), open: sides().filter(isOpen) };
  const { links } = await apiOnce('/api/fights', setup).catch(named(encounter.combatant));
  started = true;
  tabStorage.set('encounter', undefined);
  location.assign(addressOf(links.gm));
}

const settings = el('div', { class: 'stack' }, field('Title, which the players see', title), ground.node, cast, morale.node, rules.node);
const recruiting = el('div');
const clear = button('Clear', () => confirm('Clear this encounter?') && replace(blank(), usualBook()), {
  class: 'quiet danger',
});
document.body.prepend(
  masthead('A new fight', el('a', { href: '/tools' }, 'Calculators')),
  el(
    'main',
    { class: 'halves' },
    el(
      'div',
      { class: 'stack' },
      books.node,
      el('section', { class: 'card stack' }, el('h2', {}, 'Add combatants'), recruiting),
      el(
        'section',
        { class: 'card stack' },
        el('h2', {}, 'Or open a file'),
        field('An encounter, with its scripts and house rules', picker),
      ),
    ),
    el(
      'section',
      { class: 'card stack' },
      el('h2', {}, 'The encounter'),
      settings,
      remarks,
      el('div', { class: 'row' }, start, download, clear),
    ),
  ),
);
onReconnect(review);
addEventListener('pageshow', () => (started = false));
title.value = draft.encounter.title ?? '';
ground.show(draft.encounter);
showBook();
