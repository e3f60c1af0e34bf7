// The monastery's ladder on one day of the campaign.

import { redraw } from '../bout/redraw.js';
import { api, apiOnce, download, onReconnect } from '../client.js';
import { button } from '../controls.js';
import { card, el, faults, fill, masthead, toast } from '../dom.js';
import { createCalendar } from './calendar.js';
import { challenges, inProgress } from './challenges.js';
import { addMonk, editSeats, importLadder, recordBout } from './forms.js';
import { ask } from './parts.js';
import { history } from './records.js';
import { rungs } from './rungs.js';
import { playSeason } from './season.js';

/** @import {HistoryEntry, LadderView, LadderHistory} from '../types.js' */
/** @import {Page} from './parts.js' */

const calendar = createCalendar(refresh);
const refusal = el('div', { class: 'refusal' });
const body = el('div', { class: 'stack' });
/** @type {Page['offered'] | undefined} */
let offered;
/** @type {{query: string, page: Page} | undefined} */
let shown;
let asked = 0;

/** Fetches the ladder for the day in the box, and shows it unless a later request has overtaken this one. */
async function load() {
  const [turn, query] = [++asked, calendar.query()];
  /** @type {LadderView} */
  const ladder = await api('GET', `/api/ladder${query}`);
  const offers = (offered ??= await api('GET', '/api/tools/arena'));
  /** @type {Page} */
  const page = { ladder, offered: offers, send, callOff, onTheDay, enter: (entry) => send('entries', { day: ladder.day, ...entry }) };
  if (turn === asked) {
    shown = { query, page };
    fill(refusal);
    calendar.show(ladder);
    redraw(body, ladder, () => contents(page));
  }
  return page;
}

/** Never rejects: a failure is shown under the day. */
async function refresh() {
  try {
    await load();
  } catch (error) {
    fill(refusal, faults(error));
    if (/** @type {{status?: number}} */ (error).status) await offerRepair().catch(() => {});
  }
}

/** @type {Page['onTheDay']} */
function onTheDay(work) {
  return async () => work(shown?.query === calendar.query() ? shown.page : await load());
}

/** @type {Page['send']} */
async function send(route, body) {
  try {
    const { last } = await apiOnce(`/api/ladder/${route}`, body);
    if (route === 'import' || route === 'season') calendar.followLastEntry();
    if (route === 'entries' || route === 'bouts') toast(last.text);
  } finally {
    // A refusal may mean that the page was out of date.
    await refresh();
  }
}

/** @type {Page['callOff']} */
const callOff = (game) => api('DELETE', `/api/ladder/challenges/${game}`).finally(refresh);

/** @param {Page} page */
function contents(page) {
  const { day, last_day, history: all } = page.ladder;
  return [
    day < last_day
      ? el('p', { class: 'banner' }, `This is the past. Nothing can be entered before day ${last_day}.`)
      : el('div', { class: 'row' }, tools(page)),
    inProgress(page),
    el('div', { class: 'columns' }, rungs(page), el('div', { class: 'stack' }, challenges(page), journal(all, day))),
  ];
}

/** @param {Page} page */
function tools({ ladder }) {
  const seatMasters = (/** @type {Page} */ today) => send('fill', { day: today.ladder.day });
  return [
    button('Add a monk', onTheDay(addMonk)),
    ladder.seats.some((it) => it.vacant > 0) && button('Fill the empty seats', onTheDay(seatMasters)),
    ladder.monks.some((it) => it.style) && button('Let a season pass', onTheDay(playSeason)),
    button('Record a bout file', onTheDay(recordBout)),
    button('Edit the seats', onTheDay(editSeats)),
    button('Import', () => importLadder(send, ladder.history.length > 0)),
  ];
}

/**
 * @param {HistoryEntry[]} all
 * @param {number} day the last to show
 */
function journal(all, day) {
  const undo = (/** @type {HistoryEntry} */ { entry, text, ends_season }) =>
    ask(ends_season ? 'Undo the whole season?' : `Undo entry ${entry}?`, 'Strike it out', [el('p', {}, text)], () => send('undo', { entry, of: all.length }));
  const entries = all.filter((it) => it.day <= day);
  return card('History', entries.length > 0 ? history(entries, { undo }) : el('p', { class: 'faint' }, 'Nothing has happened yet.'));
}

/** A ladder with a damaged entry has no standings, but its history can still be undone, exported or replaced. */
async function offerRepair() {
  /** @type {LadderHistory} */
  const { history: all } = await api('GET', '/api/ladder/history');
  const damaged = all.find((it) => it.is_damaged);
  if (!damaged) return;
  shown = undefined;
  fill(refusal, faults({ message: `Entry ${damaged.entry} is damaged, so the standings are not known.` }));
  redraw(body, all, () => [
    el('p', {}, 'Undo that entry below, or import a copy of the ladder. An export keeps all that can be read, and what is left of the rest.'),
    el('div', { class: 'row' }, button('Import', () => importLadder(send, true))),
    journal(all, Infinity),
  ]);
}

const files = [
  button('Export', () => download('/api/ladder/export'), { class: 'quiet' }),
  button('Standings as CSV', async () => download(`/api/ladder/standings.csv${calendar.query()}`), { class: 'quiet' }),
];
document.body.prepend(masthead('The ladder', ...files), el('main', { class: 'stack' }, calendar.element, refusal, body));
// A bout may have ended in the meantime, or the command line may have made an entry.
addEventListener('pageshow', refresh);
document.addEventListener('visibilitychange', () => document.hidden || refresh());
onReconnect(refresh);
