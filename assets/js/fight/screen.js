// The game master's screen.

import { connect } from '../client.js';
import { button, check, dialog, tick, workingSwitch } from '../controls.js';
import { el, fill, masthead } from '../dom.js';
import { shareLinks } from '../share.js';
import { onwardLink } from '../workshop/onward.js';
import { actionBar } from './bar.js';
import { speak } from './book.js';
import { attend } from './entries.js';
import { exportDialog } from './export.js';
import { RULING_LABELS, reworded, standalone } from './labels.js';
import { mover } from './line/mover.js';
import { linePicture } from './line/picture.js';
import { logPanel } from './log.js';
import { oddsPanel } from './odds.js';
import { sideCard } from './orders.js';
import { connection, grapples } from './panels.js';
import { actionQueue } from './queue.js';
import { arrival, recruiter } from './recruit.js';

/** @import { Entry } from './sheet.js' */
/** @import { Act, State, View } from './view.js' */

/** Pixels. */
const USUAL_ROW = 90;

/** @type {State} */
let state;
const status = connection();
const table = connect({ onState: show, onStatus: status.update });
const inTurn = actionQueue();
/** @type {Set<(view: View) => void>} Open dialogs. */
const followers = new Set();

/**
 * After a refusal, the controls go back to how things stand.
 * @type {Act}
 */
const act = (action) =>
  inTurn(() => table.act(action)).catch((error) => {
    show(state);
    throw error;
  });

/**
 * A ruling or an order, whose faults are put in the words of its form.
 * @type {Act}
 */
const rule = (action) => act(action).catch(reworded((fault) => standalone(fault, undefined, RULING_LABELS)));

const [head, holds, sides, reminders] = [el('div'), el('div'), el('div', { class: 'stack' }), el('div')];
const bar = actionBar({ act, undo: () => inTurn(table.undo), redo: () => inTurn(table.redo) });
const [log, odds] = [logPanel(table.earlier), oddsPanel(table.base)];
const onward = onwardLink();
const picture = linePicture(mover(rule));
const menu = [
  button('Reinforce', reinforce, { class: 'quiet' }),
  button('Share', () => dialog("The players' view", shareLinks(state)), { class: 'quiet' }),
  button('Export', () => exportDialog(table.base, sideNames()), { class: 'quiet' }),
  el('a', { class: 'button quiet', href: '/tools', target: '_blank' }, 'Calculators'),
];
const main = el(
  'main',
  { class: 'screen', hidden: true },
  el('div', { class: 'desk' }, bar.node, onward.node),
  el('div', { class: 'aside' }, log.node, holds, odds.node),
  el(
    'div',
    { class: 'stack field-of-battle' },
    picture.node,
    sides,
    el('div', { class: 'small faint' }, workingSwitch('Show the terms of each chance', sides, true), reminders),
  ),
);
document.body.prepend(head, status.node, main);

/** @param {State} latest */
function show(latest) {
  if (latest.title !== state?.title) fill(head, masthead(latest.title, ...menu));
  state = latest;
  const { view } = state;
  speak(view.book);
  main.hidden = false;
  bar.update(state);
  onward.update(state);
  picture.update(view);
  const cards = view.sides.map((side) => sideCard(view, side, rule, (names) => attend(view, names, { act, rule, base: table.base, followers })));
  // A crowd's rows are laid out only once in sight. Until then each keeps its last height, so that the page does not jump.
  const heights = new Map(rowsOf(sides).map((row) => [row.dataset.name, row.clientHeight]));
  for (const row of cards.flatMap(rowsOf)) row.style.setProperty('--height', `${heights.get(row.dataset.name) ?? USUAL_ROW}px`);
  fill(sides, cards);
  fill(holds, grapples(view.grapples));
  fill(
    reminders,
    view.reminders?.map((reminder) => el('p', {}, reminder)),
  );
  followers.forEach((follow) => follow(view));
  log.update(state);
  odds.update(state);
}

const rowsOf = (/** @type {Element} */ part) => [...part.querySelectorAll('li')].filter((row) => row.dataset.name);
const sideNames = () => state.view.sides.map(({ name }) => name);

/** Newcomers are taken for enemies, whose figures are secret, until the game master names another side. */
function reinforce() {
  const secret = state.view.sides.filter(({ open }) => !open).at(-1);
  const [usual, isNew, where] = [secret?.name ?? 'newcomers', tick(), arrival()];
  /** @param {Entry[]} combatants */
  async function join(combatants) {
    const asOffered = !secret && combatants.every(({ side }) => side === usual);
    await act({ type: 'reinforce', combatants: combatants.map(where.place), new_side: isNew.checked || asOffered });
    box.close();
  }
  const box = dialog('Reinforcements', state.view.field && where.node, recruiter(join, sideNames, usual).node, check('They are a new side, against all others', isNew));
}
