//! The checksum that follows a backup's last page, where SQLite ignores it.

use std::ops::Range;

use super::{Error, Result};

const MARK: &[u8] = b"affray crc32";
/// Every size of page is a multiple of this.
const SMALLEST_PAGE: usize = 512;
/// The two places in its header where SQLite counts writes. A backup has 0 in both, so one that has since been used
/// as a store can be told from one that is damaged.
const WRITES: [Range<usize>; 2] = [24..28, 92..96];

pub fn append(bytes: &mut Vec<u8>) {
    for place in WRITES {
        bytes.get_mut(place).unwrap_or_default().fill(0);
    }
    let sum = crc32fast::hash(bytes);
    bytes.extend(MARK.iter().chain(&sum.to_be_bytes()));
}

/// Checks the sum and takes it off. Says whether there was one, as there is not on a copy of a store.
pub fn strip(bytes: &mut Vec<u8>) -> Result<bool> {
    let summed = bytes.split_last_chunk().and_then(|(rest, sum)| Some((rest.strip_suffix(MARK)?, sum)));
    match summed {
        Some((pages, &sum)) if crc32fast::hash(pages) == u32::from_be_bytes(sum) => {
            bytes.truncate(pages.len());
            Ok(true)
        }
        Some((pages, _)) if has_been_written(pages) => {
            bytes.truncate(pages.len());
            Ok(false)
        }
        Some(_) => Err(Error::Damaged("its checksum is wrong".into())),
        None if !bytes.starts_with(b"SQLite format 3\0") => {
            Err(Error::BadBackup("it is some other kind of file".into()))
        }
        None if bytes.len().is_multiple_of(SMALLEST_PAGE) => Ok(false),
        None => Err(Error::Damaged("its end is wrong".into())),
    }
}

fn has_been_written(pages: &[u8]) -> bool {
    let [count, again] = WRITES.map(|place| pages.get(place));
    count == again && count != Some(&[0; 4])
}
