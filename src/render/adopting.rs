//! The text of `import` and `link`.
