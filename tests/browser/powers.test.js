// Powers on the game master's screen, the players' phones and the builder.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, setTable } from './harness.js';
import { addPhrase, attend, blows, button, press, roll, row, sees, startFight } from './steps.js';

const BLAST = { name: 'blast', when: 'spell', on: 'enemies', uses: 2, chance: 0, save: 'spell', saved: 'half', damage: '2d6' };
const PELL = { phrase: 'mage 6, name Pell, hp 20, ac 9, d4', powers: [BLAST] };
const ORCS = '3 x monster 1, name Orc, side orcs, hp 30, ac 6, d6, wait';

test('on a phone, a spell is declared, aimed, rolled by hand and undone', async (t) => {
  const table = await setTable(t);
  const { gm, links } = await startFight(table, [PELL, ORCS], { by_hand: ['party'], device: PHONE });
  const player = await table.open(links.watcher, PHONE);
  await gm.getByLabel('Pell does').selectOption({ label: 'blast (2)' });
  await sees(row(gm, 'Pell'), 'Orc 1, Orc 2 and Orc 3: save 25%');
  await press(gm, 'Pell: targets');
  await gm.getByRole('checkbox', { name: 'Orc 3' }).uncheck();
  await press(gm, 'Reach these');
  await sees(row(gm, 'Pell'), 'Orc 1 and Orc 2: save 25%');
  await sees(row(player, 'Pell'), 'blast: Orc 1 and Orc 2');
  assert.doesNotMatch(await player.locator('body').innerText(), /25%/);
  assert.ok(await gm.evaluate(() => document.documentElement.scrollWidth <= 375));

  await press(gm, 'Roll the round');
  await roll(gm, '2d6', 12);
  await sees(row(gm, 'Pell'), 'blast 1/2');
  await sees(await blows(player, 1), /Orc 1 takes (12|6) from blast/);
  await gm.keyboard.type('zz', { delay: 100 });
  await sees(row(gm, 'Pell'), 'blast 2/2');

  await gm.getByLabel('Pell does').selectOption({ label: 'parry' });
  await sees(gm, 'to attack, with parry');
  await gm.getByLabel('Pell does').selectOption('as he sees fit');
  await sees(row(gm, 'Pell'), `${2 * 6 + 5 * 6}%`);
});

test('the game master calls for a save, makes up a power, and edits a combatant', async (t) => {
  const { gm } = await startFight(await setTable(t), [PELL, ORCS], { by_hand: ['party'], device: PHONE });
  await attend(gm, 'Pell');
  await press(gm, 'Save against poison, 50%');
  await gm.locator('#roll:focus').waitFor();
  await roll(gm, 'needs 50 or less', 51);
  await sees(gm.getByRole('log'), 'Failed.');

  await attend(gm, 'Orc 1');
  await press(gm, 'A power…');
  const power = gm.getByRole('dialog', { name: 'A power' });
  await power.getByLabel('Called').fill('tar');
  await power.getByLabel('Damage', { exact: true }).fill('lots');
  await press(power, 'Strike');
  await power.locator('[name=damage][aria-invalid]').waitFor();
  await power.getByLabel('Damage', { exact: true }).fill('4');
  await power.getByLabel('Condition').selectOption('webbed');
  await power.getByLabel('For rounds').fill('3');
  await press(power, 'Strike');
  await sees(row(gm, 'Orc 1'), 'webbed · 3 left');
  await sees(row(gm, 'Orc 1'), '26');

  await attend(gm, 'Orc 2');
  await press(gm, 'Edit…');
  const editor = gm.getByRole('dialog', { name: 'Edit Orc 2' });
  await editor.getByLabel('Name').fill('Grok');
  await editor.getByLabel('Armour').selectOption('plate');
  await press(editor, 'Save');
  await sees(row(gm, 'Grok'), 'AC 3');

  await attend(gm, 'Pell');
  await gm.getByLabel('Uses left').fill('0');
  await press(gm, 'Set uses');
  await sees(row(gm, 'Pell'), 'blast 0/2');
  assert.equal(await gm.getByRole('dialog').count(), 0);
});

