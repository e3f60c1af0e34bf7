// The dialogs that add to the ladder.

import { leaveFor } from '../bout/leave.js';
import { api, apiOnce } from '../client.js';
import { button, check, field, tick } from '../controls.js';
import { el } from '../dom.js';
import { ask } from './parts.js';

/** @typedef {import('./parts.js').Page} Page */

const FIGURES = { level: 'Level', str: 'Str', con: 'Con', dex: 'Dex', int: 'Int' };

/** @param {Page} page */
export function addMonk({ ladder, offered, enter }) {
  const name = el('input', { name: 'name', required: true, autocomplete: 'off', autofocus: true });
  const figures = Object.entries(FIGURES).map(([key, label]) => ({
    key,
    label,
    input: el('input', { name: key, required: true, inputmode: 'numeric' }),
  }));
  const styles = offered.styles.map((it) => el('option', { value: it.name }, `The computer, as ${it.name}`));
  const style = el('select', {}, el('option', { value: '' }, 'A person'), styles);
  const scores = el('div', { class: 'scores', 'data-failures': true }, figures.map(({ label, input }) => field(label, input)));
  ask(`Add a monk on day ${ladder.day}`, 'Add him', [field('Name', name), scores, field('Played by', style)], () => {
    const monk = Object.fromEntries(figures.map(({ key, input }) => [key, input.value]));
    return enter({ type: 'joined', monks: [{ ...monk, name: name.value, style: style.value || null }] });
  });
}

/** @param {Page} page */
export function editSeats({ ladder, enter }) {
  /** @type {Record<string, HTMLInputElement>[]} */
  const rows = [];
  const grid = el('div', { class: 'seat-fields', 'data-failures': true }, ['Level', 'Title', 'Places'].map((it) => el('span', { class: 'eyebrow' }, it)));
  /** @param {{level: number | string, title: string, places: number}} seat */
  function addRow({ level, title, places }) {
    const input = (/** @type {[string, unknown]} */ [key, value]) =>
      /** @type {const} */ ([key, el('input', { name: `seat-${rows.length}-${key}`, value, 'aria-label': `Seat ${rows.length + 1}: ${key}` })]);
    const row = Object.fromEntries(Object.entries({ level, title, places }).map(input));
    rows.push(row);
    grid.append(...Object.values(row));
  }
  [...ladder.seats].reverse().forEach(addRow);
  const note = el('p', { class: 'small faint' }, 'The article names no seats, so these are yours to change. Clear a title to remove its seat.');
  const another = button('Another seat', () => addRow({ level: '', title: '', places: 1 }));
  ask(`The seats from day ${ladder.day}`, 'Save the seats', [note, grid, another], () => {
    const titled = rows.filter((row) => row.title.value.trim());
    const seats = titled.map((it) => ({ level: it.level.value, title: it.title.value, places: it.places.value }));
    return enter({ type: 'seats', seats }).catch((error) => {
      // A fault counts only the rows that were sent, and the grid has a control of each key in every row.
      for (const { field } of error.faults ?? []) {
        if (field) field.key = titled[field.entry]?.[field.key ?? 'level']?.name ?? null;
      }
      throw error;
    });
  });
}

/** @param {HTMLInputElement} picker */
const textIn = (picker) => api('POST', '/api/tools/text', picker.files?.[0]);

/** @param {Page} page */
export function recordBout({ ladder: { day }, send }) {
  const input = el('input', { type: 'file', required: true });
  const note = el('p', { class: 'small faint' }, 'It must be finished, carry its dice, and give both monks as the ladder has them.');
  ask(`Record a bout on day ${day}`, 'Record it', [field('Bout file', input), note], async () => send('bouts', { day, file: await textIn(input) }));
}

/**
 * @param {Page['send']} send
 * @param {boolean} replace whether there is a ladder to be discarded
 */
export function importLadder(send, replace) {
  const input = el('input', { type: 'file', required: true });
  const consent = check('Discard the ladder that is here', tick(false, { required: true }));
  ask('Import a ladder', 'Import it', [field('Exported ladder', input), replace && consent], async () =>
    send('import', { replace, file: await textIn(input) }),
  );
}

/**
 * The player's own corner against the computer, or else the presiding master's view.
 * @param {Record<string, string>} links
 */
export const wayIn = ({ gm, challenger, incumbent }) => `${challenger && incumbent ? gm : (challenger ?? incumbent ?? gm)}?ladder`;

/**
 * @param {Page} page
 * @param {import('../types.js').Rivalry} challenge
 */
export function fight({ ladder, offered }, challenge) {
  const { challenger, incumbent } = challenge;
  const { title, presiding } = ladder.challenges.find((it) => it.challenger === challenger && it.incumbent === incumbent) ?? challenge;
  const books = offered.books.map(({ name, about }) => ({
    about,
    name,
    radio: el('input', { type: 'radio', name: 'book', checked: name === ladder.usual_book }),
  }));
  const choices = books.map(({ name, about, radio }) =>
    el('label', { class: 'check' }, radio, el('span', {}, el('strong', {}, name), el('span', { class: 'small faint' }, ` ${about}`))),
  );
  const grim = el('input', { type: 'checkbox' });
  const computer = ladder.monks.some((it) => it.style && [challenger, incumbent].includes(it.name));
  const fields = [
    el('p', {}, `Day ${ladder.day}, for the seat of ${title}. ${presiding ? `${presiding} presides.` : ''} The result goes on the ladder when the bout ends.`),
    el('fieldset', { class: 'stack' }, el('legend', {}, 'Rule book'), choices),
    computer && check('The computer never concedes', grim),
  ];
  ask(`${challenger} challenges ${incumbent}`, 'Enter the arena', fields, async () => {
    const terms = { day: ladder.day, book: books.find((it) => it.radio.checked)?.name, to_the_death: grim.checked };
    const { links } = await apiOnce('/api/ladder/challenges', { challenger, incumbent, ...terms });
    await leaveFor(wayIn(links));
  });
}
