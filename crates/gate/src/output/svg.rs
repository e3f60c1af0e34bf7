//! Just enough SVG for the plots.

use unicode_width::UnicodeWidthChar;

use super::printable;
use super::table::fold;

pub const INK: &str = "#26221c";
pub const FAINT: &str = "#6b6558";
pub const RULE: &str = "#e2ddd0";
pub const PAPER: &str = "#fffdf7";
/// Okabe and Ito's colours, which the colour-blind can tell apart.
pub const SERIES: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

#[derive(Clone, Copy, Debug)]
pub struct Type {
    pub size: f64,
    pub colour: &'static str,
    /// `start`, `middle` or `end`.
    pub anchor: &'static str,
    pub bold: bool,
}

impl Type {
    pub const BODY: Self = Self { size: 13.0, colour: INK, anchor: "start", bold: false };
    pub const NOTE: Self = Self { size: 12.0, colour: FAINT, ..Self::BODY };
    pub const HEADING: Self = Self { size: 14.0, bold: true, ..Self::BODY };
    pub const TITLE: Self = Self { size: 20.0, ..Self::HEADING };

    pub fn at(self, anchor: &'static str) -> Self {
        Self { anchor, ..self }
    }

    /// A cautious guess, since the reader's font is not known.
    fn letters_in(self, room: f64) -> f64 {
        room / (self.size * if self.bold { 0.64 } else { 0.55 })
    }

    /// Breaks text between words, into lines that fit.
    pub fn wrap(self, text: &str, room: f64) -> Vec<String> {
        let words: Vec<_> = text.split_whitespace().collect();
        if words.is_empty() { Vec::new() } else { fold(&words.join(" "), self.letters_in(room) as usize) }
    }
}

#[derive(Debug, Default)]
pub struct Svg(Vec<String>);

impl Svg {
    pub fn rect(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), colour: &str) {
        self.0
            .push(format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{colour}"/>"#));
    }

    pub fn line(&mut self, points: &[(f64, f64)], colour: &str, width: f64) {
        let points = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ");
        self.0.push(format!(r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#));
    }

    pub fn dot(&mut self, (x, y): (f64, f64), colour: &str) {
        self.0.push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3.5" fill="{colour}"/>"#));
    }

    /// Text that would run past `room` is cut short.
    pub fn text(&mut self, (x, y): (f64, f64), room: f64, style: Type, text: &str) {
        let Type { size, colour, anchor, bold } = style;
        let mut left = style.letters_in(room);
        let fits = text.chars().take_while(|c| {
            left -= c.width().unwrap_or(1) as f64;
            left >= 0.0
        });
        let mut shown: String = fits.collect();
        if shown.len() < text.len() {
            shown.pop();
            shown.push('…');
        }
        let weight = if bold { r#" font-weight="bold""# } else { "" };
        let look = format!(r#"font-size="{size}" fill="{colour}" text-anchor="{anchor}"{weight}"#);
        self.0.push(format!(r#"<text x="{x:.1}" y="{y:.1}" {look}>{}</text>"#, escape(&shown)));
    }

    pub fn dashes(&mut self, (left, right): (f64, f64), y: f64) {
        self.0.push(format!(r#"<path d="M{left:.1} {y:.1}H{right:.1}" stroke="{INK}" stroke-dasharray="5 4"/>"#));
    }

    pub fn finish(self, title: &str, width: f64, height: f64) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             role=\"img\" font-family=\"Helvetica, Arial, sans-serif\">\n<title>{}</title>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"{PAPER}\"/>\n{}\n</svg>\n",
            escape(title),
            self.0.join("\n")
        )
    }
}

fn escape(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
