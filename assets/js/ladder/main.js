// The monastery's ladder on one day of the campaign.

import { api } from '../client.js';
import { el, faults, fill, masthead, toast } from '../dom.js';
import { addMonk, editSeats, fight, importLadder, recordBout, wayIn } from './forms.js';
import { ask, button, card } from './parts.js';
import { history, showMonk, showSeat } from './records.js';

/** @typedef {import('./parts.js').Page} Page */
/** @typedef {import('./parts.js').Monk} Monk */

const main = el('main', { class: 'stack' });
const refusal = el('div', { hidden: true });
/** @type {Page['offered'] | undefined} */
let offered;
let asked = 0;

/** The day lives in the address, so that it survives a reload and a visit to the arena. */
const query = () => (/^\?day=\d+$/.test(location.search) ? location.search : '');

/** @param {number | null} day `null` follows the last entry. */
function turnTo(day) {
  window.history.replaceState(null, '', day === null ? '/ladder' : `?day=${day}`);
  return refresh();
}

/** @param {unknown} error */
function complain(error) {
  refusal.hidden = false;
  fill(refusal, faults(error));
  main.prepend(refusal);
}

async function refresh() {
  const turn = ++asked;
  try {
    const ladder = await api('GET', `/api/ladder${query()}`);
    offered ??= await api('GET', '/api/tools/arena');
    const enter = (/** @type {object} */ entry) => send('entries', { day: ladder.day, ...entry });
    if (offered && turn === asked) show({ ladder, offered, send, enter });
  } catch (error) {
    complain(error);
  }
}

/** @type {Page['send']} */
async function send(route, body) {
  const { last } = await api('POST', `/api/ladder/${route}`, body);
  await (route === 'import' ? turnTo(null) : refresh());
  if (route === 'entries' || route === 'bouts') toast(last.text);
}

/** @param {Page} page */
function show(page) {
  const { ladder } = page;
  const past = ladder.day < ladder.last_day;
  fill(
    main,
    calendar(page),
    past
      ? el('p', { class: 'banner' }, `This is the past. Nothing can be entered before day ${ladder.last_day}.`)
      : el('div', { class: 'row' }, tools(page)),
    ladder.open.length > 0 && inProgress(page),
    el('div', { class: 'columns' }, rungs(page), el('div', { class: 'stack' }, challenges(page, past), journal(page))),
  );
}

/** @param {Page} page */
function calendar({ ladder: { day, last_day, monks } }) {
  const input = el('input', { id: 'day', type: 'number', min: 0, value: day });
  input.addEventListener('change', () => input.value && input.reportValidity() && turnTo(input.valueAsNumber));
  const next = Math.min(...monks.map((it) => it.recovered_on ?? 0).filter((it) => it > day));
  const step = (/** @type {number} */ days) => el('button', { id: `on-${days}`, onclick: () => turnTo(day + days), 'aria-label': `${days} more days` }, `+${days}`);
  return el(
    'div',
    { class: 'row calendar' },
    el('label', { for: 'day' }, 'Day'),
    input,
    [1, 7, 30].map(step),
    Number.isFinite(next) && button(`Next recovery: day ${next}`, () => turnTo(next), 'quiet'),
    day !== last_day && button(`Last entry: day ${last_day}`, () => turnTo(null), 'quiet'),
  );
}

/**
 * @param {Page} page
 * @param {Monk} monk
 */
function monkCells(page, monk) {
  const badges = [
    monk.style && el('span', { class: 'badge' }, monk.style),
    monk.bill && el('span', { class: 'badge notice' }, `recovering until day ${monk.recovered_on}`),
    monk.fate && el('span', { class: 'badge accent' }, `${monk.fate.type} on day ${monk.fate.day}`),
  ];
  const opener = el('button', { class: 'quiet monk', onclick: () => showMonk(page, monk) }, monk.name, badges);
  return [el('td', {}, opener), [monk.dpt, monk.dpg].map((it) => el('td', { class: 'number figures' }, it))].flat();
}

/** @param {Page} page */
function rungs(page) {
  const { seats, monks, departed } = page.ladder;
  const seated = seats.map((seat) => {
    const vacant = () => [el('td', { class: 'faint vacant', colspan: 3 }, 'vacant')];
    const held = monks.filter((it) => it.level === seat.level).map((it) => monkCells(page, it));
    const rowspan = seat.places;
    const title = button(seat.title, () => showSeat(seat), 'quiet title');
    const head = [el('td', { class: 'level', rowspan }, seat.level), el('th', { scope: 'rowgroup', rowspan }, title)];
    const places = [...held, ...Array.from({ length: seat.vacant }, vacant)];
    return el('tbody', {}, places.map((cells, place) => el('tr', {}, place === 0 && head, cells)));
  });
  const others = [...monks.filter((it) => !it.title), ...departed].map((monk) => {
    const what = el('td', { class: 'faint vacant' }, monk.fate ? 'gone' : 'no seat');
    return el('tbody', {}, el('tr', {}, el('td', { class: 'level' }, monk.level), what, monkCells(page, monk)));
  });
  const titles = [el('th', { colspan: 2 }, 'Seat'), el('th', {}, 'Monk'), ...['DPT', 'DPG'].map((it) => el('th', { class: 'number figures' }, it))];
  const welcome = monks.length === 0 && el('p', { class: 'banner' }, 'Add your own monk, then fill the empty seats with masters for him to challenge.');
  return card('The seats', welcome, el('table', { class: 'rungs' }, el('thead', {}, el('tr', {}, titles)), seated, others));
}

