// The workshop: a party, a day's stages, and odds that follow every change.

import { onReconnect } from '../client.js';
import { button, field, given, input, options } from '../controls.js';
import { el, fill, masthead, toast } from '../dom.js';
import { bookPicker } from '../fight/book-picker.js';
import { moraleSwitch } from '../fight/house-rules.js';
import { aimText, canStep, carryTo, changed, draft, follow, keep, onChange, step, underWay } from './draft.js';
import { forecast, headline, outlook } from './outlook.js';
import { forgetSheet, printSheet } from './print.js';
import { drawParty, partyCard } from './play.js';
import { losses } from './rooms.js';
import { isBlank, keepPlay, offerToOpen, openExample, openSaved, save, saveFile, startAfresh } from './shelf.js';
import { drawStages, stages, stopBalancing } from './stages.js';

/** @type {(key: string, value: unknown) => void} */
function set(key, value) {
  draft.adventure[key] = value;
  changed(false);
}

const title = input({ placeholder: 'The barrow', autocapitalize: 'sentences', oninput: () => set('title', given(title)) });
const goal = input({ list: 'goals', placeholder: 'to get through the day', onchange: () => set('goal', given(goal)) });
const turnBack = input({ placeholder: '50%, or 2 fallen', onchange: () => set('turn_back', losses(given(turnBack))) });
const goals = el('datalist', { id: 'goals' });
const aim = input({ class: 'aim', inputmode: 'decimal' });
aim.addEventListener('input', () => {
  draft.adventure.aim = given(aim) && `${aim.value.replace('%', '').trim()}%`;
  stopBalancing();
  keep();
  showSteps();
});
const morale = moraleSwitch((morale) => {
  draft.adventure.morale = morale;
  changed(false);
});
const books = bookPicker(changed, carryTo);
const example = el('section', { class: 'hint', 'aria-label': 'An example' }, el('p', {}, 'New here? See a short day, ready to change or to play.'), button('Open an example', openExample));
const [undo, redo] = [button('Undo', () => step('past'), { class: 'quiet' }), button('Redo', () => step('future'), { class: 'quiet' })];

function showSteps() {
  [undo.disabled, redo.hidden, example.hidden] = [!canStep('past'), !canStep('future'), !isBlank()];
}

addEventListener('keydown', (event) => {
  const letter = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  // A field that is being typed in has its own undo.
  if ((letter !== 'z' && letter !== 'y') || document.querySelector('dialog[open], input:not([type=checkbox]):focus')) return;
  event.preventDefault();
  step(letter === 'y' || event.shiftKey ? 'future' : 'past');
});

function draw() {
  const { adventure } = draft;
  drawParty();
  fill(goals, options(['nobody dies', ...adventure.combatant.map(({ name }) => `${name} survives`)]));
  title.value = adventure.title ?? '';
  aim.value = aimText();
  turnBack.value = adventure.turn_back ?? '';
  books.show();
  morale.show(adventure);
  // A file may give several goals, and they are kept unless this is typed over.
  goal.value = [adventure.goal ?? []].flat()[0] ?? '';
  drawStages();
}

onChange((isRedrawn, isOwn) => {
  if (isRedrawn) draw();
  if (isOwn) keepPlay();
  showSteps();
  stopBalancing();
  forgetSheet();
  forecast();
});
onReconnect(() => {
  keepPlay(true);
  return underWay() ? follow() : forecast();
});
// The fight may have gone on in another tab, or while this page was behind the Back button.
document.addEventListener('visibilitychange', () => !document.hidden && underWay() && follow());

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
  el('section', { class: 'headline', 'aria-label': 'The day in brief' }, headline, el('div', { class: 'steps' }, undo, redo)),
  el(
    'main',
    { class: 'columns workshop' },
    el(
      'div',
      { class: 'stack' },
      example,
      el('section', { class: 'card stack', 'aria-label': 'The adventure' }, field('Title', title), books.node, el('div', { class: 'row aiming' }, goalField, field('Aim for %', aim), goals), field('The party turns back at a loss of', turnBack), morale.node, tools),
      partyCard,
      stages,
    ),
    outlook,
  ),
);
draw();
showSteps();
forecast();

// A finished fight leads here, perhaps on a device that has another adventure in hand.
const wanted = new URLSearchParams(location.search).get('adventure');
if (wanted) {
  history.replaceState(null, '', location.pathname);
  openSaved(wanted)
    .then(drawParty)
    .then(() => document.getElementById('latest')?.scrollIntoView({ block: 'center' }), (error) => toast(error.message));
} else {
  keepPlay();
}
