//! Finds, far faster than `Forbid` patterns could, the lines on which one of them may match.

use crate::model::Pattern;
use crate::text::Span;

#[derive(Debug)]
pub(super) struct Sieve {
    /// `None` lets every line through.
    any: Option<regex::bytes::Regex>,
    /// Some pattern counts characters or has some that Unicode can spell in two ways, so the sieve's
    /// bytes can be trusted only on ASCII lines.
    counts_characters: bool,
}

impl Sieve {
    pub(super) fn of<'a>(patterns: impl IntoIterator<Item = &'a Pattern>) -> Self {
        let (mut sources, mut counts_characters, mut is_usable) = (Vec::new(), false, true);
        for pattern in patterns {
            match pattern {
                Pattern::Text(text) => {
                    counts_characters |= !text.is_ascii();
                    sources.push(regex::escape(text));
                }
                Pattern::Regex(regex) => {
                    let source = regex.as_str();
                    counts_characters |= !source.is_ascii();
                    let rest =
                        source.replace(r"\\", "").replace(r"\.", "").replace(".*", "").replace(".+", "");
                    counts_characters |=
                        [".", "[^", "[:^", r"\W", r"\S", r"\D", r"\x"].iter().any(|part| rest.contains(part));
                    // These would speak of the whole file here, and of one line there.
                    is_usable &= ![r"\A", r"\z", "(?-"].iter().any(|part| rest.contains(part));
                    sources.push(format!("(?:{source})"));
                }
            }
        }
        let mut builder = regex::bytes::RegexBuilder::new(&sources.join("|"));
        builder.unicode(false).multi_line(true).crlf(true).size_limit(256 << 20);
        Self { any: builder.build().ok().filter(|_| is_usable), counts_characters }
    }

    /// Runs of whole lines, in order. No pattern matches outside them.
    pub(super) fn suspects(&self, bytes: &[u8]) -> Vec<Span> {
        let Some(any) = &self.any else { return std::iter::once(0..bytes.len()).collect() };
        let mut spans = runs(bytes, |from| any.find_at(bytes, from).map(|found| found.range()));
        if self.counts_characters && !bytes.is_ascii() {
            let wide =
                |from: usize| bytes.get(from..)?.iter().position(|byte| !byte.is_ascii()).map(|at| from + at);
            spans.extend(runs(bytes, |from| wide(from).map(|at| at..at)));
            spans.sort_by_key(|span| span.start);
            spans.dedup_by(|later, earlier| {
                let overlaps = later.start < earlier.end;
                earlier.end = if overlaps { earlier.end.max(later.end) } else { earlier.end };
                overlaps
            });
        }
        spans
    }
}

/// The whole lines around each thing that `next` finds from an offset on.
fn runs(bytes: &[u8], next: impl Fn(usize) -> Option<Span>) -> Vec<Span> {
    let (mut spans, mut from) = (Vec::new(), 0);
    while let Some(found) = (from < bytes.len()).then(|| next(from)).flatten() {
        let start = memchr::memrchr(b'\n', &bytes[from..found.start]).map_or(from, |at| from + at + 1);
        from = memchr::memchr(b'\n', &bytes[found.end..]).map_or(bytes.len(), |at| found.end + at + 1);
        spans.push(start..from);
    }
    spans
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    const PATTERNS: [&str; 10] = [
        "a b",
        "é",
        "/a.b/",
        r"/^b\s+a$/",
        r"/\bab\b/",
        "/[^a ]{2}b/",
        "/AB/i",
        r"/\Aa/",
        "/[é面]a/",
        "/a.*é$/",
    ];

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_sieve_hides_no_match(
            written in prop::sample::subsequence(&PATTERNS[..], 1..3),
            text in "(a|b| |é|面|\n|\r\n){0,30}",
        ) {
            let patterns: Vec<Pattern> = written.iter().map(|written| Pattern::new(written).unwrap()).collect();
            let matching = |text: &str| {
                text.lines().filter(|line| patterns.iter().any(|pattern| pattern.find(line).is_some())).count()
            };
            let suspects = Sieve::of(&patterns).suspects(text.as_bytes());
            prop_assert_eq!(suspects.into_iter().map(|span| matching(&text[span])).sum::<usize>(), matching(&text));
        }
    }
}
