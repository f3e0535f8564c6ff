//! The files of the web client, embedded in a release build. A debug build reads them from disk.

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Files;

#[non_exhaustive]
pub struct File {
    pub bytes: Cow<'static, [u8]>,
    pub sha256: [u8; 32],
}

/// `path` is relative to the client's folder, as in `index.html`.
pub fn file(path: &str) -> Option<File> {
    Files::get(path).map(|file| File { sha256: file.metadata.sha256_hash(), bytes: file.data })
}

/// The path of every file.
pub fn paths() -> impl Iterator<Item = Cow<'static, str>> {
    Files::iter()
}
