//! Figures that a spreadsheet has turned into dates.

use affray_gate::words::quote;

use crate::text::pattern;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar mär mrz", "apr", "may mai", "jun", "jul", "aug", "sep", "oct okt", "nov", "dec dez"];

/// The two numbers that were typed. Which came first, and what stood between them, is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Typed {
    pub low: u32,
    pub high: u32,
    /// The first of a month in some year may also have been typed as month and year: 2-16.
    or_month_and_year: Option<(u32, u32)>,
}

impl Typed {
    fn of(a: u32, b: u32, year: u32) -> Self {
        let (low, high) = (a.min(b), a.max(b));
        Self { low, high, or_month_and_year: (low == 1 && year > 0).then_some((high, year % 100)) }
    }

    /// A range runs from low to high, so it is certain unless it could be two different ranges.
    pub fn range(self) -> Option<String> {
        // Any dice, with any bonus: 4-14 is 2d6+2.
        let is_dice = |&(least, most): &(u32, u32)| {
            (1..=least).any(|count| [4, 6, 8, 10, 12, 20].iter().any(|sides| least + count * (sides - 1) == most))
        };
        (self.low < self.high && self.or_month_and_year.filter(is_dice).is_none())
            .then(|| format!("{}-{}", self.low, self.high))
    }

    /// With the day known apart from the month: only the first of a month can have been typed as month and year.
    fn on(year: u32, month: u32, day: u32) -> Self {
        Self::of(month, day, if day == 1 { year } else { 0 })
    }
}

/// As [`read`] knows it.
#[cfg(feature = "xlsx")]
pub(crate) fn month_name(month: u32) -> Option<&'static str> {
    MONTHS.get(month.checked_sub(1)? as usize)?.get(..3)
}

/// `1-Jan`, `Jan-02`, `2026-01-02`, `02/01/2026`, or a bare day number such as 46024.
pub(crate) fn read(text: &str) -> Option<Typed> {
    if text.len() < 5 || text.len() > 30 {
        return None;
    }
    let month = |name: &str| {
        let is_it = |names: &str| names.split(' ').any(|it| name.to_lowercase().starts_with(it));
        (1..).zip(MONTHS).find(|month| is_it(month.1)).map(|month| month.0)
    };
    let number =
        |found: &regex_lite::Captures<'_>, place| found.get(place).and_then(|it| it.as_str().parse::<u32>().ok());
    if let Some(found) = pattern!(r"^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T][\d:.]+Z?)?$").captures(text) {
        Some(Typed::on(number(&found, 1)?, number(&found, 2)?, number(&found, 3)?))
    } else if let Some(found) =
        pattern!(r"^(\d\d?)(?:/(\d\d?)/(\d{4}|[2-9]\d)|[-.](\d\d?)[-.](\d{4}|\d\d))(?: [\d:]+(?: [ap]m)?)?$")
            .captures(text)
    {
        let either = |one, other| number(&found, one).or(number(&found, other));
        Some(Typed::of(number(&found, 1)?, either(2, 4)?, either(3, 5)?))
    } else if let Some(found) = pattern!(r"^(\d\d?)\.?[- /]([a-zä]{3,9})\.?(?:[- /](\d{2,4}))?$").captures(text) {
        Some(Typed::on(number(&found, 3).unwrap_or(0), month(&found[2])?, number(&found, 1)?))
    } else if let Some(found) = pattern!(r"^([a-zä]{3,9})\.?[- ](\d\d?)(?:,? (\d{4}))?$").captures(text) {
        Some(Typed::on(number(&found, 3).unwrap_or(0), month(&found[1])?, number(&found, 2)?))
    } else {
        text.parse().ok().filter(|serial| (36_526..60_000).contains(serial)).map(from_serial)
    }
}

/// Spreadsheets count days, and 36,526 is the first of 2000.
fn from_serial(serial: u32) -> Typed {
    let (mut days, mut year, mut month) = (serial - 36_526, 2000, 1);
    loop {
        let length = [31, 28 + u32::from(year % 4 == 0), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month as usize - 1];
        if days < length {
            return Typed::on(year, month, days + 1);
        }
        (days, year, month) = (days - length, year + month / 12, month % 12 + 1);
    }
}

pub(crate) fn lost(what: &str, text: &str, guesses: &str) -> String {
    format!(
        "a spreadsheet has turned its {what} into the date {}{guesses}: format the column as text, and type it again",
        quote(text)
    )
}

pub(crate) fn recovered(what: &str, text: &str, typed: &str) -> String {
    format!("its {what} had been turned into the date {}, which can only have been {typed}", quote(text))
}
