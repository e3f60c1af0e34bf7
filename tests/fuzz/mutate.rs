//! Good input, changed a token at a time, so that much of it gets past the syntax.

use affray_dice::Seeded;

const FIGURES: &str = "0 00 1 2 3 7 20 30 99 100 101 127 128 255 256 1000 1001 32768 65535 65536 1000000 \
    999999999 2147483647 2147483648 4294967296 9223372036854775807 18446744073709551616 -1 -100 -1000 -2147483648";
const SIGNS: &str = "+-−–/*x×%()[]{}=,;:.>\"'\\# \t\n½éİß９🎲\u{1b}\u{9b}\u{7}\u{202e}\u{301}";

struct Chance {
    seed: u64,
    drawn: u64,
}

impl Chance {
    fn below(&mut self, bound: usize) -> usize {
        self.drawn += 1;
        (Seeded::nth_seed(self.seed, self.drawn) % bound as u64) as usize
    }

    fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())].clone()
    }
}

/// Runs of digits, runs of letters, and single signs.
fn tokens(text: &str) -> Vec<String> {
    let chars: Vec<_> = text.chars().collect();
    let alike = |a: &char, b: &char| a.is_ascii_digit() && b.is_ascii_digit() || a.is_alphabetic() && b.is_alphabetic();
    chars.chunk_by(alike).map(String::from_iter).collect()
}

fn mutant(samples: &[&str], words: &[String], chance: &mut Chance) -> String {
    let (figures, signs): (Vec<_>, Vec<_>) = (FIGURES.split(' ').collect(), SIGNS.chars().collect());
    let mut text = tokens(chance.pick(samples));
    for _ in 0..=chance.below(3) {
        let numbers: Vec<_> = (0..text.len()).filter(|&at| text[at].parse::<u64>().is_ok()).collect();
        let at = chance.below(text.len());
        match chance.below(10) {
            0..5 if !numbers.is_empty() => text[chance.pick(&numbers)] = chance.pick(&figures).into(),
            5 => text[at].push(chance.pick(&signs)),
            6 => text[at].clear(),
            7 => text[at] = text[at..text.len().min(at + 1 + chance.below(8))].concat().repeat(1 + chance.below(30)),
            8 => text[at] = chance.pick(samples).lines().last().unwrap().into(),
            _ => text[at] = chance.pick(words),
        }
    }
    text.concat()
}

/// Tries mutants of the samples, and of their own and these further words.
/// `check` says whether it accepted one: a run that is all of one kind has tested too little.
pub fn fuzz(cases: u64, samples: &[&str], words: &str, check: fn(&str) -> bool) {
    for sample in samples {
        assert!(check(sample), "this sample is refused:\n{sample}");
    }
    let cases = cases * std::env::var("AFFRAY_FUZZ").map_or(1, |times| times.parse().unwrap());
    let mut vocabulary = tokens(&samples.concat());
    vocabulary.extend(words.split(' ').map(String::from));
    let accepted = (0..cases).filter(|&seed| {
        let text = mutant(samples, &vocabulary, &mut Chance { seed, drawn: 0 });
        std::panic::catch_unwind(|| check(&text)).unwrap_or_else(|_| panic!("case {seed}: {text:?}"))
    });
    let accepted = accepted.count() as u64;
    assert!((cases / 50..cases).contains(&accepted), "{accepted} of {cases} were accepted");
}
