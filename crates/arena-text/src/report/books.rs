//! The built-in books, as offered to a player.

use affray_arena::Book;

/// Each book's name, its switches, and the case for it in a line. A newcomer should take the first.
pub const OFFERED: [(&str, Book, &str); 3] = [
    ("novice", Book::NOVICE, "One action a unit and no order changes. Start here. House rules."),
    ("tournament", Book::TOURNAMENT, "Kicks, strikes and blocks combine, and no guard is perfect. House rules."),
    ("printed", Book::PRINTED, "Seaton's article, with our rulings and a time limit. A careful monk cannot be hit."),
];
