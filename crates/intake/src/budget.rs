//! Limits on how much is unpacked.

use tictactoe_common::refusal::Refusal;

/// The size of the largest file that is copied from a submission.
pub(crate) const LARGEST_FILE: u64 = 64 << 20;

/// How many more files and bytes may be read or written.
pub(crate) struct Budget {
    bytes: u64,
    files: usize,
    description: &'static str,
}

impl Budget {
    /// A submission has one of these for its source files, and another for all its other files.
    pub fn for_files() -> Self {
        Self { bytes: LARGEST_FILE, files: 5000, description: "64 MiB and 5,000 files of source" }
    }

    /// Covers all the archives of one submission.
    pub fn for_archives() -> Self {
        Self { bytes: 1 << 30, files: 200_000, description: "1 GiB and 200,000 files in archives" }
    }

    pub fn for_a_class() -> Self {
        Self { bytes: 4 << 30, files: 1_000_000, description: "4 GiB and 1,000,000 files" }
    }

    /// Spends nothing if there is not enough left.
    pub fn spend(&mut self, files: usize, bytes: u64) -> Result<(), Refusal> {
        if files > self.files || bytes > self.bytes {
            return Err(Refusal(format!("it is over the limit of {}", self.description)));
        }
        self.files -= files;
        self.bytes -= bytes;
        Ok(())
    }
}