/**
 * @param {Page} page
 * @param {boolean} past
 */
function challenges(page, past) {
  const { challenges: all, monks, seats, day, open } = page.ladder;
  const engaged = open.flatMap((it) => it.monks);
  const row = (/** @type {import('./parts.js').Challenge} */ it) => {
    const who = `${it.challenger} challenges ${it.incumbent}`;
    const busy = engaged.find((name) => name === it.challenger || name === it.incumbent);
    const reason = it.reason ?? (busy && `${busy} is still in the arena`);
    const about = reason ? `Not today: ${reason}.` : `For ${it.title}${it.presiding ? `, with ${it.presiding} presiding` : ''}.`;
    const words = el('div', {}, el('p', {}, el('strong', {}, who)), el('p', { class: `small ${reason ? 'tone-notice' : 'faint'}` }, about));
    return el('li', {}, words, !reason && !past && button('Fight', () => fight(page, it), 'primary', `Fight: ${who}`));
  };
  const claims = monks.flatMap(({ name, level, may_rise }) => {
    const seat = seats.find((it) => may_rise && it.level === level + 1);
    const promote = button('Promote', () => page.enter({ type: 'promoted', monk: name }).catch(complain), undefined, `Promote ${name}`);
    return seat ? [el('li', {}, el('p', {}, el('strong', {}, name), ` may take the vacant seat of ${seat.title}.`), !past && promote)] : [];
  });
  const byComputer = (/** @type {string} */ name) => monks.some((it) => it.name === name && it.style);
  const idle = all.filter((it) => byComputer(it.challenger) && byComputer(it.incumbent));
  const rows = [...all.filter((it) => !idle.includes(it)).map(row), ...claims];
  return card(
    `Challenges on day ${day}`,
    rows.length > 0 ? el('ul', { class: 'entries' }, rows) : el('p', { class: 'faint' }, 'No player has a master on the level above him.'),
    idle.length > 0 && el('details', {}, el('summary', {}, `Among the computer's monks (${idle.length})`), el('ul', { class: 'entries' }, idle.map(row))),
  );
}

/** @param {Page} page */
function inProgress({ ladder }) {
  const rows = ladder.open.map(({ id, day, title, links, reason }) => {
    const about = reason ? `It is over, but cannot be recorded: ${reason}.` : `Begun on day ${day}.`;
    const warning = el('p', {}, 'The bout is kept among the games, but will not count on the ladder.');
    const callOff = () => ask(title, 'Call it off', [warning], () => api('DELETE', `/api/ladder/challenges/${id}`).then(refresh));
    const words = el('div', {}, el('p', {}, el('strong', {}, title)), el('p', { class: 'small faint' }, about));
    return el('li', {}, words, el('a', { class: 'button primary', href: wayIn(links) }, 'Open'), button('Call off', callOff, 'quiet danger small'));
  });
  return card('In the arena', el('ul', { class: 'entries' }, rows));
}

/** @param {Page} page */
function tools(page) {
  const { day, seats } = page.ladder;
  return [
    button('Add a monk', () => addMonk(page)),
    seats.some((it) => it.vacant > 0) && button('Fill the empty seats', () => send('fill', { day }).catch(complain)),
    button('Record a bout file', () => recordBout(page)),
    button('Edit the seats', () => editSeats(page)),
    button('Import', () => importLadder(page)),
  ];
}

/** @param {Page} page */
function journal({ ladder }) {
  const undo = (/** @type {import('./parts.js').Entry} */ { entry, text }) =>
    ask(`Undo entry ${entry}?`, 'Strike it out', [el('p', {}, text)], () => send('undo', { entry, of: ladder.history.length }));
  const entries = ladder.history.filter((it) => it.day <= ladder.day);
  return card('History', entries.length > 0 ? history(entries, undo) : el('p', { class: 'faint' }, 'Nothing has happened yet.'));
}

const csv = el('a', { href: '/api/ladder/standings.csv', onclick: () => (csv.search = query()) }, 'Standings as CSV');
document.body.prepend(masthead('The ladder', el('a', { href: '/api/ladder/export' }, 'Export'), csv), main);
// A bout may have ended in the meantime, or the command line may have made an entry.
addEventListener('pageshow', refresh);
document.addEventListener('visibilitychange', () => document.hidden || refresh());
