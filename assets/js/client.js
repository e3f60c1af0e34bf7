// The pages' one way to the service. Only `client/transport.js` knows that it is reached over HTTP.

export { addressOf, pathOf } from './client/addresses.js';
export { connect } from './client/game.js';
export { ApiError, api, apiOnce, download, onReconnect, picture, saveAs } from './client/requests.js';
export { IS_SERVED } from './client/transport.js';

/**
 * @typedef {import('./types.js').Fault} Fault
 * @typedef {import('./client/state.js').Entry} Entry
 * @typedef {import('./client/stream.js').Status} Status
 */

/**
 * @template [View=any]
 * @template [Told=any]
 * @typedef {import('./client/state.js').State<View, Told>} State
 */
