//! The zip archive that holds an xlsx or ods workbook. A small one can unpack to gigabytes, whatever sizes it claims.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use affray_gate::Problem;

use super::unreadable;
use crate::limits;

/// What each part unpacks to, by where its data starts.
pub(super) type Parts = BTreeMap<u64, u64>;

pub(super) fn measure(bytes: &[u8]) -> Result<Parts, Problem> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut parts, mut left) = (Parts::new(), limits::UNPACKED_BYTES);
    for place in 0..archive.len() {
        let part = archive.by_index(place).map_err(unreadable)?;
        let start = part.data_start();
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(unreadable)?;
        left = left.checked_sub(size).ok_or_else(too_large)?;
        parts.extend(start.map(|start| (start, size)));
    }
    Ok(parts)
}

/// The text of one part of an archive that has been measured.
pub(super) fn part(bytes: &[u8], name: &str) -> Option<String> {
    io::read_to_string(zip::ZipArchive::new(Cursor::new(bytes)).ok()?.by_name(name).ok()?).ok()
}

pub(super) fn too_large() -> Problem {
    Problem::new(format!("it unpacks to more than the limit of {} MB", limits::UNPACKED_BYTES >> 20))
}

/// An archive that counts a part each time that it is unpacked, since many sheets may name one part.
pub(super) struct Metered<'a> {
    pub bytes: Cursor<&'a [u8]>,
    pub parts: Parts,
    pub unpacked: &'a Cell<u64>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (from, count) = (self.bytes.position(), self.bytes.read(buffer)?);
        let begun: u64 = self.parts.range(from..from + count as u64).map(|(_, size)| size).sum();
        self.unpacked.set(self.unpacked.get() + begun);
        Ok(count)
    }
}

impl Seek for Metered<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}
