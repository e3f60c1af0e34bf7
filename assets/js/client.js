// The pages' one way to the server: requests, and a game that keeps itself up to date.

/**
 * @typedef {{message: string, help: string | null, line: number | null}} Fault
 * @typedef {{seq: number, told: any}} Entry
 * @typedef {'live' | 'offline'} Status
 *
 * @typedef {object} State
 * @property {string} kind
 * @property {string} role
 * @property {string} title
 * @property {boolean} over
 * @property {number} version
 * @property {number} seq The present step.
 * @property {number | null} question
 * @property {any} view
 * @property {Entry[]} log
 * @property {number} log_from The first step that `log` covers. Above 1, `earlier()` has more.
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {Record<string, string>} [links]
 */

/** Milliseconds between tries at a request that got no answer. */
const RETRIES = [250, 500, 1000, 2000, 4000];
const RECONNECT = 1000;
/** The server beats every 15 seconds, so this much silence means a dead connection. */
const SILENCE = 35_000;
const CHANGE_TIMEOUT = 10_000;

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

/**
 * Resolves to the answer's JSON, or to its text if it is a file.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function api(method, path, body, signal) {
  let response, answer;
  try {
    const headers = body === undefined ? undefined : { 'Content-Type': 'application/json' };
    response = await fetch(path, { method, headers, body: JSON.stringify(body), signal });
    answer = await (response.headers.get('Content-Type')?.includes('json') ? response.json() : response.text());
  } catch {
    throw new ApiError('affray cannot be reached; is it running, and is this device on its network?', 0);
  }
  if (response.ok) return answer;
  throw new ApiError(answer.error?.message ?? response.statusText, response.status, answer.error?.faults);
}

/**
 * Joins the game whose token is in the page's address.
 * @param {{onState: (state: State) => void, onStatus?: (status: Status) => void}} listeners
 */
export function connect({ onState, onStatus }) {
  const base = `/api/g/${location.pathname.split('/')[2]}`;
  /** @type {State | undefined} */
  let shown;
  /** @type {Map<string, Promise<State>>} */
  const inFlight = new Map();

  /**
   * The stream and the answers to requests race each other, and only the newer counts.
   * @param {State} state
   */
  function show(state) {
    if (shown && state.version <= shown.version) return shown;
    // Over several changes, undo may have rewritten steps older than any that `state` covers.
    shown = shown && state.version === shown.version + 1 ? joined(shown, state) : state;
    onState(shown);
    return shown;
  }

  /**
   * @param {string} route
   * @param {unknown} [action]
   * @returns {Promise<State>}
   */
  function change(route, action) {
    if (!shown) return Promise.reject(new ApiError('the game has not loaded yet', 0));
    const request = { version: shown.version, question: shown.question, action };
    // A double tap joins the request that is already on its way.
    const key = JSON.stringify([route, action]);
    const sent =
      inFlight.get(key) ??
      insist(`${base}/${route}`, { id: randomId(), ...request })
        .then(show, async (error) => {
          if (error.status === 409) await api('GET', base).then(show, () => {});
          throw error;
        })
        .finally(() => inFlight.delete(key));
    inFlight.set(key, sent);
    return sent;
  }

  /** Adds older entries to the log, and resolves to whether there are more still. */
  async function earlier() {
    const asked = shown;
    if (!asked || asked.log_from <= 1) return false;
    const page = await api('GET', `${base}/log?before=${asked.log_from}`);
    if (shown?.log_from === asked.log_from) {
      shown = { ...shown, log: [...page.log, ...shown.log], log_from: page.log_from };
      onState(shown);
    }
    return (shown?.log_from ?? 1) > 1;
  }

  follow(base, show, onStatus);
  return {
    base,
    act: (/** @type {unknown} */ action) => change('actions', action),
    undo: () => change('undo'),
    redo: () => change('redo'),
    earlier,
  };
}

/**
 * Listens for as long as the page is in sight, and starts afresh after any break.
 * @param {string} base
 * @param {(state: State) => void} show
 * @param {(status: Status) => void} [onStatus]
 */
function follow(base, show, onStatus) {
  /** @type {EventSource | undefined} */
  let source;
  /** @type {Status | undefined} */
  let status;
  let timer = 0;

  /** @param {Status} now */
  function report(now) {
    if (now !== status) onStatus?.(now);
    status = now;
  }

  /**
   * @param {() => void} next
   * @param {number} delay
   */
  function schedule(next, delay) {
    clearTimeout(timer);
    timer = setTimeout(next, delay);
  }

  function lost() {
    source?.close();
    report('offline');
    schedule(listen, RECONNECT);
  }

  function listen() {
    source?.close();
    clearTimeout(timer);
    // A browser allows six connections to one server, so tabs in the background give theirs up.
    if (document.hidden && status) return;
    /** @type {State | undefined} */
    let streamed;
    const stream = (source = new EventSource(`${base}/events`));
    schedule(lost, SILENCE);
    stream.addEventListener('beat', () => schedule(lost, SILENCE));
    stream.addEventListener('message', (event) => {
      streamed = streamed ? joined(streamed, JSON.parse(event.data)) : JSON.parse(event.data);
      schedule(document.hidden ? listen : lost, document.hidden ? 0 : SILENCE);
      report('live');
      show(/** @type {State} */ (streamed));
    });
    stream.addEventListener('error', () => {
      // Refused rather than cut off. If the game has been removed, its page will say so.
      if (stream.readyState === EventSource.CLOSED) {
        api('GET', base).then(show, (error) => error.status === 404 && location.reload());
      }
      lost();
    });
  }

  document.addEventListener('visibilitychange', listen);
  addEventListener('online', listen);
  listen();
}

/**
 * The update, with as much of the older log as still leads up to it.
 * @param {State} held
 * @param {State} update
 * @returns {State}
 */
function joined(held, update) {
  if (update.log_from > held.seq + 1 || update.log_from <= held.log_from) return update;
  const kept = held.log.filter((entry) => entry.seq < update.log_from);
  return { ...update, log: [...kept, ...update.log], log_from: held.log_from };
}

/**
 * Posts until the server answers. The request's id makes a repeat harmless.
 * @param {string} path
 * @param {object} request
 * @returns {Promise<State>}
 */
async function insist(path, request) {
  const post = () => api('POST', path, request, AbortSignal.timeout(CHANGE_TIMEOUT));
  for (const pause of RETRIES) {
    try {
      return await post();
    } catch (error) {
      if (!(error instanceof ApiError) || (error.status !== 0 && error.status !== 503)) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return post();
}

/** `crypto.randomUUID` is missing from pages served over a LAN's plain HTTP. */
function randomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join('-');
}
