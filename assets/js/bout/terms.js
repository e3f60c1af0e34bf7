// The two figures that a newcomer meets first.

export const TERMS = {
  DPT: 'the damage that a monk can still take. At 0 he dies',
  DPG: 'the damage of his normal blow',
};

export const TERMS_IN_WORDS = `DPT is ${TERMS.DPT}. DPG is ${TERMS.DPG}.`;
