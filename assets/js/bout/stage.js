// The picture, and the story beneath it: units are shown one by one, and can be stepped through again.

import { el, fill, line } from '../dom.js';
import { picture } from './picture.js';
import { CORNERS } from './corners.js';
import { TERMS, TERMS_IN_WORDS } from './terms.js';

/** @import {Corner, BoutState, Scene, BoutView} from '../types.js' */

const MILLISECONDS_A_UNIT = 1800;

/**
 * A scene for each unit, however many questions it was broken by.
 * @param {Scene[]} scenes
 */
export function byUnit(scenes) {
  /** @type {Scene[]} */
  const units = [];
  for (const scene of scenes.filter(({ events }) => events[0]?.type !== 'set')) {
    const last = units.at(-1);
    if (last?.set !== scene.set || last.unit !== scene.unit) units.push(scene);
    else
      units[units.length - 1] = {
        ...scene,
        events: [...last.events, ...scene.events],
        lines: [...last.lines, ...scene.lines],
      };
  }
  return units;
}

/** @param {keyof typeof TERMS} name */
const term = (name) => el('abbr', { title: TERMS[name] }, name);

/**
 * @param {BoutView} view
 * @param {Corner} corner
 * @param {BoutState} state
 * @param {boolean} present
 */
function plate(view, corner, state, present) {
  const { name, dpt, dpg, remarks } = view.monks[corner];
  return el(
    'div',
    { class: `plate ${corner}` },
    el('div', { class: 'eyebrow' }, corner, view.you?.corner === corner && ' · you'),
    el('h2', {}, name),
    el('meter', { max: dpt, value: Math.max(state.dpt[corner], 0), 'aria-label': `${name}’s DPT` }),
    el(
      'div',
      { class: 'row small' },
      el('span', {}, el('strong', { class: 'dpt' }, state.dpt[corner]), ` of ${dpt} `, term('DPT')),
      el('span', { class: 'faint' }, term('DPG'), ` ${dpg}`),
    ),
    present &&
      !state.outcome &&
      el(
        'div',
        { class: 'row remarks' },
        remarks.map((remark) => el('span', { class: 'badge notice' }, remark)),
      ),
  );
}

/** @param {() => void} onStep called whenever another unit is shown */
export function createStage(onStep) {
  const [scenery, controls] = [el('div'), el('div', { class: 'row spread controls', 'data-repeats': true })];
  const caption = el('div', { class: 'log caption', 'aria-live': 'polite' });
  /** @type {BoutView} */
  let view;
  /** @type {Scene[]} */
  let units = [];
  /** The unit in the picture. One past the last is the present. */
  let shown = 0;
  /** How many units this reader has been shown. */
  let revealed = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** A unit that waits on a choice is itself the present. */
  const present = () => units.length - (view.phase === 'writing' || units.length === 0 ? 0 : 1);

  /**
   * @param {number} place
   * @param {boolean} [playing]
   */
  function show(place, playing = false) {
    clearTimeout(timer);
    shown = Math.max(0, Math.min(place, present()));
    revealed = Math.max(revealed, Math.min(shown + 1, units.length));
    timer = playing && shown < present() ? setTimeout(() => show(shown + 1, true), MILLISECONDS_A_UNIT) : undefined;
    draw();
    onStep();
  }

  function draw() {
    const scene = units.at(shown);
    const now = shown === present();
    const state = scene && !now ? scene.state : view.state;
    fill(
      scenery,
      el(
        'div',
        { class: 'plates' },
        CORNERS.map((corner) => plate(view, corner, state, now)),
      ),
      picture(view.monks, state, scene),
      units.length === 0 && el('p', { class: 'small faint terms' }, TERMS_IN_WORDS),
    );
    /** @type {(id: string, label: string, text: string, disabled: boolean, onclick: () => void) => HTMLElement} */
    const button = (id, label, text, disabled, onclick) =>
      el('button', { id, class: 'quiet', 'aria-label': label, disabled, onclick }, text);
    const setStart = units.findIndex(({ set }) => set === (scene ?? units.at(-1))?.set);
    fill(
      controls,
      el('h3', {}, scene ? `Set ${scene.set}, unit ${scene.unit}` : `Before set ${state.sets + 1}`),
      units.length > 0 &&
        el(
          'div',
          { class: 'row' },
          button('back', 'Previous unit', '‹', shown === 0, () => show(shown - 1)),
          timer
            ? button('replay', 'Pause', 'Pause', false, () => show(shown))
            : now
              ? button('replay', 'Replay this set', 'Replay', false, () => show(setStart, true))
              : button('replay', 'Play on', 'Play', false, () => show(shown + 1, true)),
          button('forward', 'Next unit', '›', now, () => show(shown + 1)),
          !now && button('skip', 'Skip to now', 'Now', false, () => show(present())),
        ),
    );
    caption.classList.toggle('past', !now);
    const words = (scene?.lines ?? []).map(line);
    // Writing the same words again would have a screen reader say them again.
    if (words.map((it) => it.textContent).join('') !== caption.textContent) fill(caption, words);
  }

  return {
    element: el('section', { class: 'card stage', 'aria-label': 'The arena' }, scenery, controls, caption),
    show,
    revealed: () => revealed,
    /** Whether there are units that the reader has yet to see, which a question or the verdict would spoil. */
    isBehind: () => revealed < units.length,
    /**
     * @param {BoutView} nextView
     * @param {Scene[]} nextUnits
     * @param {Scene | undefined} [lastSeen] the unit that the reader saw last, if not the last given here
     */
    update(nextView, nextUnits, lastSeen = units[revealed - 1]) {
      const wasPresent = !view || shown === present();
      // A unit that waited on a choice is shown again, now with its end.
      const [viewed, wasWaiting] = [units[shown], view?.phase === 'unfolding'];
      /** @param {Scene | undefined} scene */
      const find = (scene) =>
        nextUnits.findLastIndex(({ set, unit }) => scene && (set - scene.set || unit - scene.unit) <= 0);
      [view, units, revealed] = [nextView, nextUnits, find(lastSeen) + 1];
      if (!wasPresent) show(find(viewed), timer !== undefined);
      else show(wasWaiting ? revealed - 1 : revealed, true);
    },
  };
}
