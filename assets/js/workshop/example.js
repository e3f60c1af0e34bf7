// A short day, for an empty workshop. It reads under either rule book.

export const EXAMPLE = {
  title: 'The old mine',
  field: 'corridor',
  turn_back: '2 fallen',
  combatant: [
    { name: 'Brand', phrase: 'fighter 3, hp 20, chain, shield, long sword' },
    { name: 'Hild', phrase: 'fighter 3, hp 18, plate, spear' },
    { name: 'Anselm', phrase: 'cleric 3, hp 15, plate, shield, mace' },
    { name: 'Wren', phrase: 'scout 3, hp 12, leather, long bow' },
    { name: 'Ysolde', phrase: 'mage 3, hp 9, ac 9, dagger' },
  ],
  stage: [
    { name: 'The guardroom', against: ['2d4 kobolds'], surprise: { party: '2 in 6' } },
    { name: 'The shaft', trap: { name: 'Pit', damage: '1d6', save: 'paralysis', catches: 1 } },
    { name: 'A patrol', chance: '2 in 6', way_round: '50%', against: ['8 goblins'] },
    { name: 'The deep hall', field: 'open', combatant: [{ phrase: '7 orcs' }, { phrase: 'ogre', arrives: 3 }] },
  ],
};
