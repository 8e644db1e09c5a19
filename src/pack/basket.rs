//! The entries that a strategy has chosen so far. It alone enforces the room, so that no strategy
//! can pass the budget or cut an entry.

use std::collections::{BTreeMap, HashSet};

use super::cost::Cost;
use super::rank::{Candidate, Reach};
use super::{Loaded, render};
use crate::model::body;
use crate::text::dates::Date;

/// After this many entries in a row were too big, the room counts as full.
const MOST_MISSES: usize = 64;

pub(super) struct Basket<'a, 'b> {
    pub(super) files: &'b Loaded<'a>,
    /// Most relevant first.
    pub(super) candidates: &'b [Candidate<'a>],
    pub(super) room: Cost,
    /// By index into `candidates`: the text, and why it was chosen.
    pub(super) chosen: BTreeMap<usize, (String, &'static str)>,
    /// Headings already paid for: a file's own, and those of its groups.
    opened: HashSet<(usize, Option<usize>)>,
    today: Date,
}

impl<'a, 'b> Basket<'a, 'b> {
    pub(super) fn new(
        files: &'b Loaded<'a>,
        candidates: &'b [Candidate<'a>],
        room: Cost,
        today: Date,
    ) -> Self {
        Self { files, candidates, room, chosen: BTreeMap::new(), opened: HashSet::new(), today }
    }

    /// Loads one candidate if it fits both the room and `allowance`, which it then draws on.
    pub(super) fn take(&mut self, index: usize, allowance: &mut usize, why: &'static str) -> bool {
        let Some(Candidate { entry, file, .. }) = self.candidates.get(index).copied() else { return false };
        let text = body::pack_text(entry, self.today);
        let unopened = entry.groups().filter(|(group, _)| !self.opened.contains(&(file, Some(*group))));
        let own = unopened.fold(Cost::of(&text), |cost, (_, group)| {
            cost + Cost::of(&body::group_text(&entry.document.text, group))
        });
        let heading = if self.opened.contains(&(file, None)) {
            Cost::default()
        } else {
            Cost::of(&render::file_heading(entry.document))
        };
        if own.tokens > *allowance || !self.room.spend(own + heading) {
            return false;
        }
        *allowance -= own.tokens;
        self.opened.extend(entry.groups().map(|(group, _)| (file, Some(group))).chain([(file, None)]));
        self.chosen.insert(index, (text, why));
        true
    }

    /// Loads the wanted candidates in order of relevance, within `allowance`. Returns what it used.
    pub(super) fn fill(
        &mut self,
        allowance: usize,
        why: &'static str,
        is_wanted: impl Fn(&Candidate<'a>) -> bool,
    ) -> usize {
        let (mut left, mut misses) = (allowance, 0);
        for (index, candidate) in self.candidates.iter().enumerate() {
            if candidate.reach != Reach::OtherPaths
                && is_wanted(candidate)
                && !self.chosen.contains_key(&index)
            {
                misses = if self.take(index, &mut left, why) { 0 } else { misses + 1 };
                if misses == MOST_MISSES {
                    break;
                }
            }
        }
        allowance - left
    }
}
