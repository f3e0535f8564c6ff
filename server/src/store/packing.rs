//! Texts as format 2 stores them: deflated, with a dictionary of the words that records have in common.
//!
//! Only the two stores see this form. A packed text begins with a byte that no UTF-8 has, so both forms can be mixed.

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};

use super::{StoreError, StoreResult};

const MARK: u8 = 0xff;
/// It is part of the format: what was packed with it cannot be read with any other.
const DICTIONARY: &[u8] = include_bytes!("dictionary.txt");
const FEWEST_BYTES: usize = 100;
/// A longer text would hold up its write for too long.
const MOST_BYTES: usize = 512 * 1024;
/// More than this takes a millisecond, and so is packed off the async threads.
const MOST_BYTES_INLINE: usize = 16 * 1024;

/// A text in either form.
#[derive(Clone)]
pub struct Packed(pub Vec<u8>);

/// Packs as far as the format in force allows.
pub struct Packer {
    format: u32,
    deflate: Option<Compress>,
}

impl Packer {
    pub fn new(format: u32) -> Self {
        Self { format, deflate: None }
    }

    pub fn pack(&mut self, text: &str) -> Packed {
        let is_worth_it = self.format >= 2 && (FEWEST_BYTES..=MOST_BYTES).contains(&text.len());
        Packed(is_worth_it.then(|| self.deflate(text)).flatten().unwrap_or_else(|| text.into()))
    }

    /// `None` if it gets no shorter.
    fn deflate(&mut self, text: &str) -> Option<Vec<u8>> {
        let deflate = self.deflate.get_or_insert_with(|| Compress::new(Compression::default(), false));
        deflate.reset();
        deflate.set_dictionary(DICTIONARY).ok()?;
        let mut packed = Vec::with_capacity(text.len());
        packed.push(MARK);
        let status = deflate.compress_vec(text.as_bytes(), &mut packed, FlushCompress::Finish).ok()?;
        (status == Status::StreamEnd).then_some(packed)
    }
}

pub async fn pack_all<'a>(format: u32, texts: impl Iterator<Item = &'a str> + Clone) -> StoreResult<Vec<Packed>> {
    let mut packer = Packer::new(format);
    if texts.clone().map(str::len).sum::<usize>() <= MOST_BYTES_INLINE {
        return Ok(texts.map(|text| packer.pack(text)).collect());
    }
    let texts: Vec<_> = texts.map(str::to_owned).collect();
    Ok(tokio::task::spawn_blocking(move || texts.iter().map(|text| packer.pack(text)).collect()).await?)
}

pub fn text_of((_key, text): &(String, String)) -> &str {
    text
}

pub async fn pack(format: u32, text: &str) -> StoreResult<Packed> {
    Ok(pack_all(format, std::iter::once(text)).await?.remove(0))
}

impl Packed {
    pub fn unpack(self) -> StoreResult<String> {
        let bytes = match self.0.split_first() {
            Some((&MARK, deflated)) => inflate(deflated),
            _ => Some(self.0),
        };
        let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
        text.ok_or_else(|| StoreError::Corrupt("a stored text is damaged".to_owned()))
    }
}

fn inflate(deflated: &[u8]) -> Option<Vec<u8>> {
    let (mut inflate, mut text) = (Decompress::new(false), Vec::with_capacity(8 * deflated.len()));
    inflate.set_dictionary(DICTIONARY).ok()?;
    loop {
        let rest = &deflated[inflate.total_in() as usize..];
        match inflate.decompress_vec(rest, &mut text, FlushDecompress::None).ok()? {
            Status::StreamEnd => return Some(text),
            _ if text.len() == text.capacity() && text.len() <= MOST_BYTES => text.reserve(text.len().max(1)),
            _ => return None,
        }
    }
}

impl ToSql for Packed {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        let is_packed = self.0.first() == Some(&MARK);
        if is_packed { ValueRef::Blob(&self.0) } else { ValueRef::Text(&self.0) }.to_sql(slot)
    }
}

impl FromSql for Packed {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_bytes().map(|bytes| Self(bytes.to_vec())).map_err(|_| FromSqlError::InvalidType)
    }
}

impl redis::ToRedisArgs for Packed {
    fn write_redis_args<W: ?Sized + redis::RedisWrite>(&self, out: &mut W) {
        out.write_arg(&self.0);
    }
}

impl redis::FromRedisValue for Packed {
    fn from_redis_value(value: redis::Value) -> Result<Self, redis::ParsingError> {
        match value {
            redis::Value::BulkString(bytes) => Ok(Self(bytes)),
            other => String::from_redis_value(other).map(|text| Self(text.into())),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn any_text_comes_back_whole_and_is_stored_no_longer(part in ".{0,200}", repeats in 1..300_usize) {
            let text = part.repeat(repeats);
            let mut packer = Packer::new(2);

            for packed in [packer.pack(&text), packer.pack(&text)] {
                prop_assert!(packed.0.len() <= text.len() + 1);
                prop_assert_eq!(&packed.unpack().unwrap(), &text);
            }
            prop_assert_eq!(Packer::new(1).pack(&text).0, text.as_bytes());
        }
    }

    #[test]
    fn a_text_that_was_cut_short_is_called_damaged() {
        let Packed(bytes) = Packer::new(2).pack(&"a long story ".repeat(100));

        for length in 1..bytes.len() {
            assert!(matches!(Packed(bytes[..length].to_vec()).unpack(), Err(StoreError::Corrupt(_))), "{length}");
        }
    }

    #[test]
    fn the_dictionary_never_changes() {
        assert_eq!((DICTIONARY.len(), crc16::State::<crc16::XMODEM>::calculate(DICTIONARY)), (3165, 52056));
    }
}
