// Requests, their errors, and trying again safely.

import { IS_SERVED, NO_ANSWER, exchange } from './transport.js';

/** @typedef {import('../types.js').Fault} Fault */

/** Milliseconds between tries at a request that got no answer. */
const RETRIES = [250, 500, 1000, 2000, 4000];
/** How long one try may take over a network. The site's workers lose no request, but may be slow to load. */
const TIMEOUT = 10_000;
/** Nothing is sent this long after it was asked for. A phone that sleeps stops its timers, but not its clock. */
const STALE = 25_000;
/** Between looks for a server that has gone quiet. */
const PROBE = 1500;

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server never answered.
   * @param {Fault[]} [faults]
   */
  constructor(message, status, faults = []) {
    super(message);
    this.status = status;
    this.faults = faults;
  }
}

/** @type {Set<() => void>} */
const reconnectListeners = new Set();
/** Runs for as long as the server is out of reach. */
let probe = 0;
/** The signals of requests that ran out of time. */
const late = new WeakSet();

/**
 * Calls back each time that the server answers again after a cut. Gives the function that stops this.
 * @param {() => void} listener
 */
export function onReconnect(listener) {
  reconnectListeners.add(listener);
  return () => void reconnectListeners.delete(listener);
}

function noteSilence() {
  const look = () => withTimeout((signal) => exchange('GET', '/favicon.ico', undefined, signal)).then(noteAnswer, () => {});
  probe ||= setInterval(() => document.hidden || look(), PROBE);
}

export function noteAnswer() {
  if (!probe) return;
  clearInterval(probe);
  probe = 0;
  [...reconnectListeners].forEach((listener) => listener());
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 */
async function send(method, path, body, signal) {
  const sent = body instanceof Blob || body instanceof ArrayBuffer ? body : JSON.stringify(body);
  const answer = await exchange(method, path, sent, signal).catch(() => {
    // A request that its page calls off says nothing of the server.
    if (!signal?.aborted || late.has(signal)) noteSilence();
    throw new ApiError(NO_ANSWER, 0);
  });
  noteAnswer();
  if (answer.status === 200) return answer;
  const { error } = read(answer);
  throw new ApiError(error?.message ?? `affray answered with error ${answer.status}`, answer.status, error?.faults);
}

/** @param {{type: string, bytes: ArrayBuffer}} answer */
function read({ type, bytes }) {
  const text = new TextDecoder().decode(bytes);
  return type.includes('json') ? JSON.parse(text) : text;
}

/**
 * Resolves to the answer's JSON, or to its text if it is a file.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] A `Blob` or an `ArrayBuffer` goes as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function api(method, path, body, signal) {
  return read(await send(method, path, body, signal));
}

/**
 * Saves a file from the API.
 * @param {string} path
 * @param {string} [ownName] Replaces the name that it comes with.
 */
export async function download(path, ownName) {
  const { bytes, type, name } = await send('GET', path);
  saveAs(ownName ?? name ?? '', new Blob([bytes], { type }));
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function saveAs(name, contents) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  // Safari reads it only once the user has agreed to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * An SVG from the API, as a `src` for an image.
 * @param {string} path
 */
export async function picture(path) {
  return `data:image/svg+xml,${encodeURIComponent(await api('GET', path))}`;
}

/**
 * The last post to each path, until it is known what came of it.
 * @type {Map<string, {text: string, id: string, sent?: Promise<any>}>}
 */
const unsettled = new Map();

/**
 * Posts what must be done only once. A double tap joins the request on its way, and after a cut
 * the same request keeps its id, whether it is sent again here or by the user.
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
export function apiOnce(path, body) {
  const [text, last] = [JSON.stringify(body), unsettled.get(path)];
  const post = last?.text === text ? last : { text, id: randomId() };
  const isLatest = () => unsettled.get(path) === post;
  unsettled.set(path, post);
  post.sent ??= insist(path, { ...body, id: post.id }, isLatest).then(
    (answer) => {
      if (isLatest()) unsettled.delete(path);
      return answer;
    },
    (error) => {
      post.sent = undefined;
      if (isLatest() && !mayRetry(error)) unsettled.delete(path);
      throw error;
    },
  );
  return post.sent;
}

/**
 * Posts until the server answers, or the request is too old or no longer wanted. Its id makes a repeat harmless.
 * @param {string} path
 * @param {{id: string} & Record<string, unknown>} request
 * @param {() => boolean} isWanted
 * @returns {Promise<any>}
 */
export async function insist(path, request, isWanted) {
  const [deadline, pauses] = [Date.now() + STALE, [...RETRIES]];
  for (;;) {
    try {
      return await withTimeout((signal) => api('POST', path, request, signal));
    } catch (error) {
      const pause = pauses.shift();
      if (!pause || !mayRetry(error) || !isWanted()) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
      if (!isWanted() || Date.now() > deadline) throw error;
    }
  }
}

/** @param {unknown} error */
function mayRetry(error) {
  return error instanceof ApiError && (error.status === 0 || error.status === 503);
}

/**
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} request
 */
function withTimeout(request) {
  const controller = new AbortController();
  const timer = IS_SERVED ? setTimeout(() => late.add(controller.signal) && controller.abort(), TIMEOUT) : undefined;
  return request(controller.signal).finally(() => clearTimeout(timer));
}

/** `crypto.randomUUID` is missing from pages served over a LAN's plain HTTP. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join('-');
}
