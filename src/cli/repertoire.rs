//! A club's book is surveyed behind a progress bar.

use affray_arena::Book;
use affray_arena::master::Effort;
use affray_fight::odds::Progress;
use affray_table::survey::Survey;

use super::method::Bar;

/// Call this before a master of this book and effort first thinks. Without it he surveys in silence, every time.
pub fn prepare(book: Book, effort: Effort) {
    let Some(survey) = Survey::of(book, effort) else { return };
    let bar = Bar::of("of this book's stances solved, for the first time");
    survey.prepare_on_disk(&|_, total| {
        bar.expect(total);
        bar.advance(1);
    });
}
