// Building an encounter. The server checks every entry, as it would a file's.

import { ApiError, api } from '../client.js';
import { el, faults, fill, masthead, toast } from '../dom.js';
import { attempt, button, check, dialog, field, input } from './controls.js';
import { houseRules } from './house-rules.js';
import { figures } from './pick.js';
import { recruiter, sheet } from './recruit.js';

/** @import { Entry } from './recruit.js' */

/**
 * Kept for the life of the tab, so that a reload loses nothing.
 * @type {{encounter: {combatant: Entry[], [key: string]: any}, byHand: Record<string, boolean>, open: Record<string, boolean>}}
 */
const draft = JSON.parse(sessionStorage.getItem('encounter') ?? 'null') ?? {
  encounter: { combatant: [] },
  byHand: {},
  open: {},
};
/** @type {{sides: string[], party: string | null, file: string, notes: string[], warnings: string[]} | undefined} */
let checked;
let checks = 0;
/** From the first tap on Start until it is refused, or the page is left. */
let starting = false;

const sideOf = (/** @type {Entry} */ entry) => String(entry.side).trim().toLowerCase();
const sides = () =>
  [
    ...new Map(draft.encounter.combatant.toReversed().map((entry) => [sideOf(entry), String(entry.side)])).values(),
  ].reverse();
const isOpen = (/** @type {string} */ side) => draft.open[side] ?? side === (checked?.party ?? 'party');

const title = input({
  placeholder: 'Ambush at the ford',
  autocapitalize: 'sentences',
  onchange: () => change({ title: title.value.trim() || undefined }),
});
const [cast, remarks, fileTrouble] = [
  el('div', { class: 'stack' }),
  el('div', { class: 'stack', 'aria-live': 'polite' }),
  el('div'),
];
const rules = houseRules((house_rules) => change({ house_rules }));
const start = button('Start the fight', () => attempt(remarks, begin), { class: 'primary' });
const download = button('Download as a file', saveFile);
const picker = el('input', { type: 'file', accept: '.toml,.txt', onchange: () => attempt(fileTrouble, upload) });

/** @param {Entry[]} combatant */
async function recast(combatant) {
  change((await api('POST', '/api/tools/draft', { ...draft.encounter, combatant })).encounter);
}

/** @param {object} keys */
function change(keys) {
  Object.assign(draft.encounter, keys);
  review();
}

/** Shows the draft, and what the server makes of it as a whole. */
async function review() {
  const mine = ++checks;
  rules.show(draft.encounter.house_rules, sides());
  // A side that has been removed takes its morale with it.
  draft.encounter.house_rules = rules.read();
  sessionStorage.setItem('encounter', JSON.stringify(draft));
  start.disabled = download.disabled = sides().length < 2;
  showCast();
  if (start.disabled) return fill(remarks, el('p', { class: 'faint' }, 'A fight needs two sides.'));
  const answer = await api('POST', '/api/tools/encounter', { encounter: draft.encounter }).catch((error) => error);
  if (mine !== checks) return;
  checked = answer instanceof Error ? undefined : answer;
  download.disabled = !checked;
  const warnings = checked?.warnings.map((warning) => el('p', { class: 'banner' }, warning));
  fill(
    remarks,
    warnings ?? faults(answer),
    checked?.notes.length ? el('p', { class: 'small faint' }, checked.notes.join(' ')) : null,
  );
  if (checked) showCast();
}

function showCast() {
  /** @type {(label: string, side: string, choices: Record<string, boolean>, on: boolean) => HTMLElement} */
  const tick = (label, side, choices, on) => {
    const box = el('input', {
      type: 'checkbox',
      id: `${label}:${side}`,
      'aria-label': `${side}: ${label}`,
      checked: on,
    });
    box.addEventListener('change', () => {
      choices[side] = box.checked;
      sessionStorage.setItem('encounter', JSON.stringify(draft));
    });
    return check(label, box);
  };
  const sections = sides().map((side) => {
    const ticks = [
      tick('Own dice', side, draft.byHand, draft.byHand[side] ?? false),
      tick('Figures shown', side, draft.open, isOpen(side)),
    ];
    const members = draft.encounter.combatant.filter((entry) => sideOf(entry) === sideOf({ side }));
    return el(
      'section',
      { class: 'mustered' },
      el('header', { class: 'row' }, el('h3', {}, side), ticks),
      members.map(row),
    );
  });
  fill(cast, sections);
}

