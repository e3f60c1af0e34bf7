// The to-hit and grappling calculators, which answer as you type.

import { api } from '../client.js';
import { el, faults, fill, masthead } from '../dom.js';
import { check, field, form, input, signed } from './controls.js';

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
    /** @type {{chance: number, working: string[], warnings: string[]} | Error} */
    const answer = await api('POST', route, question()).catch((error) => error);
    if (mine !== asked) return;
    if (answer instanceof Error) return fill(result, faults(answer));
    const { chance, working, warnings } = answer;
    fill(
      result,
      el(
        'p',
        {},
        el('span', { class: 'figure' }, `${chance}%`),
        chance > 0 ? ` Roll ${chance} or less on d100.` : ' No chance: do not roll.',
      ),
      el(
        'ul',
        { class: 'terms' },
        working.map((step) => el('li', {}, step)),
      ),
      warnings.map((warning) => el('p', { class: 'banner small' }, warning)),
    );
  }

  const node = form('card stack', workOut, el('h2', {}, title), controls, result);
  node.ariaLabel = title;
  // A sign's button is clicked, and sends no `input`.
  for (const event of ['input', 'click']) {
    node.addEventListener(event, () => {
      clearTimeout(timer);
      timer = setTimeout(workOut, PAUSE);
    });
  }
  workOut();
  return node;
}

const tick = () => el('input', { type: 'checkbox' });

function toHit() {
  const [attacker, target] = [input({ value: 'fighter 5, str +10, long sword +1' }), input({ value: 'ac 6' })];
  const [modifier, missile, held] = [signed('Modifier %'), tick(), tick()];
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
    { rows: 3, spellcheck: 'false', autocapitalize: 'off' },
    'scout 5, dex +10, rear\n2 x fighter 3',
  );
  const [victim, holding] = [input({ value: 'monster 4+1, chain, armed' }), tick()];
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

document.body.prepend(
  masthead('Calculators', el('a', { href: '/cards' }, 'Cards')),
  el('main', { class: 'halves' }, toHit(), grappling()),
);
