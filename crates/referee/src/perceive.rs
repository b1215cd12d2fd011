//! Candidate readings of a screen. Nothing here is believed until play has confirmed it.

mod claim;
mod display;
mod layout;
pub(super) mod lexicon;
mod locate;
mod offers;
pub(super) mod prose;
mod question;
mod ruler;
mod syntax;
mod syntaxes;

pub(super) use claim::{Claim, Names};
pub(super) use display::Display;
pub(super) use layout::{Change, Layout};
pub(super) use locate::{Fit, locate, triple_mark};
pub(super) use offers::Offer;
pub(super) use question::{Question, Topic};
pub(super) use syntax::Syntax;
pub(super) use syntaxes::{all_syntaxes, likeliest_syntaxes};
