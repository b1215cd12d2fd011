//! The pages on which an instructor marks a class, served to that person alone.

pub mod browser;
mod entry;
mod guard;
mod marking;
mod panes;
mod pdf;
mod reply;
pub mod server;
mod site;
mod work;

pub use site::Site;
