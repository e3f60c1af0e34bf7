//! OpenDocument spreadsheets, read as a stream. calamine would drop merged cells and percentages, and spell out the
//! million empty rows with which a sheet often ends.

use std::collections::HashSet;

use affray_gate::Problem;
use calamine::Dimensions;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::grid::{Budget, COLUMNS, Format, Grid, UNCALCULATED};
use super::{Sheets, unreadable};
use crate::dates;

type Xml<'a> = Reader<&'a [u8]>;

pub(super) fn read(content: &str, sheets: &mut Sheets) -> Result<(), Problem> {
    let mut xml = Reader::from_str(content);
    xml.config_mut().expand_empty_elements = true;
    let (mut style, mut hiding) = (None, HashSet::new());
    while let Some(tag) = next_tag(&mut xml, "office:document-content")? {
        match tag.name().as_ref() {
            "style:style" => style = attribute(&tag, "style:name"),
            "style:table-properties" if attribute(&tag, "table:display").as_deref() == Some("false") => {
                hiding.extend(style.take());
            }
            "table:table" => {
                let is_hidden = attribute(&tag, "table:style-name").is_some_and(|style| hiding.contains(&style));
                if sheets.admit(&attribute(&tag, "table:name").unwrap_or_default(), !is_hidden)? {
                    let grid = table(&mut xml, &mut sheets.budget)?;
                    sheets.add(grid);
                } else {
                    xml.read_to_end(tag.name()).map_err(unreadable)?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// The next element to open, at any depth, before `parent` closes.
fn next_tag<'a>(xml: &mut Xml<'a>, parent: &str) -> Result<Option<BytesStart<'a>>, Problem> {
    loop {
        match xml.read_event().map_err(unreadable)? {
            Event::Start(tag) => return Ok(Some(tag)),
            Event::End(tag) if tag.name().as_ref() == parent => return Ok(None),
            Event::Eof => return Err(unreadable("it is cut short")),
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let raw = tag.try_get_attribute(name).ok()??.value;
    Some(quick_xml::escape::unescape(&raw).ok()?.into_owned())
}

fn count(tag: &BytesStart<'_>, name: &str) -> u32 {
    attribute(tag, name).and_then(|it| it.parse().ok()).unwrap_or(1).max(1)
}

fn table(xml: &mut Xml<'_>, budget: &mut Budget) -> Result<Grid, Problem> {
    let (mut grid, mut merged) = (Grid::default(), Vec::new());
    let (mut rows, mut column) = (0..0u32, 0u32);
    while let Some(tag) = next_tag(xml, "table:table")? {
        match tag.name().as_ref() {
            "table:table-row" => {
                (rows, column) = (rows.end..rows.end.saturating_add(count(&tag, "table:number-rows-repeated")), 0);
            }
            name @ ("table:table-cell" | "table:covered-table-cell") => {
                let shown = shown_text(xml, name)?;
                // A covered cell may keep what it held before the merge.
                let text = if name == "table:table-cell" { typed(&tag, shown) } else { String::new() };
                let end = column.saturating_add(count(&tag, "table:number-columns-repeated"));
                for column in (column..end.min(COLUMNS)).take_while(|_| !text.is_empty()) {
                    rows.clone().try_for_each(|row| grid.put((row, column), &text, budget))?;
                }
                let last_row = rows.start.saturating_add(count(&tag, "table:number-rows-spanned") - 1);
                if last_row > rows.start {
                    merged.push(Dimensions { start: (rows.start, column), end: (last_row, column) });
                }
                column = end;
            }
            _ => {}
        }
    }
    merged.into_iter().try_for_each(|area| grid.merge(area, budget))?;
    Ok(grid)
}

/// A cell's paragraphs, if it has any, without any comment or picture on it.
fn shown_text(xml: &mut Xml<'_>, cell: &str) -> Result<Option<String>, Problem> {
    let mut text = String::new();
    loop {
        match xml.read_event().map_err(unreadable)? {
            Event::Text(words) => text += &words.xml10_content(),
            Event::GeneralRef(sign) => {
                text += &quick_xml::escape::unescape(&format!("&{};", sign.xml10_content())).map_err(unreadable)?;
            }
            Event::Start(tag) => match tag.name().as_ref() {
                name if name == "office:annotation" || name.starts_with("draw:") => {
                    _ = xml.read_to_end(tag.name()).map_err(unreadable)?
                }
                "text:p" | "text:line-break" => text.push('\n'),
                "text:s" | "text:tab" => text.push(' '),
                _ => {}
            },
            Event::End(tag) if tag.name().as_ref() == cell => {
                return Ok(text.contains('\n').then(|| text.trim().to_owned()));
            }
            Event::Eof => return Err(unreadable("it is cut short")),
            _ => {}
        }
    }
}

/// A number comes from its value, since it may be shown rounded. A date that is shown with its month's name says more
/// of what was typed than its value does.
fn typed(cell: &BytesStart<'_>, shown: Option<String>) -> String {
    let (is_blank, shown) = (shown.is_none(), shown.unwrap_or_default());
    let number = |format: Format| attribute(cell, "office:value")?.parse().ok().map(|it| format.number(it));
    let value = match attribute(cell, "office:value-type").as_deref() {
        Some("float") => number(Format::Plain),
        Some("percentage") => number(Format::Percent),
        Some("date") if dates::read(&shown).is_none() || !shown.contains(char::is_alphabetic) => {
            attribute(cell, "office:date-value")
        }
        // An error is shown, but has an empty value.
        Some("string") => attribute(cell, "office:string-value").filter(|it| !it.is_empty()),
        Some("boolean") => attribute(cell, "office:boolean-value"),
        None if is_blank => attribute(cell, "table:formula").map(|_| UNCALCULATED.to_owned()),
        _ => None,
    };
    value.unwrap_or(shown)
}
