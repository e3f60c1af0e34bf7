// Who may fight or rise today, and who is in the arena.

import { button } from '../controls.js';
import { card, el } from '../dom.js';
import { fight, wayIn } from './forms.js';
import { ask } from './parts.js';

/** @import {Rivalry} from '../types.js' */
/** @import {Page} from './parts.js' */

/**
 * @param {string} title
 * @param {string} about
 * @param {string} [tone]
 */
const words = (title, about, tone = 'faint') =>
  el('div', {}, el('p', {}, el('strong', {}, title)), el('p', { class: `small ${tone}` }, about));

/** @param {Page} page */
export function challenges({ ladder, onTheDay }) {
  const { challenges: all, monks, seats, day, last_day, open, at_terminal } = ladder;
  const engaged = new Set([...open, ...at_terminal].flatMap((it) => it.monks));
  const byComputer = new Set(monks.filter((it) => it.style).map((it) => it.name));
  const isPast = day < last_day;
  const isIdle = (/** @type {Rivalry} */ it) => byComputer.has(it.challenger) && byComputer.has(it.incumbent);

  /** @param {Rivalry} it */
  function row(it) {
    const who = `${it.challenger} challenges ${it.incumbent}`;
    const busy = [it.challenger, it.incumbent].find((name) => engaged.has(name));
    const reason = it.reason ?? (busy && `${busy} is still in the arena`);
    if (reason) return el('li', {}, words(who, `Not today: ${reason}.`, 'tone-notice'));
    const about = `For ${it.title}${it.presiding ? `, with ${it.presiding} presiding` : ''}.`;
    const verb = isIdle(it) ? 'Watch' : 'Fight';
    const begin = onTheDay((today) => fight(today, it));
    return el('li', {}, words(who, about), !isPast && button(verb, begin, { class: 'primary', 'aria-label': `${verb}: ${who}` }));
  }

  const claims = monks.flatMap(({ name, level, may_rise }) => {
    const seat = may_rise && !engaged.has(name) && seats.find((it) => it.level === level + 1);
    if (!seat) return [];
    const promote = onTheDay((today) => today.enter({ type: 'promoted', monk: name, of: ladder.history.length }));
    const claim = el('p', {}, el('strong', {}, name), ` may take the vacant seat of ${seat.title}.`);
    return [el('li', {}, claim, !isPast && button('Promote', promote, { 'aria-label': `Promote ${name}` }))];
  });
  const [rows, idle] = [[...all.filter((it) => !isIdle(it)).map(row), ...claims], all.filter(isIdle).map(row)];
  return card(
    `Challenges on day ${day}`,
    rows.length > 0 ? el('ul', { class: 'entries' }, rows) : el('p', { class: 'faint' }, 'No player has a master on the level above him.'),
    idle.length > 0 && el('details', {}, el('summary', {}, `Among the computer's monks (${idle.length})`), el('ul', { class: 'entries' }, idle)),
  );
}

/** @param {Page} page */
export function inProgress({ ladder, send, callOff: byId }) {
  const rows = [...ladder.open, ...ladder.at_terminal].map(({ id, day, title, monks, links, reason }) => {
    const about = reason ? `It is over, but cannot be recorded: ${reason}.` : `Begun on day ${day}${links ? '' : ', in a terminal'}.`;
    const warning = el('p', {}, 'The bout is kept, but will not count on the ladder.');
    const callOff = () => ask(title, 'Call it off', [warning], () => (id === null ? send('call-off', { monk: monks[0] }) : byId(id)));
    const open = links && el('a', { class: 'button primary', href: wayIn(links) }, 'Open');
    return el('li', {}, words(title, about), open, button('Call off', callOff, { class: 'quiet danger small' }));
  });
  return rows.length > 0 && card('In the arena', el('ul', { class: 'entries' }, rows));
}
