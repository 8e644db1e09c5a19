//! `import` and `link`: taking over what a project already has.

mod find;
