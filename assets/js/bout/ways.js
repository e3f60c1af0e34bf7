// The ways between a bout's pages, and back to the ladder.

import { addressOf, pathOf } from '../client.js';
import { deviceStorage } from '../storage.js';
import { other } from './corners.js';

const query = new URLSearchParams(location.search);

/** The ladder is the host's alone, so only those who came from it are shown the way back. */
export const fromLadder = query.has('ladder');

/**
 * Another page of this bout, which keeps the way back.
 * @param {string} link
 */
export const onward = (link) => pathOf(link) + (fromLadder ? '?ladder' : '');

/**
 * Whoever opens a bout against the computer, or by link, as its host has come to play, unless he asked for its links.
 * @param {import('../client.js').State<import('../types.js').BoutView>} state
 * @returns {boolean} whether the page is being left for the player's corner
 */
export function leaveForCorner({ view: { computer, post, watched }, links }) {
  if (links && (post || watched)) {
    location.replace(addressOf(pathOf(links[post?.corner ?? 'watcher'])));
    return true;
  }
  if (!links || !computer || computer.against || query.has('links')) return false;
  const corner = links[other(computer.corner)];
  deviceStorage.set(`host:${pathOf(corner)}`, pathOf());
  location.replace(addressOf(onward(corner)));
  return true;
}

/** @returns {string | undefined} The page of this bout's links, if this device has come from it. */
export function linksPage() {
  const host = deviceStorage.get(`host:${pathOf()}`);
  return host && `${host}?links${fromLadder ? '&ladder' : ''}`;
}
