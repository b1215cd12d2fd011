//! Hashes that are the same on every machine and in every release.

use sha2::{Digest as _, Sha256};

/// A hash of a list of byte strings.
#[derive(Default)]
pub struct Digest(Sha256);

impl Digest {
    /// Adds one item of the list.
    pub fn add(&mut self, item: impl AsRef<[u8]>) {
        self.0.update((item.as_ref().len() as u64).to_le_bytes());
        self.0.update(item);
    }

    /// Adds a piece of something long, whose length has been added before.
    pub fn extend(&mut self, piece: &[u8]) {
        self.0.update(piece);
    }

    /// In 32 hexadecimal digits.
    pub fn finish(self) -> String {
        self.0.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
