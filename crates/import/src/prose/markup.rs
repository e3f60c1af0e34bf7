//! Markdown and HTML, as the lines that a reader would see.

use html5gum::{DefaultEmitter, Token, Tokenizer};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::page::Line;
use crate::text::{pattern, spelt_number};

/// Whether it has tables that no reader of sheets should be given.
pub fn has_tables(text: &str) -> bool {
    let is_ruled = |line: &str| line.contains('|') && line.contains("--") || line.contains("|-|");
    is_html(text) || text.lines().any(|line| is_ruled(line) && line.chars().all(|c| "|-: ".contains(c)))
}

fn is_html(text: &str) -> bool {
    pattern!(r"^\s*<(?:!|\?xml|html|head|body|div|table|p\b|h\d|section|article|ul|meta)").is_match(text)
}

fn is_markdown(text: &str) -> bool {
    // A star and a space may only begin a footnote.
    let opens_bold = |line: &str| {
        let line = line.trim_start_matches([' ', '>', '-']);
        line.starts_with(['*', '_']) && !line.starts_with("* ") || line.contains(" **")
    };
    let is_marked = |line: &str| line.starts_with("# ") || line.starts_with("##") || opens_bold(line);
    has_tables(text) || text.lines().any(is_marked) || ["](", "</", "<br"].iter().any(|mark| text.contains(mark))
}

pub fn lines(text: &str) -> Vec<Line> {
    let mut writer = Writer { ends: text.match_indices('\n').map(|it| it.0).collect(), ..Writer::default() };
    if is_html(text) {
        writer.html(text, 0);
    } else if is_markdown(text) {
        writer.markdown(text);
    } else {
        let lines = text.lines().zip(1..).map(|(text, number)| Line { number, text: text.to_owned(), depth: 0 });
        writer.lines = unhyphenated(lines);
    }
    writer.end_line();
    for line in &mut writer.lines {
        let text = line.text.trim_start_matches(['>', '•', '·', '▶', '%', ' ']).trim_end_matches(' ');
        let is_blank = text.chars().all(char::is_whitespace);
        line.text = if is_blank { String::new() } else { without_typesetting(text) };
        mark_names(line);
    }
    writer.lines
}

/// Mends each word that a printer broke at the end of a line.
fn unhyphenated(lines: impl Iterator<Item = Line>) -> Vec<Line> {
    let mut mended: Vec<Line> = Vec::new();
    for line in lines {
        let is_broken = |last: &&mut Line| {
            let stem = last.text.trim_end().strip_suffix('-');
            stem.is_some_and(|it| it.ends_with(char::is_alphabetic)) && line.text.starts_with(char::is_lowercase)
        };
        let Some(last) = mended.last_mut().filter(is_broken) else {
            mended.push(line);
            continue;
        };
        let end = last.text.trim_end().len() - 1;
        let word = last.text[..end].rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or("");
        let keeps_hyphen = spelt_number(word).is_some() || pattern!("^(?:non|half|magic|sab(?:re|er))$").is_match(word);
        last.text.truncate(end + usize::from(keeps_hyphen));
        last.text += &line.text;
    }
    mended
}

fn without_typesetting(text: &str) -> String {
    const LIGATURES: [(char, &str); 5] = [('ﬀ', "ff"), ('ﬁ', "fi"), ('ﬂ', "fl"), ('ﬃ', "ffi"), ('ﬄ', "ffl")];
    let text = text.replace(['_', '`', '\u{ad}'], "");
    if text.is_ascii() { text } else { LIGATURES.iter().fold(text, |text, (one, letters)| text.replace(*one, letters)) }
}

/// Leaves as headings only what may be names: `Name: Ogre` becomes one, and `Statistics` goes.
fn mark_names(line: &mut Line) {
    let section = pattern!(r"^(?:stats|statistics|stat ?block|description|combat|(?:special )?abilities|traits)$");
    if line.is_heading() && section.is_match(&line.text) {
        *line = Line::default();
    } else if let Some(found) = pattern!(r"^(?:name|monster|creature): +([^;:\t]+)$").captures(&line.text) {
        (line.text, line.depth) = (found[1].to_owned(), 6);
    } else if let Some(found) = pattern!(r"^\|([^|]+:) *\|([^|]+)\|$").captures(&line.text) {
        // A row of a word processor's table, saved as text.
        line.text = format!("{} {}", &found[1], found[2].trim());
    }
}

#[derive(Default)]
struct Writer {
    /// Where each line of the source ends.
    ends: Vec<usize>,
    lines: Vec<Line>,
    line: Line,
    /// In a table's row, where nothing breaks the line; and how many of its cells have begun.
    cells: Option<usize>,
    /// In a script, a style or a title.
    is_unseen: bool,
}

