// The game master's screen.

import { api, connect } from '../client.js';
import { el, fill, masthead, shareLinks, toast } from '../dom.js';
import { actionBar } from './bar.js';
import { attempt, button, dialog, field, form, input, options, workingSwitch } from './controls.js';
import { attend } from './entries.js';
import { oddsPanel } from './odds.js';
import { sideCard } from './orders.js';
import { connection, grapples, logPanel } from './panels.js';
import { recruiter } from './recruit.js';

/** @import { Act, View } from './view.js' */
/** @import { State } from '../client.js' */

/** @type {State} */
let state;
const status = connection();
const table = connect({ onState: show, onStatus: status.update });

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
const waiting = new Set();

/**
 * Requests go one at a time, or a quick second one would be stale. A double tap is dropped.
 * @param {string} key
 * @param {() => Promise<unknown>} request
 */
function inTurn(key, request) {
  if (waiting.has(key)) return queue;
  waiting.add(key);
  return (queue = queue.then(request, request).finally(() => waiting.delete(key)));
}

/** @type {Act} */
const send = (action) => inTurn(JSON.stringify(action), () => table.act(action));

/**
 * A refusal is shown in the bar, and the controls go back to how things stand.
 * @param {Promise<unknown>} request
 */
const inBar = async (request) => (await attempt(trouble, () => request)) || show(state);

/** @type {Act} */
const act = (action) => inBar(send(action));

const [head, trouble, holds, sides, reminders] = [
  el('div'),
  el('div'),
  el('div'),
  el('div', { class: 'stack' }),
  el('div'),
];
const bar = actionBar({
  act,
  undo: () => inBar(inTurn('undo', table.undo)),
  redo: () => inBar(inTurn('redo', table.redo)),
});
const [log, odds] = [logPanel(table.earlier), oddsPanel(table.base)];
const menu = [
  button('Reinforce', reinforce, { class: 'quiet' }),
  button('Share', () => dialog("The players' view", shareLinks(state)), { class: 'quiet' }),
  button('Export', save, { class: 'quiet' }),
  el('a', { class: 'button quiet', href: '/tools', target: '_blank' }, 'Calculators'),
];
const main = el(
  'main',
  { class: 'screen', hidden: true },
  el('div', { class: 'desk' }, bar.node, trouble),
  el('div', { class: 'aside' }, holds, log.node, odds.node),
  el(
    'div',
    { class: 'stack field-of-battle' },
    sides,
    el('div', { class: 'small faint' }, workingSwitch('Show the terms of each chance', sides, true), reminders),
  ),
);
document.body.prepend(head, status.node, main);

/** @param {State} latest */
function show(latest) {
  if (latest.title !== state?.title) fill(head, masthead(latest.title, ...menu));
  state = latest;
  const view = /** @type {View} */ (state.view);
  main.hidden = false;
  bar.update(state);
  fill(
    sides,
    view.sides.map((side) => sideCard(view, side, act, (names) => attend(view, names, send))),
  );
  fill(holds, grapples(view.grapples));
  fill(
    reminders,
    view.reminders?.map((reminder) => el('p', {}, reminder)),
  );
  log.update(state);
  odds.update(state);
}

const sideNames = () => /** @type {View} */ (state.view).sides.map(({ name }) => name);

function reinforce() {
  const join = (/** @type {object[]} */ combatants) => send({ type: 'reinforce', combatants }).then(() => box.close());
  const box = dialog('Reinforcements', recruiter(join, sideNames, sideNames().at(-1)).node);
}

function save() {
  const [side, name, refusal] = [
    el('select', {}, options(sideNames())),
    input({ required: true, placeholder: 'Friday party' }),
    el('div'),
  ];
  const keep = async () => {
    const { combatants } = await api('GET', `${table.base}/roster?${new URLSearchParams({ side: side.value })}`);
    if (combatants.length === 0) throw new Error(`All of ${side.value} have fallen.`);
    await api('PUT', `/api/rosters/${encodeURIComponent(name.value.trim())}`, combatants);
    box.close();
    toast(`Saved ${combatants.length} as “${name.value}”.`);
  };
  /** @type {(label: string, route: string) => HTMLElement} */
  const file = (label, route) => el('a', { class: 'button', href: `${table.base}/${route}`, download: true }, label);
  const box = dialog(
    'Export',
    el('p', {}, 'A file that ', el('code', {}, 'affray fight'), ' and ', el('code', {}, 'affray odds'), ' run.'),
    el('div', { class: 'row' }, file('As it was set up', 'export'), file('As things stand', 'export/present')),
    el('h3', {}, 'Keep a side for the next fight'),
    el('p', {}, 'They keep their wounds, and the fallen are left out. A roster of the same name is replaced.'),
    form(
      'entry',
      () => attempt(refusal, keep),
      field('Side', side),
      field('Name of the roster', name),
      el('button', {}, 'Save roster'),
    ),
    refusal,
  );
}
