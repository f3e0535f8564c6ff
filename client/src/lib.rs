//! The files of the web client, embedded in a release build. A debug build reads them from disk.

#![warn(missing_docs)]

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Files;

/// One of the client's files.
#[non_exhaustive]
pub struct File {
    /// Its content.
    pub bytes: Cow<'static, [u8]>,
    /// The hash of its content.
    pub sha256: [u8; 32],
}

/// The file at a path within the client's folder, such as `index.html`.
pub fn file(path: &str) -> Option<File> {
    Files::get(path).map(|file| File { sha256: file.metadata.sha256_hash(), bytes: file.data })
}

/// The path of every file.
pub fn paths() -> impl Iterator<Item = Cow<'static, str>> {
    Files::iter()
}
