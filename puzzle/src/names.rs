//! The names of an enum's values, as flags and JSON spell them.

/// A word that names no variant, difficulty, technique, rule or format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not one of {}", known.join(", "))]
pub struct UnknownName {
    found: String,
    known: &'static [&'static str],
}

impl UnknownName {
    pub(crate) fn new(found: &str, known: &'static [&'static str]) -> UnknownName {
        UnknownName { found: found.to_owned(), known }
    }
}

/// Gives an enum its names, both ways.
macro_rules! named {
    ($kind:ty { $($value:ident = $name:literal),+ }) => {
        impl $kind {
            /// Every value, in order.
            pub const ALL: &[Self] = &[$(Self::$value),+];

            /// Its name in JSON and on the command line.
            pub fn name(self) -> &'static str {
                match self { $(Self::$value => $name),+ }
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $kind {
            type Err = crate::UnknownName;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(word));
                found.copied().ok_or_else(|| crate::UnknownName::new(word, &[$($name),+]))
            }
        }
    };
}

pub(crate) use named;
