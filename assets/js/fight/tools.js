// The to-hit and grappling calculators, which answer as you type.

import { api, onReconnect } from '../client.js';
import { check, field, form, input, tick } from '../controls.js';
import { el, fill, markFaults, masthead, requoted } from '../dom.js';
import { bookPicker } from './book-picker.js';
import { book, isD20, modifierField, shownAc } from './book.js';

/** Milliseconds of quiet before asking, so that half a word is not called a fault. */
const PAUSE = 250;

/**
 * @param {string} title
 * @param {string} route
 * @param {HTMLElement[]} controls
 * @param {() => object} question
 */
function calculator(title, route, controls, question) {
  const result = el('div', { class: 'result', role: 'status' });
  let [asked, timer] = [0, 0];

  async function workOut() {
    const mine = ++asked;
    /** @type {import('../types.js').Calculation | Error} */
    const answer = await api('POST', route, { rules: book.rules, ...question() }).catch((error) => error);
    if (mine !== asked) return;
    markFaults(fields, answer instanceof Error ? answer : undefined);
    if (answer instanceof Error) return fill(result);
    const { chance, needs, working, warnings } = answer;
    fill(
      result,
      el(
        'p',
        {},
        el('span', { class: 'figure' }, needs ? `Needs ${needs}` : `${chance}%`),
        needs ? ` or more on d20, which is ${chance}%.` : chance > 0 ? ` Roll ${chance} or less on d100.` : ' No chance: do not roll.',
      ),
      el(
        'ul',
        { class: 'terms' },
        working.map((step) => el('li', {}, step)),
      ),
      warnings.map((warning) => el('p', { class: 'banner small' }, requoted(warning))),
    );
  }

  const fields = el('div', { class: 'stack' }, controls);
  const node = form('card stack', () => void workOut(), el('h2', {}, title), fields, result);
  node.setAttribute('aria-label', title);
  // A sign's button is clicked, and sends no `input`.
  for (const event of ['input', 'click']) {
    node.addEventListener(event, () => {
      clearTimeout(timer);
      timer = setTimeout(workOut, PAUSE);
    });
  }
  onReconnect(() => node.isConnected && workOut());
  workOut();
  return node;
}

function toHit() {
  const attacker = input({ name: 'attacker', value: `fighter 5, str ${isD20() ? 17 : '+10'}, long sword +1` });
  const target = input({ name: 'target', value: `ac ${shownAc(6)}` });
  const [modifier, missile, held] = [modifierField('Modifier', 'modifiers'), tick(), tick()];
  const controls = [
    field('Attacker', attacker),
    field('Target: his AC, or his armour', target),
    el('div', { class: 'entry' }, modifier.node, check('Missile', missile), check('Target is held', held)),
  ];
  return calculator('To hit', '/api/tools/hit', controls, () => ({
    attacker: attacker.value,
    target: target.value,
    missile: missile.checked,
    held: held.checked,
    modifiers: [modifier.value].filter(Boolean),
  }));
}

function grappling() {
  const attackers = el(
    'textarea',
    { name: 'attackers', rows: 3, spellcheck: 'false', autocapitalize: 'off' },
    'scout 5, dex +10, rear\n2 x fighter 3',
  );
  const [victim, holding] = [input({ name: 'victim', value: 'monster 4+1, chain, armed' }), tick()];
  const controls = [
    field('Grapplers, one to a line', attackers),
    field('Victim', victim),
    check('They have hold of him already', holding),
  ];
  return calculator('Grappling', '/api/tools/grapple', controls, () => ({
    attackers: attackers.value.split('\n').filter((line) => line.trim()),
    victim: victim.value,
    holding: holding.checked,
  }));
}

const both = el('div', { class: 'halves' });
const draw = () => fill(both, toHit(), grappling());
document.body.prepend(
  masthead('Calculators', el('a', { href: '/cards' }, 'Cards')),
  el('main', { class: 'stack' }, bookPicker(draw).node, both),
);
draw();
