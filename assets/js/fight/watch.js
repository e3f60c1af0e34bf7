// The players' view. It shows all that it is sent: the server has already left out the secrets.

import { connect } from '../client.js';
import { el, fill, masthead } from '../dom.js';
import { promptText, roundTitle } from './bar.js';
import { target } from './book.js';
import { linePicture } from './line/picture.js';
import { logPanel } from './log.js';
import { badges, connection, grapples, identity, powerLine, vitality } from './panels.js';
import { openThreats } from './threats.js';
import { list } from './view.js';

/** @import { Combatant, Side, State } from './view.js' */

const status = connection();
const table = connect({ onState: show, onStatus: status.update });
const log = logPanel(table.earlier);
const [head, holds, sides] = [el('div'), el('div'), el('div', { class: 'stack field-of-battle' })];
const picture = linePicture();
const bar = el('div', { class: 'row bar', 'aria-live': 'polite' });
const main = el(
  'main',
  { class: 'screen watching', hidden: true },
  el('div', { class: 'desk' }, bar),
  el('div', { class: 'aside' }, log.node, holds),
  sides,
);
document.body.prepend(head, status.node, main);

/** @param {State} state */
function show(state) {
  const { view } = state;
  main.hidden = false;
  fill(head, masthead(state.title));
  // The home page opens the game master's screen, and the manual leads to the home page.
  head.querySelector('.wordmark')?.removeAttribute('href');
  head.querySelector('.help')?.remove();
  fill(
    bar,
    el('h2', {}, roundTitle(view)),
    view.prompt && el('p', { class: 'asked' }, promptText(view.prompt)),
  );
  picture.update(view);
  fill(
    sides,
    picture.node,
    view.sides.map((side) => sideCard(side, view.prompt?.who)),
  );
  fill(holds, grapples(view.grapples));
  log.update(state);
}

/**
 * @param {Side} side
 * @param {string | undefined} rolling
 */
function sideCard({ name, combatants }, rolling) {
  const rows = combatants.map((combatant) =>
    el(
      'li',
      {
        class: `combatant ${combatant.state}${combatant.name === rolling ? ' rolling' : ''}`,
        'data-name': combatant.name,
      },
      el('div', { class: 'who' }, identity(combatant)),
      vitality(combatant),
      el('div', { class: 'order' }, intent(combatant), badges(combatant)),
      openThreats(combatant),
      powerLine(combatant),
    ),
  );
  return el('section', { class: 'card side' }, el('header', {}, el('h2', {}, name)), el('ul', {}, rows));
}

/** @param {Combatant} combatant */
function intent({ plan, holding }) {
  const chances = plan?.attacks.flatMap(({ chance, needs }) => (chance === undefined ? [] : [` ${target(chance, needs)}`]));
  const targets = plan?.unseen_target ? 'someone unseen' : list([...new Set(plan?.targets)]);
  const deed = plan?.closing ? 'close' : plan?.power ? `${plan.power}${targets && ':'}` : plan?.does;
  return (
    plan &&
    !(holding && plan.does === 'hold') &&
    el('span', { class: 'small' }, `${deed} ${targets}`, el('strong', {}, chances))
  );
}
