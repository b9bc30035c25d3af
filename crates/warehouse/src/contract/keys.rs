//! Finds the rows that share a key, in sixteen bytes a row whatever the key's length.

use std::collections::HashMap;

use xxhash_rust::xxh3::xxh3_128;

/// Small lists sort within the processor's cache, and grow without one large copy.
const LISTS: usize = 256;

/// The upper 96 bits of a key's hash. Among a billion keys, two share them once in 10^11 tables, and that
/// could only refuse good rows.
pub(super) fn fingerprint(part: usize, key: &str) -> u128 {
    (xxh3_128(key.as_bytes()) ^ (part as u128) << 32) & !u128::from(u32::MAX)
}

/// Fingerprints, each with its row's number in the lower bits.
pub(super) struct Keys(Vec<Vec<u128>>);

/// For each key that stands in several rows, the numbers of two of them.
pub(crate) type Repeated = HashMap<u128, [u32; 2]>;

impl Keys {
    pub(super) fn new() -> Self {
        Self(vec![Vec::new(); LISTS])
    }

    pub(super) fn add(&mut self, fingerprint: u128, row: u32) {
        if let Some(list) = self.0.get_mut((fingerprint >> 120) as usize) {
            list.push(fingerprint | u128::from(row));
        }
    }

    pub(super) fn repeated(self) -> Repeated {
        let mut repeated = Repeated::new();
        for mut list in self.0 {
            list.sort_unstable();
            for same in list.chunk_by(|a, b| a >> 32 == b >> 32) {
                if let [first, second, ..] = *same {
                    repeated.insert(first >> 32 << 32, [first as u32, second as u32]);
                }
            }
        }
        repeated
    }
}
