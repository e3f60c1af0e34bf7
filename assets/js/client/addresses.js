// The pages name one another by the server's paths, such as `/ladder` and `/g/TOKEN`. This turns those into addresses.

/** What tells this copy of the pages from others on its host. A server has its host to itself. */
export const COPY = '';

/**
 * What to put in a link or give to `location`. Whatever is not a path is left as it is.
 * @param {string} path With its query and fragment, if it has them.
 * @returns {string}
 */
export function addressOf(path) {
  return path;
}

/**
 * The path that an address stands for, with no query or fragment.
 * @param {string} [address] This page's, unless given.
 * @returns {string}
 */
export function pathOf(address = location.href) {
  return new URL(address, location.href).pathname;
}
