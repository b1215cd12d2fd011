//! What calling a method showed.

use tictactoe_assignment::{Check, Message, Place};

/// The result of trying one method.
#[derive(Clone, Debug)]
pub(super) enum Finding {
    Works,
    /// The calls showed nothing either way, as when a method wants answers of its own kind.
    Unknown,
    Faulty(Vec<Fault>),
}

/// One thing that a method does wrong.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    /// The checks that this can break in a game, the likeliest first.
    pub checks: &'static [Check],
    pub kind: FaultKind,
    /// A sentence that names the method, and the smallest board that shows the fault.
    pub message: Message,
    pub place: Option<Place>,
}

/// What a fault means if no game shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FaultKind {
    /// The calls and the games disagree, and a person should look.
    Wrong,
    /// Nothing: calling the method outside a game may have caused it.
    Unconfirmed,
    /// The program keeps its board in another way than the handout's.
    OtherStructure,
}

impl Finding {
    pub fn faults(&self) -> &[Fault] {
        match self {
            Self::Faulty(faults) => faults,
            Self::Works | Self::Unknown => &[],
        }
    }

    pub fn works(&self) -> bool {
        matches!(self, Self::Works)
    }

    /// Both trials of one method together.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Faulty(first), Self::Faulty(second)) => Self::Faulty([first, second].concat()),
            (Self::Faulty(faults), _) | (_, Self::Faulty(faults)) => Self::Faulty(faults),
            (Self::Works, Self::Works) => Self::Works,
            _ => Self::Unknown,
        }
    }
}
