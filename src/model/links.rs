//! How entries refer to each other: by field, by id, by `[[title or id]]` and by Markdown link.

use std::cell::OnceCell;
use std::collections::HashMap;

use serde::Serialize;

use super::{EntryRef, FieldName, Snapshot};
use crate::markdown::inline;
use crate::text::{normalize, paths};

type Index<'a> = HashMap<String, Vec<EntryRef<'a>>>;

pub(crate) const REFERRING_FIELDS: [(FieldName, Relation); 6] = [
    (FieldName::Supersedes, Relation::Supersedes),
    (FieldName::SupersededBy, Relation::SupersededBy),
    (FieldName::ExceptionTo, Relation::ExceptionTo),
    (FieldName::PromotedTo, Relation::PromotedTo),
    (FieldName::MergedFrom, Relation::MergedFrom),
    (FieldName::Forgets, Relation::Forgets),
];
/// Shorter pinned ids, such as `db`, are also ordinary words.
const SHORTEST_BARE_ID: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Relation {
    Supersedes,
    SupersededBy,
    ExceptionTo,
    PromotedTo,
    MergedFrom,
    Forgets,
    Mentions,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Target<'a> {
    Entry(EntryRef<'a>),
    /// Relative to the project root. It may not exist.
    File(String),
    Url,
    /// Names nothing in the store.
    Missing,
}

#[derive(Debug, Clone)]
pub(crate) struct Link<'a> {
    pub(crate) relation: Relation,
    pub(crate) written: String,
    pub(crate) line: usize,
    pub(crate) target: Target<'a>,
}

