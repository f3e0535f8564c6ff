//! The handlers of HTTP routes, and the extractors and middleware that they share.

pub mod admin;
pub mod admission;
pub mod api;
pub mod compression;
mod cookies;
pub mod embedding;
pub mod extract;
pub mod files;
pub mod headers;
pub mod health;
pub mod leagues;
pub mod pages;
mod previews;
pub mod rounds;
pub mod session;
