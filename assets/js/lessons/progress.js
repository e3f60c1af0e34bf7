// Which lessons are solved. The store keeps the host's, and this device holds any that the store has not taken:
// a guest's, or those solved while it was out of reach.

import { api } from '../client.js';
import { deviceStorage } from '../storage.js';

const HELD = 'lessons solved';

/** @type {Set<string>} */
export const solved = new Set();

/** @returns {string[]} It is read afresh each time, since other tabs add to it. */
const held = () => deviceStorage.get(HELD) ?? [];

/** @param {string} name */
export function noteSolved(name) {
  solved.add(name);
  deviceStorage.set(HELD, [...new Set([...held(), name])]);
}

/**
 * Gives the store what it lacks, and learns what it has. Never rejects.
 * @param {string[]} course the lessons' names
 */
export async function shareProgress(course) {
  held().forEach((name) => solved.add(name));
  try {
    /** @type {import('../types.js').LessonProgress} */
    const stored = await api('GET', '/api/progress');
    stored.solved.forEach((name) => solved.add(name));
    const lacking = course.filter((name) => solved.has(name) && !stored.solved.includes(name));
    if (lacking.length > 0) await api('POST', '/api/progress', { solved: lacking });
    const left = held().filter((name) => !stored.solved.includes(name) && !lacking.includes(name));
    deviceStorage.set(HELD, left.length > 0 ? left : undefined);
  } catch {
    // The device still holds them, for the next try.
  }
}
