//! Limits on what is unpacked.

use tictactoe_common::refusal::Refusal;

/// No file of a submission that is larger is copied.
pub(super) const LARGEST_FILE: u64 = 64 << 20;

/// What may still be written.
pub(super) struct Allowance {
    bytes: u64,
    files: usize,
    limits: &'static str,
}

impl Allowance {
    /// A submission has one for its source, and another for all the rest.
    pub fn for_files() -> Self {
        Self { bytes: LARGEST_FILE, files: 5000, limits: "64 MiB and 5,000 files of source" }
    }

    /// Covers all the archives of one submission.
    pub fn for_archives() -> Self {
        Self { bytes: 1 << 30, files: 200_000, limits: "1 GiB and 200,000 files in archives" }
    }

    pub fn for_a_class() -> Self {
        Self { bytes: 4 << 30, files: 1_000_000, limits: "4 GiB and 1,000,000 files" }
    }

    /// Takes all of it or nothing.
    pub fn take(&mut self, files: usize, bytes: u64) -> Result<(), Refusal> {
        let left = self.files.checked_sub(files).zip(self.bytes.checked_sub(bytes));
        (self.files, self.bytes) =
            left.ok_or_else(|| Refusal(format!("it is over the limit of {}", self.limits)))?;
        Ok(())
    }
}