/// Finds what a reference names. Each index is built when first needed, since hashing every entry
/// costs more than a whole `read`.
pub(crate) struct Resolver<'a> {
    snapshot: &'a Snapshot,
    pinned: OnceCell<Index<'a>>,
    derived: OnceCell<Index<'a>>,
    titles: OnceCell<Index<'a>>,
    bare_titles: OnceCell<Index<'a>>,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(snapshot: &'a Snapshot) -> Self {
        Self {
            snapshot,
            pinned: OnceCell::new(),
            derived: OnceCell::new(),
            titles: OnceCell::new(),
            bare_titles: OnceCell::new(),
        }
    }

    fn index(&self, key: impl Fn(EntryRef<'a>) -> Option<String>) -> Index<'a> {
        let mut index = Index::new();
        for entry in self.snapshot.entries().chain(self.snapshot.chapters()) {
            if let Some(key) = key(entry) {
                index.entry(key).or_default().push(entry);
            }
        }
        index
    }

    /// The entries with this whole id: several if they are copies.
    pub(crate) fn entries_with_id(&self, id: &str) -> &[EntryRef<'a>] {
        let id = id.to_lowercase();
        let pinned =
            self.pinned.get_or_init(|| self.index(|entry| entry.pinned.as_deref().map(str::to_lowercase)));
        let derived = || {
            id.bytes().all(|byte| byte.is_ascii_hexdigit()).then_some(())?;
            self.derived
                .get_or_init(|| self.index(|entry| entry.pinned.is_none().then(|| entry.id().to_owned())))
                .get(&id)
        };
        pinned.get(&id).or_else(derived).map_or(&[], Vec::as_slice)
    }

    /// The entries with this id or, failing that, this title.
    pub(crate) fn entries_named(&self, name: &str) -> &[EntryRef<'a>] {
        let by_id = self.entries_with_id(name);
        if !by_id.is_empty() {
            return by_id;
        }
        let titles = self.titles.get_or_init(|| self.index(|entry| Some(normalize::slug(&entry.title()))));
        let title = normalize::slug(name);
        titles.get(&title).filter(|_| !title.is_empty()).map_or(&[], Vec::as_slice)
    }

    /// What `[[name]]` leads to. A link, which retires nothing, may leave out a title's closing remark
    /// such as `(removed 2026-01-02)`, if only one title fits.
    pub(crate) fn linked_entries(&self, name: &str) -> &[EntryRef<'a>] {
        let named = self.entries_named(name);
        if !named.is_empty() {
            return named;
        }
        let bare = |entry: EntryRef<'a>| {
            Some(normalize::slug(entry.title().strip_suffix(')')?.rsplit_once(" (")?.0))
                .filter(|title| !title.is_empty())
        };
        let found = self.bare_titles.get_or_init(|| self.index(bare)).get(&normalize::slug(name));
        found.filter(|found| found.len() == 1).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn links(&self, entry: EntryRef<'a>) -> Vec<Link<'a>> {
        let source = entry.source();
        let breaks: OnceCell<Vec<usize>> = OnceCell::new();
        let line_at = |offset: usize| {
            let breaks = breaks.get_or_init(|| memchr::memchr_iter(b'\n', source.as_bytes()).collect());
            entry.line + breaks.partition_point(|&at| at < offset)
        };
        let first_other = |found: &[EntryRef<'a>]| {
            found.iter().find(|other| **other != entry).or(found.first()).map(|other| Target::Entry(*other))
        };
        let mut links = Vec::new();
        for field in &entry.entry.fields {
            let Some((_, relation)) = REFERRING_FIELDS.iter().find(|(name, _)| *name == field.name) else {
                continue;
            };
            for name in field.values.iter().filter(|name| !super::placeholder::is_placeholder(name)) {
                let (line, target) = (
                    line_at(field.span.start - entry.span.start),
                    first_other(self.entries_named(name)).unwrap_or(Target::Missing),
                );
                links.push(Link { relation: *relation, written: name.clone(), line, target });
            }
        }
        let mut mention = |written: &str, offset: usize, target: Target<'a>| {
            let is_known = |link: &Link<'a>| {
                link.target == target && (matches!(target, Target::Entry(_)) || link.written == written)
            };
            if target != Target::Entry(entry) && !links.iter().rev().take(64).any(is_known) {
                links.push(Link {
                    relation: Relation::Mentions,
                    written: written.to_owned(),
                    line: line_at(offset),
                    target,
                });
            }
        };
        for link in inline::links(source) {
            let target = match link.is_wiki {
                true => first_other(self.linked_entries(&link.target))
                    .or_else(|| self.store_file(&link.target))
                    .unwrap_or(Target::Missing),
                false => self.destination(entry, &link.target),
            };
            mention(&link.target, link.span.start, target);
        }
        let words = source.split(|character: char| !character.is_ascii_alphanumeric() && character != '-');
        for word in words.filter(|word| {
            word.len() >= SHORTEST_BARE_ID && word.bytes().any(|byte| byte.is_ascii_digit())
                || word.len() == 12
        }) {
            if let Some(other) = self.entries_with_id(word).first() {
                mention(word, word.as_ptr().addr() - source.as_ptr().addr(), Target::Entry(*other));
            }
        }
        links
    }

    /// Every entry and chapter that refers to `target`.
    pub(crate) fn backlinks(&self, target: EntryRef<'a>) -> Vec<(Relation, EntryRef<'a>)> {
        let is_target = |link: &Link<'a>| match &link.target {
            Target::Entry(entry) => *entry == target,
            Target::File(file) => target.document.whole() == Some(target) && *file == target.document.file,
            Target::Url | Target::Missing => false,
        };
        let sources =
            self.snapshot.entries().chain(self.snapshot.chapters()).filter(|source| *source != target);
        sources
            .filter_map(|source| Some((self.links(source).into_iter().find(is_target)?.relation, source)))
            .collect()
    }

    fn store_file(&self, name: &str) -> Option<Target<'a>> {
        let document =
            self.snapshot.document(name).or_else(|| self.snapshot.document(&format!("{name}.md")))?;
        Some(Target::File(document.file.clone()))
    }

    fn destination(&self, from: EntryRef<'a>, url: &str) -> Target<'a> {
        if paths::is_url(url) {
            return Target::Url;
        }
        let (path, anchor) = url.split_once('#').unwrap_or((url, ""));
        let path =
            percent_encoding::percent_decode_str(path.split('?').next().unwrap_or(path)).decode_utf8_lossy();
        let file = if path.is_empty() {
            Some(from.document.file.clone())
        } else {
            paths::resolve(&from.document.file, &path)
        };
        // A link that climbs out of the project is relative to the hosting site.
        let Some(file) = file else { return Target::Url };
        let in_file = |entry: &&EntryRef<'a>| entry.document.file == file;
        let undated =
            anchor.trim_start_matches(|character: char| character.is_ascii_digit() || character == '-');
        let names = [anchor, undated, undated.trim_start_matches("tombstone-")];
        let found = names
            .iter()
            .filter(|name| !name.is_empty())
            .find_map(|name| self.entries_named(name).iter().find(in_file));
        found.map_or_else(|| Target::File(file.clone()), |entry| Target::Entry(*entry))
    }
}

impl Relation {
    pub(crate) fn as_str(self) -> &'static str {
        REFERRING_FIELDS
            .iter()
            .find(|(_, relation)| *relation == self)
            .map_or("Mentions", |(field, _)| field.as_str())
    }
}
