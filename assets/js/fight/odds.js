// The odds from the present position. They arrive when they can, and play never waits for them.

import { api } from '../client.js';
import { el, fill, rowHeading, table } from '../dom.js';

/** @import { FightOdds, Likelihood } from '../types.js' */

/** Milliseconds of quiet before asking, so that a run of quick rounds asks once. */
const PAUSE = 200;

/** @param {string} base */
export function oddsPanel(base) {
  const [sides, fates, summary] = [el('div', { class: 'wins' }), el('div'), el('summary', { class: 'small faint' })];
  const columns = ['Who', ...['Cut down', 'Dies', 'Is tied'].map((name) => el('th', { scope: 'col', class: 'number' }, name))];
  const details = el('details', {}, summary, fates);
  const caution = el('div');
  const node = el('section', { class: 'card odds', hidden: true }, el('h2', {}, 'Odds'), sides, caution, details);
  let [asked, timer] = [-1, 0];

  /** @param {FightOdds} odds */
  function show(odds) {
    const endings = [
      ...odds.sides,
      ...(odds.no_winner.chance >= 0.005 ? [{ name: 'no winner', wins: odds.no_winner }] : []),
    ];
    const bars = endings.flatMap(({ name, wins }) => [
      el('span', {}, name),
      el('meter', { value: wins.chance, 'aria-label': `${name}: chance` }),
      el('strong', { class: 'number' }, wins.text),
    ]);
    const mortal = odds.sides.filter((side) => side.character_dies);
    const deaths = mortal.map(({ name, character_dies }) => `${character_dies?.text}${mortal.length > 1 ? ` (${name})` : ''}`);
    const cell = (/** @type {Likelihood} */ { text }) => el('td', { class: 'number' }, text);
    fill(sides, bars);
    fill(caution, odds.incomplete && el('p', { class: 'small tone-notice' }, odds.incomplete));
    fill(summary, deaths.length > 0 && `A character dies ${deaths.join(', ')}. `, odds.text);
    const rows = odds.combatants.map(({ name, falls, dies, captured }) => [rowHeading(name), ...[falls, dies, captured].map(cell)]);
    fill(fates, table(columns, rows, { class: 'small' }));
  }

  /** @param {import('./view.js').State} state */
  function update({ version, over, view }) {
    if (version === asked) return;
    asked = version;
    clearTimeout(timer);
    node.hidden ||= over;
    node.setAttribute('aria-busy', 'true');
    // In mid-round the odds are still those of its start.
    if (over || (view.prompt && !node.hidden)) return;
    timer = setTimeout(async () => {
      const odds = await api('GET', `${base}/odds`).catch(() => null);
      if (version !== asked) return;
      node.hidden = !odds;
      node.removeAttribute('aria-busy');
      if (odds) show(odds);
    }, PAUSE);
  }
  return { node, update };
}
