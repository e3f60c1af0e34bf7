// Which requests store nothing. Some are posted only because a rule book or a chapter is too long for an address.

/**
 * @param {string} method
 * @param {string} path
 */
export const isReading = (method, path) => method === 'GET' || /^\/api\/(cards|bestiary|tools\/(markdown|rules))\b/.test(path);