/** @param {Entry} entry */
function row(entry) {
  const { name, count } = entry;
  const all = draft.encounter.combatant;
  function edit() {
    const trouble = el('div');
    const replace = (/** @type {Entry[]} */ [edited]) =>
      attempt(trouble, () => recast(all.with(all.indexOf(entry), edited)).then(() => box.close()));
    const box = dialog(name, sheet(entry, 'Save', replace), trouble);
  }
  return el(
    'div',
    { class: 'listed' },
    el(
      'div',
      {},
      el('strong', {}, name, count > 1 && ` × ${count}`),
      el('div', { class: 'small faint' }, figures(entry)),
    ),
    button('Edit', edit, { id: `edit:${all.indexOf(entry)}`, class: 'quiet', 'aria-label': `Edit ${name}` }),
    button('Remove', () => change({ combatant: all.filter((other) => other !== entry) }), {
      id: `remove:${name}`,
      class: 'quiet danger',
      'aria-label': `Remove ${name}`,
    }),
  );
}

/** The file goes as bytes, because the server knows more encodings than a page does. */
async function upload() {
  const file = picker.files?.[0];
  picker.value = '';
  if (!file) return;
  const response = await fetch('/api/tools/upload', { method: 'POST', body: file });
  const answer = await response.json().catch(() => ({ error: { message: `${file.name} is too large.` } }));
  if (!response.ok) throw new ApiError(answer.error.message, response.status, answer.error.faults);
  if (draft.encounter.combatant.length > 0 && !confirm(`Replace this encounter with ${file.name}?`)) return;
  replace(answer.encounter);
  toast(`Read ${file.name}.`);
}

/** @param {typeof draft.encounter} encounter */
function replace(encounter) {
  Object.assign(draft, { encounter, byHand: {}, open: {} });
  title.value = encounter.title ?? '';
  review();
}

function saveFile() {
  const href = URL.createObjectURL(new Blob([checked?.file ?? ''], { type: 'application/toml' }));
  el('a', { href, download: `${title.value.trim() || 'encounter'}.toml` }).click();
  URL.revokeObjectURL(href);
}

async function begin() {
  if (starting) return;
  starting = true;
  try {
    const { encounter } = draft;
    const byHand = encounter.combatant.filter((entry) =>
      sides().some((side) => draft.byHand[side] && sideOf(entry) === sideOf({ side })),
    );
    const { links } = await api('POST', '/api/fights', {
      encounter,
      by_hand: byHand.map(({ name }) => name),
      open: sides().filter(isOpen),
    });
    sessionStorage.removeItem('encounter');
    location.assign(links.gm);
  } catch (error) {
    starting = false;
    throw error;
  }
}

const recruiting = recruiter(
  (entries) => recast([...draft.encounter.combatant, ...entries]),
  () => [...new Set([...sides(), 'party', 'monsters'])],
);
const clear = button('Clear', () => confirm('Clear this encounter?') && replace({ combatant: [] }), {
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
      el('section', { class: 'card stack' }, el('h2', {}, 'Add combatants'), recruiting.node),
      el(
        'section',
        { class: 'card stack' },
        el('h2', {}, 'Or open a file'),
        field('An encounter, with its scripts and house rules', picker),
        fileTrouble,
      ),
    ),
    el(
      'section',
      { class: 'card stack' },
      el('h2', {}, 'The encounter'),
      field('Title, which the players see', title),
      cast,
      rules.node,
      remarks,
      el('div', { class: 'row' }, start, download, clear),
    ),
  ),
);
addEventListener('pageshow', () => (starting = false));
title.value = draft.encounter.title ?? '';
review();
