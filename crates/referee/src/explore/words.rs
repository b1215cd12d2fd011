//! What words seem to mean. This is a guess, so it is put to two uses only: choosing what to type
//! first, and a second [`opinion`] that can excuse a difference or ask a person to look.

mod claim;
pub(super) mod lexicon;
mod offers;
mod opinion;
mod question;
mod syntaxes;

pub(super) use claim::Claim;
pub(super) use offers::Offer;
pub(crate) use opinion::{Opinion, opinion, suspicion};
pub(super) use question::{Pause, Question, Topic};
pub(super) use syntaxes::{all_syntaxes, instructed_syntaxes, likeliest_syntaxes, listed_syntaxes};
