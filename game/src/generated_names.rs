//! Names such as "Brave Otter", for where a player's own name is not shown.
//!
//! The words say nothing of looks or size, and leave out the animals that are insults in English, Dutch, French or
//! German. A change to either list renames everyone who has such a name.

use sha2::{Digest, Sha256};

use crate::records::PlayerId;

const ADJECTIVES: &str = "\
    Agile Amber Arctic Azure Bold Brave Breezy Bright Calm Cheery Clever Copper Coral Cosmic Crystal Curious Daring \
    Eager Emerald Fair Fearless Friendly Gallant Golden Happy Honest Indigo Jade Jolly Joyful Keen Lively Loyal \
    Lucky Lunar Magic Merry Mighty Nimble Noble Patient Polar Proud Quiet Radiant Rapid Royal Ruby Silver Smart \
    Snowy Solar Sparkly Speedy Starry Sunny Super Trusty Turbo Valiant Velvet Vivid Witty Zesty";
const NOUNS: &str = "\
    Alpaca Antelope Badger Bison Caribou Cheetah Comet Condor Crane Cricket Dolphin Dragon Eagle Falcon Finch \
    Firefly Flamingo Fox Gazelle Gecko Giraffe Hawk Hedgehog Heron Ibis Impala Jaguar Kangaroo Kestrel Kiwi Koala \
    Lark Leopard Lion Llama Lynx Marlin Meerkat Narwhal Ocelot Octopus Orca Osprey Otter Owl Panda Parrot Pelican \
    Penguin Phoenix Puffin Puma Quokka Raven Reindeer Robin Rocket Salmon Seahorse Sparrow Squirrel Tiger Toucan \
    Zebra";
/// In each list.
const WORDS: usize = 64;

/// The same seed always gives the same name.
pub fn generated_name(seed: &str) -> String {
    let digest = Sha256::digest(seed);
    let word = |list: &'static str, byte: u8| list.split(' ').nth(usize::from(byte) % WORDS).unwrap_or_default();
    format!("{} {}", word(ADJECTIVES, digest[0]), word(NOUNS, digest[1]))
}

/// What a room with generated names calls a player. It draws again if another seat has the name.
pub fn seat_name(player: &PlayerId, draw: u32) -> String {
    generated_name(&format!("seat {player} {draw}"))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_pair_of_words_is_given_out_and_fits_a_name() {
        let names: HashSet<_> = (0..60_000).map(|seed| generated_name(&seed.to_string())).collect();

        assert_eq!(names.len(), WORDS * WORDS);
        assert!(names.iter().all(|name| name.len() <= 24 && name.split_whitespace().count() == 2));
    }
}
