//! Plain text: decoding, counting, folding and splitting. Knows nothing of Markdown or memory.

pub(crate) mod dates;
pub(crate) mod decode;
pub(crate) mod globs;
pub(crate) mod hash;
pub(crate) mod lines;
pub(crate) mod near;
pub(crate) mod normalize;
pub(crate) mod parallel;
pub(crate) mod paths;
pub(crate) mod secrets;
pub(crate) mod similarity;
pub(crate) mod terms;
pub(crate) mod tokens;
pub(crate) mod yaml;

/// Byte offsets into a text.
pub(crate) type Span = std::ops::Range<usize>;

/// The text under `span`, or nothing if the span does not fit it.
pub(crate) fn slice<'a>(text: &'a str, span: &Span) -> &'a str {
    text.get(span.clone()).unwrap_or_default()
}

/// `span` without the white space at its ends.
pub(crate) fn trimmed(text: &str, span: &Span) -> Span {
    let inner = slice(text, span);
    let rest = inner.trim_start();
    let start = span.start + inner.len() - rest.len();
    start..start + rest.trim_end().len()
}

/// The rest of `text` after an ASCII `prefix` in any case.
pub(crate) fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// `1 entry`, `2 entries`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}
