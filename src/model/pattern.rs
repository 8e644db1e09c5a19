//! One value of a `Forbid` field: plain text, or `/regex/`. A pattern sees one line at a time.

use crate::text::Span;

#[derive(Debug)]
pub(crate) enum Pattern {
    Text(String),
    /// The small engine, which compiles in microseconds. It alone decides what matches.
    Regex(regex_lite::Regex),
}

impl Pattern {
    pub(crate) fn new(written: &str) -> Result<Self, String> {
        let inner =
            |end: &str| written.strip_prefix('/')?.strip_suffix(end).filter(|inner| !inner.is_empty());
        let pattern = match (inner("/"), inner("/i")) {
            (Some(source), _) => regex_lite::Regex::new(source).map(Self::Regex),
            (_, Some(source)) => regex_lite::Regex::new(&format!("(?i){source}")).map(Self::Regex),
            _ => Ok(Self::Text(written.to_owned())),
        };
        match pattern.map_err(|error| error.to_string())? {
            pattern if pattern.find("").is_some() => Err("it matches even an empty line".to_owned()),
            pattern => Ok(pattern),
        }
    }

    pub(crate) fn find(&self, line: &str) -> Option<Span> {
        match self {
            Self::Text(text) => line.find(text.as_str()).map(|at| at..at + text.len()),
            Self::Regex(regex) => regex.find(line).map(|found| found.range()),
        }
    }
}
