//! Compares a source's sections with what is stored of it, and writes the difference.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::anchors::Anchors;
use super::revision::revised;
use super::sections::{Section, hash_of};
use super::shelf::{Shelf, spots};
use super::stamps::{self, Stamp};
use super::{NewFile, Target};
use crate::error::Result;
use crate::import::Job;
use crate::markdown::splice::{self, Splice};
use crate::model::Snapshot;
use crate::plan::Draft;
use crate::text::{Span, lines, slice};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Fate {
    Unchanged,
    Copy,
    Updated,
    /// Both sides changed, and the store's wins.
    Edited,
    /// Goes into a file that exists.
    Inserted,
    /// Goes into a new file.
    Homeless,
    /// Taken out of the store since its source was imported.
    Deleted,
    /// There is nothing to store.
    Empty,
}

#[derive(Debug, Clone)]
struct Placing {
    fate: Fate,
    file: Option<String>,
    /// Its place in that file; for an insertion, that of the section before it.
    spot: Option<Span>,
    /// An index into the old stamps.
    stamp: Option<usize>,
}

/// What becomes of each section of one source.
pub(super) struct Outcome {
    snapshot: Snapshot,
    /// The source's stamps, each with its file.
    old: Vec<(String, Stamp)>,
    placings: Vec<Placing>,
}

impl Outcome {
    pub(super) fn of(
        draft: &Draft,
        shelf: &Shelf,
        job: &Job<'_>,
        target: Target,
        sections: &[Section],
    ) -> Self {
        let (snapshot, path) = (draft.snapshot(), &job.source.path);
        let homes = shelf.homes(path);
        let mut old = Vec::new();
        for home in homes.iter().filter_map(|home| snapshot.document(home)) {
            let own = stamps::read(&home.text).remove(path).unwrap_or_default();
            old.extend(own.into_iter().map(|stamp| (home.name.clone(), stamp)));
        }
        let mut known_spots: HashMap<String, HashMap<String, Span>> = HashMap::new();
        let mut spot = |file: &String, hash: &str| {
            let read = || snapshot.document(file).map(spots).unwrap_or_default();
            known_spots.entry(file.clone()).or_insert_with(read).get(hash).cloned()
        };
        let only_home = homes.first().filter(|_| target != Target::Chapters);
        let twin = shelf
            .copy_of(target.folder(), sections.iter().map(|section| section.hash.as_str()))
            .filter(|_| homes.is_empty());

        let mut placings: Vec<Placing> = Vec::new();
        for (section, stamp) in sections.iter().zip(paired(sections, &old)) {
            let own = stamp.and_then(|index| old.get(index));
            let holder = match target {
                Target::Chapters => shelf.chapter_with(&section.hash),
                _ => twin.or(only_home.filter(|home| spot(home, &section.hash).is_some())),
            };
            let has_placed_parent = section
                .parent
                .and_then(|parent| placings.get(parent))
                .is_some_and(|parent| parent.file.is_some());
            let (fate, file, spot) = match (own, holder) {
                _ if section.text.is_empty() => (Fate::Empty, None, None),
                (Some((file, own)), _) if own.said == section.hash => {
                    (Fate::Unchanged, Some(file.clone()), spot(file, &own.stored))
                }
                (_, Some(file)) => (Fate::Copy, Some(file.clone()), spot(file, &section.hash)),
                (Some((file, own)), None) => {
                    let spot = spot(file, &own.stored);
                    (if spot.is_some() { Fate::Updated } else { Fate::Edited }, Some(file.clone()), spot)
                }
                (None, None) if job.is_settled => (Fate::Deleted, None, None),
                (None, None) if has_placed_parent || only_home.is_some() => {
                    let before = placings.iter().rfind(|placing| placing.file.is_some());
                    let file = before.and_then(|before| before.file.clone()).or(only_home.cloned());
                    (Fate::Inserted, file, before.and_then(|before| before.spot.clone()))
                }
                (None, None) => (Fate::Homeless, None, None),
            };
            placings.push(Placing { fate, file, spot, stamp });
        }
        Self { snapshot, old, placings }
    }