test("a new fight has powers on, a caster's own list, and the house rules", async (t) => {
  const table = await setTable(t);
  const gm = await table.open('/new/fight');
  await addPhrase(gm, '2 ghouls');
  await addPhrase(gm, 'mage 5, name Pell, hp 15, ac 9, dagger');
  await press(gm, 'Edit Pell');
  const editor = gm.getByRole('dialog');
  await button(editor, 'Start from the usual list').waitFor();
  await editor.getByLabel('Powers:').fill('web x2');
  await editor.getByLabel('Add a power').selectOption('sleep');
  await press(editor, 'Save');
  await sees(gm, 'powers: web x2, sleep');

  await gm.getByText('House rules', { exact: true }).click();
  await gm.getByLabel('Ambush').selectOption('party');
  await gm.getByLabel('monsters: morale').fill('60');
  await gm.getByLabel('double damage').fill('5');
  await gm.getByLabel('is dying').fill('10');
  await press(gm, 'Start the fight');

  assert.equal(await row(gm, 'Pell').locator('.repertoire').innerText(), 'web 2/2\nsleep 1/1');
  await row(gm, 'Ghoul 1').locator('.repertoire').waitFor();
  const { games } = await table.api('GET', '/api/games');
  const file = await table.api('GET', `/api${games[0].links.gm}/export`);
  for (const rule of [/ambush = "party"/, /monsters = "?60/, /critical = 5/, /dying = 10/]) assert.match(file, rule);
});

test('a cause that names fire stops regeneration, and a spell that can reach nobody says so', async (t) => {
  const mage = { ...PELL, powers: ['sleep'], tactic: 'wait' };
  const encounter = { monster_powers: true };
  const { gm } = await startFight(await setTable(t), [mage, 'troll, hp 30, wait'], { encounter, device: PHONE });
  await gm.getByLabel('Pell does').selectOption('use:sleep');
  await sees(row(gm, 'Pell'), 'sleep reaches nobody');
  for (const [points, cause] of [['9', 'Fireball'], ['2', 'rock']]) {
    await attend(gm, 'Troll');
    await gm.getByLabel('Kind of harm').getByRole('option', { name: 'fire' }).waitFor({ state: 'attached' });
    await gm.getByRole('textbox', { name: 'Hit points' }).fill(points);
    await gm.getByLabel('Cause').fill(cause);
    await press(gm, 'Damage');
    await gm.getByRole('dialog').waitFor({ state: 'detached' });
  }
  await press(gm, 'Roll the round');
  await sees(gm, 'Round 2');
  assert.equal(await row(gm, 'Troll').locator('.vitality strong').innerText(), String(30 - 9));
});

test("a ruling may help or be the game master's own, is refused in its form's words, and works after the win", async (t) => {
  const odo = 'cleric 3, name Odo, hp 16, ac 3, d6, cure light wounds';
  const { gm } = await startFight(await setTable(t), [odo, { ...PELL, hp: 19, max_hp: 20 }, ORCS], { device: PHONE });
  const refusal = async (words) => {
    await sees(gm.getByRole('alert'), words);
    assert.doesNotMatch(await gm.getByRole('alert').innerText(), /[`_]|entry|\b(saved|heal|level):/);
  };
  await attend(gm, 'Pell');
  await gm.getByLabel('Modifier').fill('luck');
  await press(gm, 'Lay modifier');
  await refusal('Fill in one of its figures');
  await gm.getByRole('textbox', { name: 'Hit points' }).fill('lots');
  await press(gm, 'Heal');
  await refusal('Healing: ');
  await press(gm, 'A power…');
  const power = gm.getByRole('dialog', { name: 'A power' });
  await power.getByLabel('Or a known power').selectOption('fireball');
  await press(power, 'Use it');
  await refusal('At level');
  await power.getByLabel('Called').fill('luck');
  await power.getByRole('textbox', { name: 'Bonus to save %' }).fill('5');
  await power.getByRole('textbox', { name: 'To hit %' }).fill('10');
  await press(power, 'Strike');
  await refusal('“Bonus to save %” needs');
  await power.getByRole('textbox', { name: 'Bonus to save %' }).fill('');
  await press(power, 'Strike');
  await sees(row(gm, 'Pell'), 'luck (+10 to hit)');

  await attend(gm, 'Orc 1');
  await gm.getByLabel('Or your own').fill('blinded');
  await press(gm, 'Lay condition');
  await sees(row(gm, 'Orc 1'), 'blinded');

  await press(gm, 'All of orcs');
  await press(gm, 'Leave the fight');
  await gm.getByRole('heading', { name: 'Winner: party' }).waitFor();
  assert.ok(await button(gm, 'Roll the round').isHidden());
  await gm.getByLabel('Odo does').selectOption('use:cure light wounds');
  await press(gm, 'Roll the round');
  await sees(gm.getByRole('log'), 'Healed: Pell.');
  assert.equal(await row(gm, 'Pell').locator('.vitality strong').innerText(), '20');
  await attend(gm, 'Orc 2');
  await press(gm, 'Come back');
  await gm.getByRole('heading', { name: 'Round 2' }).waitFor();

  await press(gm, 'Reinforce');
  const form = gm.locator('dialog form:visible');
  await form.getByLabel('Class, then details').fill('wolf');
  await form.getByLabel('Side').fill('orks');
  await press(form, 'Add');
  await refusal('Did you mean “orcs”?');
  await gm.getByLabel('They are a new side').check();
  await press(form, 'Add');
  await gm.getByRole('region', { name: 'orks' }).waitFor();
});

test('a fighter is offered the manoeuvres of his level, and a mage is not', async (t) => {
  const { gm } = await startFight(await setTable(t), ['fighter 4, name Brand, hp 30, ac 4, d8', PELL, ORCS]);
  const offered = (name) => gm.getByLabel(`${name} does`).locator('optgroup[label=Manoeuvres] option').allTextContents();
  const anyones = ['parry', 'all-out attack', 'subdue'];
  await sees(row(gm, 'Brand'), '46%');
  assert.deepEqual(await offered('Pell'), anyones);
  assert.deepEqual(await offered('Brand'), [...anyones, 'defensive blow', 'dodge', 'aimed strike', 'offensive blow']);
  await gm.getByLabel('Brand does').selectOption({ label: 'aimed strike' });
  await sees(row(gm, 'Brand'), '56%');
  await attend(gm, 'Brand');
  await gm.getByRole('dialog').getByLabel('Order').selectOption('offensive blow');
  await press(gm, 'Declare');
  await sees(row(gm, 'Brand'), '36%');
});
