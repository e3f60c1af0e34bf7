// What every page of the site adds: working offline, and a word before anything can be lost.

import { pathOf } from '../client/addresses.js';
import { saveAs } from '../client/requests.js';
import { deviceStorage } from '../storage.js';
import { keeper } from './keeper.js';
import { showLoading } from './loading.js';
import { button, isPlaying, post, reloader } from './notices.js';
import { readiness, workOffline } from './offline.js';
import { askToKeep, isKept } from './persistence.js';
import { onLoading } from './remote.js';

/** Every browser on an iPhone or iPad is Safari underneath. An app on the Home Screen is spared. */
const isClearedWeekly = navigator.vendor.startsWith('Apple') && !matchMedia('(display-mode: standalone)').matches;
const WEEKLY =
  'Safari clears your games after a week without a visit. Save a backup after you play, or add affray to the Home ' +
  'Screen and play there.';
const WARNED = isClearedWeekly ? 'knows that games are cleared weekly' : 'knows that games may be cleared';

/** @param {{trouble?: 'blocked' | 'damaged' | 'unopened', cause?: string}} store */
function sayOfStore({ trouble, cause }) {
  if (trouble) post('keeping');
  if (trouble === 'damaged') return sayDamaged();
  if (trouble === 'unopened') return post('store', `Sorry: ${cause}.`, reloader());
  post(
    'store',
    trouble === 'blocked' &&
      'This browser lets affray keep nothing, so no game can be started here. The calculators, the bestiary and the ' +
        'cards still work. Leave private browsing, allow this site to store data, or restart or update the browser; ' +
        `the address must begin with https. (${cause})`,
  );
}

function sayDamaged() {
  const salvage = async () => saveAs('affray-damaged.sqlite', new Blob([await keeper.call('salvage', [])]));
  const erase = async () => {
    if (!confirm('Remove all that affray keeps in this browser?\n\nYou can then restore a backup.')) return;
    await keeper.call('erase', []);
    location.reload();
  };
  const words = 'What this browser kept is damaged. Save the file, in case it can be mended. Then restore a backup, or start afresh.';
  post('store', words, button('Save the damaged file', salvage), button('Start afresh', erase));
}

/** No browser says that a window is private. One that is forgets this notice's button too, and so shows it each time. */
async function sayIfNotKept() {
  if (isPlaying || deviceStorage.get(WARNED) || (await isKept())) return;
  const understand = () => {
    askToKeep();
    deviceStorage.set(WARNED, true);
    post('keeping');
  };
  const words =
    'Your games are kept only in this browser. A private window loses them when it closes, and any browser may clear ' +
    'them, so save a backup after you play.';
  post('keeping', isClearedWeekly ? WEEKLY : words, button('I understand', understand));
}

keeper.listen(({ store, isNearlyFull, isWaiting }) => {
  if (store) sayOfStore(store);
  if (isNearlyFull !== undefined) {
    post('room', isNearlyFull && 'This browser has little room left. Save a backup, then free some space or remove old games.');
  }
  if (isWaiting !== undefined) post('waiting', isWaiting && 'Waiting for another affray tab. Look at it, or close it.');
});
if (pathOf() === '/') document.querySelector('.lede')?.after(readiness);
onLoading(showLoading);
sayIfNotKept();
workOffline();
