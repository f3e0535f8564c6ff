//! Compressing an answer in the best way that its reader takes.

use std::io::Write;

use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderValue, header};
use flate2::Compression;
use flate2::write::GzEncoder;

/// No file of the client is longer than this window of 128 KiB.
const BROTLI_WINDOW_BITS: u32 = 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    /// Browsers ask for it only over HTTPS or from localhost.
    Brotli,
    Gzip,
    Plain,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// For what is compressed anew for each request.
    Quick,
    Best,
}

impl Encoding {
    pub fn accepted_by(request: &HeaderMap) -> Self {
        let lines = request.get_all(header::ACCEPT_ENCODING).iter().filter_map(|line| line.to_str().ok());
        let wanted = lines.flat_map(|line| line.split(',')).filter_map(|item| {
            let (name, weight) = item.split_once(';').unwrap_or((item, ""));
            let declined = weight.trim().strip_prefix("q=").is_some_and(|weight| weight.parse() == Ok(0.0));
            (!declined).then(|| name.trim())
        });
        let wanted: Vec<_> = wanted.collect();
        let is_wanted = |encoding: &Self| encoding.name().is_some_and(|name| wanted.contains(&name));
        [Self::Brotli, Self::Gzip].into_iter().find(is_wanted).unwrap_or(Self::Plain)
    }

    fn name(self) -> Option<&'static str> {
        match self {
            Self::Brotli => Some("br"),
            Self::Gzip => Some("gzip"),
            Self::Plain => None,
        }
    }

    pub fn headers(self) -> HeaderMap {
        let encoding = self.name().map(|name| (header::CONTENT_ENCODING, name));
        let headers = encoding.into_iter().chain([(header::VARY, "accept-encoding")]);
        headers.map(|(name, value)| (name, HeaderValue::from_static(value))).collect()
    }

    pub fn encode(self, bytes: &[u8], effort: Effort) -> Bytes {
        let mut encoded = Vec::new();
        let written = match self {
            Self::Brotli => {
                // Unoptimised, its best takes seconds.
                let quality = if effort == Effort::Best && !cfg!(debug_assertions) { 11 } else { 4 };
                brotli::CompressorWriter::new(&mut encoded, 4096, quality, BROTLI_WINDOW_BITS).write_all(bytes)
            }
            Self::Gzip => GzEncoder::new(&mut encoded, Compression::best()).write_all(bytes),
            Self::Plain => encoded.write_all(bytes),
        };
        written.expect("memory takes any bytes");
        encoded.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brotli_is_preferred_unless_it_is_declined() {
        let chosen = |accepted| {
            Encoding::accepted_by(
                &[(header::ACCEPT_ENCODING, HeaderValue::from_static(accepted))].into_iter().collect(),
            )
        };

        assert_eq!(chosen("gzip, deflate, br, zstd"), Encoding::Brotli);
        assert_eq!(chosen("gzip;q=0.5, br; q=0"), Encoding::Gzip);
        assert_eq!(chosen("identity, abrupt"), Encoding::Plain);
    }
}
