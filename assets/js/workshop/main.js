// The workshop: a party, a day's stages, and odds that follow every change.

import { onReconnect } from '../client.js';
import { button, dialog, field, given, input, options } from '../controls.js';
import { el, fill, masthead } from '../dom.js';
import { bookPicker } from '../fight/book-picker.js';
import { moraleSwitch } from '../fight/house-rules.js';
import { recruiter } from '../fight/recruit.js';
import { aimText, carryTo, changed, draft, keep, onChange, recast } from './draft.js';
import { forecast, headline, outlook } from './outlook.js';
import { member } from './parts.js';
import { forgetSheet, printSheet } from './print.js';
import { offerToOpen, save, saveFile, startAfresh } from './shelf.js';
import { drawStages, stages, stopBalancing } from './stages.js';

/** @type {(key: string, control: HTMLInputElement) => void} */
function set(key, control) {
  draft.adventure[key] = given(control);
  changed(false);
}

const title = input({ placeholder: 'The barrow', autocapitalize: 'sentences', oninput: () => set('title', title) });
const goal = input({ list: 'goals', placeholder: 'to get through the day', onchange: () => set('goal', goal) });
const goals = el('datalist', { id: 'goals' });
const aim = input({ class: 'aim', inputmode: 'decimal' });
aim.addEventListener('input', () => {
  draft.adventure.aim = given(aim) && `${aim.value.replace('%', '').trim()}%`;
  stopBalancing();
  keep();
});
const morale = moraleSwitch((morale) => {
  draft.adventure.morale = morale;
  changed(false);
});
const books = bookPicker(changed, carryTo);
const party = el('div');

function recruit() {
  const add = async (/** @type {import('../fight/sheet.js').Entry[]} */ entries) => {
    await recast(draft.adventure, (all) => [...all, ...entries.map((entry) => ({ ...entry, side: 'party' }))]);
    box.close();
  };
  const box = dialog('Add to the party', recruiter(add, () => ['party'], 'party').node);
}

function draw() {
  const { adventure } = draft;
  const none = el('p', { class: 'faint' }, 'Pick a saved roster, or write the characters in.');
  fill(party, adventure.combatant.length > 0 ? adventure.combatant.map((entry, nth) => member(adventure, entry, `party:${nth}`)) : none);
  fill(goals, options(['nobody dies', ...adventure.combatant.map(({ name }) => `${name} survives`)]));
  title.value = adventure.title ?? '';
  aim.value = aimText();
  books.show();
  morale.show(adventure);
  // A file may give several goals, and they are kept unless this is typed over.
  goal.value = [adventure.goal ?? []].flat()[0] ?? '';
  drawStages();
}

onChange((isRedrawn) => {
  if (isRedrawn) draw();
  stopBalancing();
  forgetSheet();
  forecast();
});
onReconnect(forecast);

const tools = el(
  'div',
  { class: 'row' },
  button('Save', save, { class: 'primary' }),
  button('Open', offerToOpen),
  button('Print', printSheet),
  button('Download', saveFile),
  button('New', startAfresh, { class: 'quiet' }),
);
const goalField = field('Another goal, for Balance to aim at', goal);
goalField.classList.add('wide');
document.body.prepend(
  masthead('The workshop', el('a', { href: '/bestiary' }, 'Bestiary'), el('a', { href: '/cards' }, 'Cards')),
  headline,
  el(
    'main',
    { class: 'columns workshop' },
    el(
      'div',
      { class: 'stack' },
      el('section', { class: 'card stack', 'aria-label': 'The adventure' }, field('Title', title), books.node, el('div', { class: 'row aiming' }, goalField, field('Aim for %', aim), goals), morale.node, tools),
      el('section', { class: 'card stack', 'aria-label': 'The party' }, el('h2', {}, 'The party'), party, button('Add to the party', recruit, { id: 'recruit' })),
      stages,
    ),
    outlook,
  ),
);
draw();
forecast();
