//! Reading text for the pages, which have no decoder or parser of their own.

use affray_arena_text::limits;
use affray_gate::Source;
use pulldown_cmark::{Event, Options, Parser, html};

use super::Result;

/// The text of a file that a user has chosen, in whatever encoding it was saved.
pub fn decoded(file: &[u8]) -> Result<String> {
    Ok(Source::read_within(limits::LADDER_BYTES, "the file", file, None)?.text.clone())
}

/// A chapter of the manual as HTML. Any HTML in its Markdown stays text.
pub fn chapter(markdown: &[u8]) -> Result<String> {
    let (markdown, mut page) = (decoded(markdown)?, String::new());
    let events = Parser::new_ext(&markdown, Options::ENABLE_TABLES).map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        event => event,
    });
    html::push_html(&mut page, events);
    // The pages' content security policy forbids inline styles.
    for (side, class) in [("left", ">"), ("center", ">"), ("right", r#" class="number">"#)] {
        page = page.replace(&format!(r#" style="text-align: {side}">"#), class);
    }
    // A screen reader would announce an empty heading.
    Ok(page.replace("<th></th>", "<td></td>"))
}
