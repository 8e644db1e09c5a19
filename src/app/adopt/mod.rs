//! `import` and `link`: taking over what a project already has.

mod find;
mod history;
mod import;
mod load;

pub(crate) use history::LinkRequest;
pub(crate) use import::{ImportReport, ImportRequest};
