/** The service's answer to what it would not do. */
export class Refusal extends Error {
  /** @param {import('./affray.js').Answer} answer */
  constructor(answer) {
    super(JSON.parse(new TextDecoder().decode(answer.bytes)).error.message);
    this.answer = answer;
  }
}