impl Writer {
    fn write(&mut self, text: &str, offset: usize) {
        if self.line.number == 0 && !text.trim().is_empty() {
            self.line.number = self.ends.partition_point(|&end| end < offset) + 1;
        }
        self.line.text += text;
    }

    fn end_line(&mut self) {
        if self.cells.is_some() {
            self.line.text.push(' ');
        } else if self.line.number == 0 {
            self.line = Line::default();
        } else {
            self.lines.push(std::mem::take(&mut self.line));
        }
    }

    fn end_paragraph(&mut self) {
        self.end_line();
        let is_needed = self.cells.is_none() && self.lines.last().is_some_and(|last| !last.text.is_empty());
        self.lines.extend(is_needed.then(Line::default));
    }

    fn start_heading(&mut self, depth: u8) {
        self.end_paragraph();
        self.line.depth = if self.cells.is_none() { depth } else { 0 };
    }

    fn start_row(&mut self) {
        self.end_row();
        self.cells = Some(0);
    }

    fn start_cell(&mut self) {
        let begun = self.cells.get_or_insert(0);
        self.line.text.extend((*begun > 0).then_some('\t'));
        *begun += 1;
    }

    fn end_row(&mut self) {
        self.cells = None;
        self.end_line();
    }

    fn markdown(&mut self, text: &str) {
        for (event, span) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Text(words) | Event::Code(words) => {
                    // A block of code keeps its own line ends.
                    let mut offset = span.start;
                    for line in words.split_inclusive('\n') {
                        self.write(line.trim_end_matches('\n'), offset);
                        offset += line.len();
                        match line {
                            "\n" => self.end_paragraph(),
                            _ if line.ends_with('\n') => self.end_line(),
                            _ => {}
                        }
                    }
                }
                // `AC 3[16](9 as a man)` is no link.
                Event::Start(Tag::Link { .. }) if pattern!(r"^\[\d+\]").is_match(&text[span.clone()]) => {
                    self.write("[", span.start)
                }
                Event::End(TagEnd::Link)
                    if let Some(found) = pattern!(r"^\[\d+(\].*)").captures(&text[span.clone()]) =>
                {
                    self.write(&found[1], span.start)
                }
                Event::InlineHtml(html) => self.html(&html, span.start),
                Event::Start(Tag::HtmlBlock) => self.html(&text[span.clone()], span.start),
                Event::Start(Tag::Heading { level, .. }) => self.start_heading(level as u8),
                Event::Start(Tag::TableHead | Tag::TableRow) => self.start_row(),
                Event::Start(Tag::TableCell) => self.start_cell(),
                Event::End(TagEnd::TableHead | TagEnd::TableRow) => self.end_row(),
                // `**Att**1` is two words.
                Event::End(TagEnd::Strong | TagEnd::Emphasis)
                    if text[span.end..].starts_with(char::is_alphanumeric) =>
                {
                    self.line.text.push(' ');
                }
                Event::SoftBreak | Event::HardBreak | Event::Start(Tag::Item) | Event::End(TagEnd::Item) => {
                    self.end_line()
                }
                Event::Rule
                | Event::End(
                    TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Table | TagEnd::CodeBlock | TagEnd::HtmlBlock,
                ) => {
                    self.end_paragraph();
                }
                _ => {}
            }
        }
    }

    fn html(&mut self, html: &str, offset: usize) {
        let mut emitter = DefaultEmitter::<usize>::new_with_span();
        emitter.naively_switch_states(true);
        for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
            match token {
                Token::StartTag(tag) => self.tag(&tag.name, true),
                Token::EndTag(tag) => self.tag(&tag.name, false),
                Token::String(text) if !self.is_unseen => {
                    let words = String::from_utf8_lossy(&text.value);
                    let blank = words.len() - words.trim_start().len();
                    self.write(&words.replace(char::is_whitespace, " "), offset + text.span.start + blank);
                }
                _ => {}
            }
        }
    }

    fn tag(&mut self, name: &[u8], starts: bool) {
        match (name, starts) {
            (b"script" | b"style" | b"title", _) => self.is_unseen = starts,
            ([b'h', digit @ b'1'..=b'6'], true) => self.start_heading(digit - b'0'),
            (b"caption", true) => self.start_heading(6),
            (b"tr", true) => self.start_row(),
            (b"td" | b"th", true) => self.start_cell(),
            (b"tr", false) => self.end_row(),
            (b"table", _) => {
                self.end_row();
                self.end_paragraph();
            }
            (b"br" | b"li" | b"div", _) | (b"dt", true) => self.end_line(),
            ([b'h', b'1'..=b'6'] | b"p" | b"hr" | b"caption" | b"section" | b"article", _) => self.end_paragraph(),
            (b"dt", false) if !self.line.text.trim_end().ends_with(':') => self.line.text += ": ",
            (b"b" | b"strong" | b"span" | b"dt", false) => self.line.text.push(' '),
            _ => {}
        }
    }
}
