//! The pages on which an instructor marks a class, served to that person alone.
//!
//! [`server`] speaks HTTP, [`guard`] keeps others out, and [`site`] says what each address answers.
//! [`student_page`] shows all items of one student, and [`item_page`] one item of many students.
//! Both draw a [`card`] for each decision, which comes back as a [`form`].

mod card;
mod files;
mod form;
mod guard;
mod item_page;
mod pdf;
mod reply;
mod server;
mod site;
mod student_page;

pub use guard::open_in_browser;
pub use server::listen;
pub use site::Site;
