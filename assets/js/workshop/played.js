// What has been played of the day. Each step of it is saved at once, with the adventure.

import { ask, changed, draft, forgetHistory, overtaken, playedSoFar, readyStages, underWay, visits } from './draft.js';
import { keepPlay } from './shelf.js';

/** @import { Stage, Visit } from './draft.js' */

export const stageOf = (/** @type {Visit} */ visit) => draft.adventure.stage[visit.stage ?? -1];

/** @returns {Visit | undefined} The latest. */
export const visitTo = (/** @type {Stage} */ stage) => visits().filter((visit) => stageOf(visit) === stage).pop();

/** The party as it last went on from a fight. */
export const partyNow = () => visits().flatMap(({ party }) => party ?? []).pop();

/**
 * Undo stops here, or it would raise the dead.
 * @param {Visit[]} played
 */
function record(played) {
  draft.adventure.played = played.length > 0 ? played : undefined;
  forgetHistory();
  changed();
  return keepPlay();
}

/** @param {Stage} stage */
function placeOf(stage) {
  const open = underWay();
  if (open) throw new Error(`First go on from ${stageOf(open).name}.`);
  if (!draft.adventure.stage.includes(stage)) throw overtaken();
  return draft.adventure.stage.indexOf(stage);
}

/** @type {(stage: Stage, fight: string) => Promise<void>} */
export const enter = (stage, fight) => record([...visits(), { stage: placeOf(stage), fight }]);

/** @param {Stage} stage */
export async function pass(stage) {
  placeOf(stage);
  const rests = stage.rest && confirm(`Does the party take the rest that follows ${stage.name}?`);
  const played = [...playedSoFar(), { stage: readyStages().indexOf(stage) }];
  /** @type {Partial<import('../types.js').Camp>} */
  const { party, lines } = rests ? await ask('camp', { played, recover: true }) : {};
  await record([...visits(), { stage: placeOf(stage), party, lines }]);
}

/** @param {boolean} recover Whether the party has its cures, and any rest. */
export async function goOn(recover) {
  const open = underWay();
  if (!open) return;
  /** @type {import('../types.js').Camp} */
  const camp = await ask('camp', { recover });
  if (!camp.verdict && !confirm(`${stageOf(open).name} is not over. Leave that fight, and count the stage as played?`)) {
    throw new Error(`${stageOf(open).name} is still being fought.`);
  }
  if (underWay() !== open) throw overtaken();
  await record([...visits().slice(0, -1), { ...open, ...camp }]);
}

/** A fight that was left is taken up again. Anything else is as if it had not been. */
export async function takeBack() {
  const [earlier, [{ stage, fight, party }]] = [visits().slice(0, -1), visits().slice(-1)];
  if (party && !confirm('Take this back? Its cures and rest, and any change made to the party since, are forgotten.')) return;
  if (fight && party) return record([...earlier, { stage, fight }]);
  if (!fight || confirm('Forget this fight? The party will be as it was before it, with any who died in it alive.')) await record(earlier);
}

export async function beginAgain() {
  if (confirm('Forget all that has been played? The party will be as it set out, all alive and unhurt.')) await record([]);
}
