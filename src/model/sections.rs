//! Prose files hold no entries. They are cut at headings so that search can point into them.

use std::collections::HashMap;

use super::{Entry, Shape};
use crate::markdown::{Block, BlockKind, front_matter};
use crate::text::{lines, normalize, slice};

/// The file as one unit, whose id is its name.
pub(super) fn whole(name: &str, text: &str, blocks: &[Block]) -> Entry {
    let title = blocks
        .iter()
        .find(|block| block.heading_level().is_some())
        .map_or(0..0, |block| block.content.clone());
    let mut entry = Entry::new(Shape::Prose, 0..blocks.len(), title);
    entry.span = front_matter::body_start(text)..text.len();
    entry.line = 1;
    entry.pinned = Some(name.to_owned());
    entry
}

/// One unit for each heading that has text of its own. Ids are `name#heading`.
pub(super) fn read(name: &str, text: &str, blocks: &[Block]) -> Vec<Entry> {
    let mut sections = Vec::new();
    let mut counter = lines::Counter::new(text);
    let mut uses: HashMap<String, usize> = HashMap::new();
    let mut start = 0;
    for run in blocks.chunk_by(|_, next| next.heading_level().is_none()) {
        let range = start..start + run.len();
        start = range.end;
        let has_text = run
            .iter()
            .any(|block| !matches!(block.kind, BlockKind::Heading(_) | BlockKind::Comment | BlockKind::Rule));
        let (Some(first), Some(last)) =
            (run.first().filter(|_| has_text), run.iter().rfind(|block| block.depth == 0))
        else {
            continue;
        };
        let title = first.heading_level().map_or(0..0, |_| first.content.clone());
        let anchor = Some(normalize::slug(slice(text, &title)))
            .filter(|anchor| !anchor.is_empty())
            .unwrap_or_else(|| "top".to_owned());
        let earlier = uses.entry(anchor.clone()).and_modify(|count| *count += 1).or_default();
        let mut section = Entry::new(Shape::Prose, range, title);
        section.pinned = Some(if *earlier == 0 {
            format!("{name}#{anchor}")
        } else {
            format!("{name}#{anchor}-{earlier}")
        });
        section.span = first.span.start..last.span.end;
        section.line = counter.line_at(first.span.start);
        sections.push(section);
    }
    sections
}
