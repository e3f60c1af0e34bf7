// The pages' one way to the service. Only `client/transport.js` knows that it is reached over HTTP.

export { connect } from './client/game.js';
export { ApiError, api, apiOnce, download, onReconnect, picture } from './client/requests.js';

/**
 * @typedef {import('./client/requests.js').Fault} Fault
 * @typedef {import('./client/state.js').Entry} Entry
 * @typedef {import('./client/state.js').State} State
 * @typedef {import('./client/stream.js').Status} Status
 */
