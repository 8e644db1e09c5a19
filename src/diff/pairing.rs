//! Finds each entry's earlier self: by id, then by wording, by title and at last by similarity.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

use crate::model::{EntryRef, FieldName, FileRole, Shape, body};
use crate::text::{normalize, similarity::WordSet, terms};

/// The share of their words that a rewording and its original have in common.
const LEAST_SIMILARITY: f32 = 0.5;
/// Each new entry is compared with this many old ones at most, which keeps pairing linear.
const MOST_COMPARISONS: usize = 24;

/// For each entry of `after`, the index of its earlier self in `before`.
pub(crate) fn pair<'a>(before: &[EntryRef<'a>], after: &[EntryRef<'a>]) -> Vec<Option<usize>> {
    let mut pairing =
        Pairing { before, after, partners: vec![None; after.len()], taken: vec![false; before.len()] };
    let name = |entry: EntryRef<'a>| entry.document.name.as_str();
    let id = |entry: EntryRef<'a>| entry.id().to_lowercase();
    pairing.by(|entry| Some((name(entry), id(entry), entry.source())));
    pairing.by(|entry| Some((name(entry), id(entry))));
    pairing.by(|entry| Some(id(entry)));
    // Lines of the changelog look alike, and are never reworded.
    let is_memory = |entry: EntryRef<'a>| entry.document.role != FileRole::Changelog;
    pairing.by(|entry| is_memory(entry).then(|| (name(entry), body::wording(entry))));
    pairing.by(|entry| is_memory(entry).then(|| body::wording(entry)));
    let title = |entry: EntryRef<'a>| {
        let is_titled = matches!(entry.shape, Shape::Heading(_)) && !entry.entry.title.is_empty();
        (is_titled && entry.field(FieldName::Fingerprints).is_none())
            .then(|| normalize::caseless(&entry.title()))
    };
    pairing.by(|entry| Some((name(entry), entry.date, title(entry)?)));
    pairing.by(|entry| Some((entry.kind, title(entry)?)));
    pairing.by_similarity();
    pairing.partners
}

/// Whether nothing that two entries declare rules out that they are one.
pub(crate) fn may_be_same(old: EntryRef<'_>, new: EntryRef<'_>) -> bool {
    let ids_differ =
        old.pinned.as_ref().zip(new.pinned.as_ref()).is_some_and(|(a, b)| !a.eq_ignore_ascii_case(b));
    !ids_differ
        && (old.id() == new.id()
            || !new.values(FieldName::Supersedes).any(|id| id.eq_ignore_ascii_case(old.id())))
}

struct Pairing<'s, 'a> {
    before: &'s [EntryRef<'a>],
    after: &'s [EntryRef<'a>],
    partners: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl<'a> Pairing<'_, 'a> {
    fn free_before(&self) -> Vec<(usize, EntryRef<'a>)> {
        let entries = self.before.iter().copied().enumerate();
        entries.filter(|(index, _)| !self.taken[*index]).collect()
    }

    fn free_after(&self) -> Vec<(usize, EntryRef<'a>)> {
        let entries = self.after.iter().copied().enumerate();
        entries.filter(|(index, _)| self.partners[*index].is_none()).collect()
    }

    fn join(&mut self, old: usize, new: usize) -> bool {
        let is_free = !self.taken[old] && self.partners[new].is_none();
        let joins = is_free && may_be_same(self.before[old], self.after[new]);
        if joins {
            (self.taken[old], self.partners[new]) = (true, Some(old));
        }
        joins
    }

    /// Pairs entries with equal keys, in file order.
    fn by<K: Hash + Eq>(&mut self, key: impl Fn(EntryRef<'a>) -> Option<K>) {
        let (before, after) = (self.free_before(), self.free_after());
        if before.is_empty() || after.is_empty() {
            return;
        }
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (old, key) in before.into_iter().filter_map(|(old, entry)| Some((old, key(entry)?))) {
            waiting.entry(key).or_default().push_back(old);
        }
        for (new, entry) in after {
            if let Some(queue) = key(entry).and_then(|key| waiting.get_mut(&key))
                && queue.front().is_some_and(|old| self.join(*old, new))
            {
                queue.pop_front();
            }
        }
    }

    fn by_similarity(&mut self) {
        let (before, after) = (self.free_before(), self.free_after());
        if before.is_empty() || after.is_empty() {
            return;
        }
        let with_words = |entries: Vec<(usize, EntryRef<'a>)>| {
            let memory = entries.into_iter().filter(|(_, entry)| {
                entry.document.role != FileRole::Changelog && entry.field(FieldName::Fingerprints).is_none()
            });
            memory.map(|(index, entry)| (index, entry.kind, Words::of(entry))).collect::<Vec<_>>()
        };
        let (before, after) = (with_words(before), with_words(after));
        let mut holders: HashMap<&str, Vec<usize>> = HashMap::new();
        for (place, (_, _, words)) in before.iter().enumerate() {
            words.distinct.iter().for_each(|word| holders.entry(word).or_default().push(place));
        }
        let mut scored: Vec<(f32, usize, usize)> = Vec::new();
        for (new, kind, words) in &after {
            // The rarest words lead to the likeliest originals.
            let mut leads: Vec<_> =
                words.distinct.iter().filter_map(|word| holders.get_key_value(word.as_str())).collect();
            leads.sort_unstable_by_key(|(word, places)| (places.len(), **word));
            let places: HashSet<usize> =
                leads.iter().flat_map(|(_, places)| places.iter().copied()).take(MOST_COMPARISONS).collect();
            for (old, _, old_words) in places.iter().map(|place| &before[*place]).filter(|old| old.1 == *kind)
            {
                let similarity = words.set.similarity(&old_words.set);
                if similarity >= LEAST_SIMILARITY {
                    scored.push((similarity, *old, *new));
                }
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        for (_, old, new) in scored {
            self.join(old, new);
        }
    }
}

/// The words that an entry chose: dates and labels, which all entries share, would make any two alike.
struct Words {
    set: WordSet,
    distinct: HashSet<String>,
}

impl Words {
    fn of(entry: EntryRef<'_>) -> Self {
        let body = body::Body::of(entry);
        let text = [entry.title(), body.statement, body.reason.unwrap_or_default()].join(" ");
        let mut distinct = HashSet::new();
        terms::for_each_word(&text, |word| _ = distinct.insert(word.to_ascii_lowercase()));
        Self { set: WordSet::of(&text), distinct }
    }
}
