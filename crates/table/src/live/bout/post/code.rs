//! A letter as the text after a link's `#`: `affray1-LENGTH-BASE64x`. It is JSON, deflated, with a CRC-32.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use percent_encoding::percent_decode_str;

use super::{BadLink, Letter};

const MARK: &str = "affray";
const VERSION: u32 = 1;
/// This leaves 200 of a link's 2,000 characters for its address.
const CODE_CHARS: usize = 1800;
const MOST_CODES: usize = 200;
const JSON_BYTES: u64 = 64 << 10;

impl Letter {
    pub fn code(&self) -> Result<String, BadLink> {
        let (json, mut bytes) = (self.json(), Vec::new());
        DeflateEncoder::new(json.as_slice(), Compression::best()).read_to_end(&mut bytes).or(Err(BadLink::TooLong))?;
        bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
        let text = URL_SAFE_NO_PAD.encode(bytes);
        // Messengers take a last `-` or `_` for punctuation, so a letter follows.
        let code = format!("{MARK}{VERSION}-{}-{text}x", text.len());
        if code.len() < CODE_CHARS && json.len() as u64 <= JSON_BYTES { Ok(code) } else { Err(BadLink::TooLong) }
    }

    /// Finds the code in whatever was pasted, through line breaks, quoting and the words around it. A reply may quote
    /// earlier links, so of several it is the latest move.
    pub fn read(pasted: &str) -> Result<Self, BadLink> {
        let kept = percent_decode_str(pasted).filter(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte));
        let kept: String = kept.map(char::from).collect();
        let codes = kept.match_indices(MARK).filter_map(|(at, _)| header(&kept[at + MARK.len()..]));
        let letters = codes.take(MOST_CODES).map(|(version, length, rest)| match length {
            _ if version != VERSION => Err(BadLink::Version),
            CODE_CHARS.. => Err(BadLink::Garbled),
            _ => unpack(rest.get(..length).ok_or(BadLink::Cut)?).ok_or(BadLink::Garbled),
        });
        letters.max_by_key(|letter| letter.as_ref().ok().map(Self::number)).ok_or(BadLink::Missing)?
    }

    pub(super) fn json(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }
}

fn header(text: &str) -> Option<(u32, usize, &str)> {
    let (version, text) = number(text)?;
    let (length, text) = number(text)?;
    Some((version, length as usize, text))
}

fn number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.find(|it: char| !it.is_ascii_digit())?);
    Some((digits.parse().ok()?, rest.strip_prefix('-')?))
}

fn unpack(text: &str) -> Option<Letter> {
    let (bytes, mut json) = (URL_SAFE_NO_PAD.decode(text).ok()?, Vec::new());
    let (packed, _) =
        bytes.split_last_chunk().filter(|(packed, sum)| crc32fast::hash(packed).to_be_bytes() == **sum)?;
    DeflateDecoder::new(packed).take(JSON_BYTES).read_to_end(&mut json).ok()?;
    serde_json::from_slice(&json).ok()
}