    /// The sections that need a new file. Headings alone are not worth one.
    pub(super) fn homeless<'a>(&self, sections: &'a [Section]) -> Vec<&'a Section> {
        let homeless =
            sections.iter().zip(&self.placings).filter(|(_, placing)| placing.fate == Fate::Homeless);
        let homeless: Vec<&Section> = homeless.map(|(section, _)| section).collect();
        if homeless.iter().all(|section| section.is_bare) { Vec::new() } else { homeless }
    }

    pub(super) fn settle(&mut self, files: &[NewFile<'_>]) {
        for (file, section) in
            files.iter().flat_map(|file| file.sections.iter().map(move |section| (file, section)))
        {
            self.placings
                .get_mut(section.index)
                .into_iter()
                .for_each(|placing| placing.file = Some(file.name.clone()));
        }
    }

    /// Whether the store has been given the section as the source now has it.
    pub(super) fn is_stored(&self, section: &Section) -> bool {
        self.placings
            .get(section.index)
            .is_some_and(|placing| placing.file.is_some() && placing.fate != Fate::Edited)
    }

    /// A section that is `leaving` its source keeps no stamp: the store's copy is now the only one,
    /// and whatever the source says later under that heading must not replace it.
    pub(super) fn write(
        &self,
        draft: &mut Draft,
        shelf: &mut Shelf,
        job: &mut Job<'_>,
        sections: &[Section],
        files: &[NewFile<'_>],
        leaving: &[bool],
    ) -> Result<()> {
        let mut stamps: Vec<Option<(String, Stamp)>> = self.old.iter().cloned().map(Some).collect();
        let mut splices: BTreeMap<&str, Vec<Splice>> = BTreeMap::new();
        let mut counter = lines::Counter::new(&job.source.text);
        let placed = sections.iter().zip(&self.placings);
        let anchors =
            Anchors::of(placed.filter_map(|(section, placing)| Some((section, placing.file.as_deref()?))));
        for ((section, placing), is_leaving) in sections.iter().zip(&self.placings).zip(leaving) {
            let line = counter.line_at(section.pieces.first().map_or(0, |piece| piece.start));
            self.count(draft, job, section, placing, line);
            let Some(file) = &placing.file else { continue };
            let text = self.snapshot.document(file).map_or("", |document| &document.text);
            let mut stored = section.hash.clone();
            match (placing.fate, &placing.spot) {
                (Fate::Updated, Some(spot)) => {
                    let old = slice(text, spot).replace("\r\n", "\n");
                    let new = revised(&old, &anchors.pointed(&section.text, file));
                    stored = hash_of(&new);
                    shelf.unlearn(&hash_of(&old));
                    splices.entry(file).or_default().push(Splice::replace(spot.clone(), new + "\n"));
                }
                (Fate::Inserted, spot) => {
                    let at = spot.as_ref().map_or(text.len(), |spot| spot.end);
                    splices.entry(file).or_default().push(Splice::lines_after(
                        text,
                        at,
                        &format!("\n{}\n", anchors.pointed(&section.text, file)),
                    ));
                }
                _ => {}
            }
            let is_restamped = match placing.fate {
                Fate::Updated | Fate::Inserted | Fate::Homeless => true,
                // The same edit was made on both sides.
                Fate::Copy => {
                    !job.is_settled
                        && placing
                            .stamp
                            .and_then(|old| self.old.get(old))
                            .is_some_and(|(home, _)| home == file)
                }
                _ => false,
            };
            let new = (file.clone(), Stamp { key: section.key.clone(), said: section.hash.clone(), stored });
            match placing.stamp.and_then(|index| stamps.get_mut(index)) {
                Some(old) if *is_leaving => *old = None,
                Some(old) if is_restamped => *old = Some(new),
                None if is_restamped && !is_leaving => stamps.push(Some(new)),
                _ => {}
            }
        }
        if leaving.contains(&true) {
            let mut is_claimed = vec![false; self.old.len()];
            for index in self.placings.iter().filter_map(|placing| placing.stamp) {
                is_claimed.get_mut(index).into_iter().for_each(|is_claimed| *is_claimed = true);
            }
            stamps
                .iter_mut()
                .zip(is_claimed)
                .filter(|(_, is_claimed)| !is_claimed)
                .for_each(|(lost, _)| *lost = None);
        }

        let mut by_file: BTreeMap<String, Vec<Stamp>> = self
            .old
            .iter()
            .map(|(file, _)| file.as_str())
            .chain(splices.keys().copied())
            .chain(files.iter().map(|file| file.name.as_str()))
            .map(|name| (name.to_owned(), Vec::new()))
            .collect();
        stamps.into_iter().flatten().for_each(|(file, stamp)| by_file.entry(file).or_default().push(stamp));
        let mut new_texts: HashMap<&str, String> = files
            .iter()
            .map(|file| (file.name.as_str(), anchors.pointed(&file.text(), &file.name)))
            .collect();
        for (name, own) in by_file {
            let present = self.snapshot.document(&name).map(|document| document.text.clone());
            let text = new_texts.remove(name.as_str()).or(present.clone()).unwrap_or_default();
            let mut all = stamps::read(&text);
            all.insert(job.source.path.clone(), own);
            let mut edits = splices.remove(name.as_str()).unwrap_or_default();
            edits.extend(stamps::splice(&text, &all));
            let text = splice::apply(&text, edits).text;
            if present.as_ref() != Some(&text) {
                self.snapshot.document(&name).map(|document| document.require_sound()).transpose()?;
                draft.write(&name, text)?;
                draft.document(&name).into_iter().for_each(|document| shelf.learn(document));
            }
        }
        Ok(())
    }

    fn count(&self, draft: &mut Draft, job: &mut Job<'_>, section: &Section, placing: &Placing, line: usize) {
        let (place, tally) = (format!("{}:{line}", job.source.path), &mut job.tally);
        tally.into.extend(placing.file.clone());
        if section.holds_forgotten {
            tally.forgotten += 1;
            draft.warn(format!("{place}: this section holds forgotten text, which is skipped"));
            // Forgetting is an edit in the store, so the rest of the section may be held up by it.
            if placing.fate != Fate::Edited {
                return;
            }
        }
        match (placing.fate, &placing.file) {
            (Fate::Unchanged, _) => tally.unchanged += 1,
            (Fate::Copy, _) => tally.copies += 1,
            (Fate::Updated, _) => tally.updated += 1,
            (Fate::Edited, Some(file)) => {
                tally.edited += 1;
                let file = self.snapshot.file(file);
                draft.warn(format!("{place}: this section changed, but was also edited in {file}, which is kept; bring the change over by hand"));
            }
            (Fate::Inserted | Fate::Homeless, Some(_)) => tally.added += 1,
            (Fate::Deleted, _) if !section.is_bare => tally.deleted += 1,
            _ => {}
        }
    }
}

/// Each section's stamp: one with its very text, or else the next that is left under its heading.
fn paired(sections: &[Section], old: &[(String, Stamp)]) -> Vec<Option<usize>> {
    let mut pairs = vec![None; sections.len()];
    let mut is_taken = vec![false; old.len()];
    for by_text in [true, false] {
        let mut free: HashMap<&str, VecDeque<usize>> = HashMap::new();
        for (index, ((_, stamp), _)) in
            old.iter().zip(&is_taken).enumerate().filter(|(_, (_, is_taken))| !**is_taken)
        {
            free.entry(if by_text { &stamp.said } else { &stamp.key }).or_default().push_back(index);
        }
        for (section, pair) in sections.iter().zip(&mut pairs).filter(|(_, pair)| pair.is_none()) {
            let wanted = if by_text { &section.hash } else { &section.key };
            *pair = free.get_mut(wanted.as_str()).and_then(VecDeque::pop_front);
            pair.and_then(|index| is_taken.get_mut(index)).into_iter().for_each(|is_taken| *is_taken = true);
        }
    }
    pairs
}
