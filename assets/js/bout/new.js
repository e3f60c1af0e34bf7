// Setting up a bout: two monks and a book, or a bout file to go on from.

import { IS_SERVED, api, apiOnce } from '../client.js';
import { button, check, field } from '../controls.js';
import { el, faults, fill, masthead } from '../dom.js';
import { leaveFor } from './leave.js';
import { monkForm, values } from './monk.js';
import { opponentForm } from './opponent.js';
import { passingLink } from './passing.js';
import { CORNERS, other } from './corners.js';
import { TERMS_IN_WORDS } from './terms.js';

/** @import {Fault} from '../dom.js' */
/** @import {ArenaOffers, OfferedBook} from '../types.js' */

/** @type {[string, string, Record<string, string>?][]} */
const SWITCHES = [
  [
    'guard',
    'Against several actions',
    { best: 'The defender’s best cell', stepped: 'His worst, less a step a block', single: 'One action an order' },
  ],
  ['ring', 'The ring', { open: 'Open', tight: 'Tight: never beyond a kick' }],
  [
    'wrong_range',
    'A kick against a strike',
    { 'as-written': 'As the table is printed', rest: 'Reads as against a rest' },
  ],
  ['order_changes', 'Order changes', { true: 'Allowed', false: 'Not allowed' }],
  ['jump_backs_per_set', 'Jumps back in a set'],
  ['max_turns', 'Turns before it is stopped, or “none”'],
  ['bare_kicks', 'A kick with no block', { true: 'Allowed', false: 'Not allowed' }],
  ['half_strength_below', 'Half strength below this % of DPT'],
  ['change_roll', 'A change needs, as “dex x 3” or “50”'],
  ['cells', 'Changed cells, as “FK v HB: x, SK v D: n”'],
];
const NUMBERS = ['jump_backs_per_set', 'half_strength_below'];
/** What a book means by the switches that it leaves out. */
const USUAL_SWITCHES = { bare_kicks: true, half_strength_below: 75, change_roll: 'dex', cells: [] };

/** @param {OfferedBook[]} books */
function bookForm(books) {
  const controls = SWITCHES.map(([name, , choices]) =>
    choices
      ? el('select', { name }, Object.entries(choices).map(([value, text]) => el('option', { value }, text)))
      : el('input', { name, inputmode: NUMBERS.includes(name) ? 'numeric' : 'text', autocomplete: 'off' }),
  );
  /** @param {OfferedBook} book */
  const take = (book) => {
    const settings = new Map(Object.entries({ ...USUAL_SWITCHES, ...book.switches }));
    for (const control of controls) control.value = String(settings.get(control.name));
  };
  take(books[0]);
  const choices = books.map((book, place) =>
    check(
      el('span', {}, el('strong', {}, book.name), el('span', { class: 'faint' }, ` · ${book.about}`)),
      el('input', { type: 'radio', name: 'book', value: book.name, checked: place === 0, onchange: () => take(book) }),
    ),
  );
  const fields = controls.map((control, place) => field(SWITCHES[place][1], control));
  const switches = el('details', {}, el('summary', {}, 'Your club’s switches'), el('div', { class: 'grid' }, fields));
  const element = el(
    'section',
    { class: 'card' },
    el('h2', {}, 'The book'),
    el('div', { class: 'books', role: 'radiogroup', 'aria-label': 'The book' }, choices),
    switches,
  );
  return { element, read: () => values(controls), unfold: () => (switches.open = true) };
}

/** @param {ArenaOffers} offered */
function form({ monks, books, styles }) {
  const [challenger, incumbent] = CORNERS.map((corner, place) => monkForm(corner, monks, place));
  const book = bookForm(books);
  const players = opponentForm(styles, showStarts);
  const file = el('input', { type: 'file', onchange: showForms });
  const forget = button('Use the forms instead', () => ((file.value = ''), showForms()), { hidden: true });
  const second = el('fieldset', { class: 'grid' }, incumbent.element);
  const forms = el(
    'fieldset',
    { class: 'stack' },
    el('div', { class: 'grid' }, challenger.element, second),
    el('p', { class: 'small faint' }, TERMS_IN_WORDS),
    book.element,
  );
  const resume = el('div', { class: 'row' }, field('Or go on from a bout file', file), forget);
  const start = el('button');
  const pass = el('button', {}, 'Start, passing this device');

  function showStarts() {
    const byLink = players.isByLink();
    pass.hidden = byLink || players.read().computer !== null;
    resume.hidden = second.hidden = second.disabled = byLink;
    if (byLink) file.value = '';
    showForms();
    fill(start, byLink ? 'Make the challenge' : pass.hidden ? 'Start the bout' : IS_SERVED ? 'Start, each on his own phone' : 'Start, in two windows');
    // The site has only this one device.
    pass.classList.toggle('primary', !IS_SERVED);
    start.classList.toggle('primary', IS_SERVED || pass.hidden);
  }

  function showForms() {
    forms.hidden = forms.disabled = file.value !== '';
    forget.hidden = !forms.hidden;
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const upload = file.files?.[0];
    const setup = upload
      ? { file: await api('POST', '/api/tools/text', upload) }
      : { book: book.read(), challenger: challenger.read(), incumbent: incumbent.read() };
    const terms = players.read();
    const started = players.isByLink()
      ? apiOnce('/api/challenges', { book: book.read(), challenger: challenger.read(), advice: terms.advice })
      : apiOnce('/api/bouts', { ...setup, ...terms });
    const { links } = await started.catch((error) => {
      // A switch that is at fault must be in sight.
      if (error.faults?.some((/** @type {Fault} */ it) => it.field?.table === 'book')) book.unfold();
      throw error;
    });
    if (players.isByLink()) await leaveFor(links.challenger);
    else if (terms.computer) await leaveFor(links[other(terms.computer.corner)]);
    else await leaveFor(event.submitter === pass ? passingLink(links.challenger, links.incumbent) : links.gm);
  }

  showStarts();
  return el(
    'form',
    { class: 'stack', onsubmit },
    el(
      'p',
      { class: 'lede' },
      'A monk wins his next rank by beating its holder. Each writes six orders in secret, and then the two lists are read against each other.',
    ),
    players.element,
    forms,
    resume,
    el('div', { class: 'row' }, start, pass),
    !IS_SERVED && el('p', { class: 'small faint' }, 'For each monk to use his own phone, choose “A friend, by link” as your opponent.'),
  );
}

const main = el('main', { class: 'narrow' });
document.body.prepend(masthead('A new bout', el('a', { href: '/lessons' }, 'Lessons')), main);
api('GET', '/api/tools/arena').then(
  (offered) => fill(main, form(offered)),
  (error) => fill(main, faults(error)),
);
