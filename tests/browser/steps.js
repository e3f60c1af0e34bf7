// Steps that the tests of a fight's pages share.

export const button = (place, name) => place.getByRole('button', { name, exact: true });
export const press = (place, name) => button(place, name).click();
export const sees = (place, text) => place.getByText(text).first().waitFor();
export const row = (page, name) => page.locator(`[data-name="${name}"]`);
export const attend = (page, name) => row(page, name).getByRole('button').first().click();

/** Opens a round of the log, once it is over, and gives the log. */
export async function blows(page, round) {
  const log = page.getByRole('log');
  await log.locator('summary', { hasText: `Round ${round}` }).click();
  return log;
}

/** Types a roll, wherever the focus is, once it is asked for. */
export async function roll(page, asked, total) {
  await sees(page.locator('.asked'), asked);
  await page.keyboard.type(`${total}\n`);
}

/** Starts a fight, and opens the game master's screen. `state` reads the fight as he gets it. */
export async function startFight(table, combatant, { device, encounter, ...setup } = {}) {
  const { links } = await table.api('POST', '/api/fights', { encounter: { combatant, ...encounter }, ...setup });
  const gm = await table.open(links.gm, device);
  await gm.locator('.combatant').first().waitFor();
  return { gm, links, state: () => table.api('GET', `/api${new URL(links.gm, table.url).pathname}`) };
}

/** Adds to the builder by phrase, and waits until it is listed. */
export async function addPhrase(page, phrase, { name = '', side = '' } = {}) {
  const form = page.locator('form:visible');
  await form.getByLabel('Class, then details').fill(phrase);
  await form.getByLabel('Name').fill(name);
  await form.getByLabel('Side').fill(side);
  await press(form, 'Add');
  await page.waitForFunction(() => document.querySelector('[name=phrase]').value === '');
}
