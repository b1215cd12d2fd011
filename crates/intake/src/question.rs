//! What only a person can say about a submission.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A doubt about whose work a submission is, or which of its files count. It is displayed as a
/// sentence for the instructor. No grade should be final before it is answered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Question {
    /// Two entries are named like one student's file and a second download of it, but differ.
    DifferentCopies {
        /// Such as `jo.py`.
        original: String,
        /// Such as `jo (1).py`.
        copy: String,
    },
    /// So many entries differ only in a number that each is taken for another student's.
    ManyCopies {
        /// The name without a number.
        name: String,
    },
    /// The download gives one id to several names.
    SharedId {
        /// The id, which the submission does not keep.
        id: String,
    },
    /// The last attempt holds no program, and an earlier one does.
    LastAttemptHasNoProgram {
        /// The name of the earlier attempt's entry.
        earlier: String,
    },
    /// The folders of several sections have an entry of this name.
    SameNameInTwoFolders {
        /// The names of those folders.
        folders: Vec<String>,
    },
    /// A folder that is graded as one student's holds what look like several students' programs.
    MayBeSeveralStudents {
        /// The folder's name.
        folder: String,
        /// The names of the programs in it.
        programs: Vec<String>,
    },
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::DifferentCopies { original, copy } => write!(
                f,
                "{original} and {copy} differ. Keep the one that counts, or rename one if they \
                 are two students' work."
            ),
            Self::ManyCopies { name } => write!(
                f,
                "Several entries are called {name} with a number, and each is graded as another \
                 student's. Name them after their students."
            ),
            Self::SharedId { id } => write!(
                f,
                "The download gives the id {id} to more than one name, so this grade has no id."
            ),
            Self::LastAttemptHasNoProgram { earlier } => {
                write!(f, "The last attempt holds no program; an earlier one is {earlier}.")
            }
            Self::SameNameInTwoFolders { folders } => write!(
                f,
                "This name is in {}, and each is graded as another student's. If it is one \
                 student, keep only the work that counts.",
                folders.join(" and in ")
            ),
            Self::MayBeSeveralStudents { folder, programs } => write!(
                f,
                "{folder} is graded as one student's, but holds separate programs such as {}. If \
                 they are several students' work, give that folder to --class.",
                programs[..programs.len().min(2)].join(" and ")
            ),
        }
    }
}
