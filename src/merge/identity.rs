//! Says which units of the three versions are the same thing.

use std::collections::{HashMap, VecDeque};

use super::Versions;
use super::units::{Cut, Form, Unit};
use crate::diff::pairing;
use crate::model::{EntryRef, FileRole};

/// One thing, and the index of its unit in each version that has it.
#[derive(Debug, Default)]
pub(super) struct Row {
    pub(super) places: Versions<Option<usize>>,
    /// A side's unit was taken for this thing only because it stands where the thing stood.
    pub(super) is_guessed: bool,
}

pub(super) struct Table<'a> {
    pub(super) cuts: &'a Versions<Cut<'a>>,
    pub(super) rows: Vec<Row>,
    /// The row of each unit. The ancestor's units take the first rows, in order.
    pub(super) row_of: Versions<Vec<usize>>,
}

/// A unit's group, form and name.
type Name<'a> = (Option<usize>, Form, &'a str);

impl<'a> Table<'a> {
    pub(super) fn of(cuts: &'a Versions<Cut<'a>>, role: FileRole) -> Self {
        let count = cuts[0].units.len();
        let rows =
            (0..count).map(|index| Row { places: [Some(index), None, None], is_guessed: false }).collect();
        let mut table = Self { cuts, rows, row_of: [(0..count).collect(), Vec::new(), Vec::new()] };
        // What our side added, so that theirs can add the same.
        let mut added: HashMap<Name<'a>, VecDeque<usize>> = HashMap::new();
        for side in [1, 2] {
            let mut partners = by_entry(&cuts[0].units, &cuts[side].units);
            by_name(&cuts[0].units, &cuts[side].units, &mut partners);
            let guessed = by_place(&cuts[0].units, &cuts[side].units, &mut partners, role);
            guessed.into_iter().for_each(|row| table.rows[row].is_guessed = true);
            for (index, (unit, partner)) in cuts[side].units.iter().zip(partners).enumerate() {
                let group = unit.parent.map(|parent| table.row_of[side][parent]);
                let name = || match unit.entry {
                    Some(entry) => (None, Form::Block, entry.id()),
                    None => (group, unit.form, unit.name.as_str()),
                };
                let twin = || added.get_mut(&name()).filter(|_| side == 2)?.pop_front();
                let row = partner.or_else(twin).unwrap_or(table.rows.len());
                if row == table.rows.len() {
                    table.rows.push(Row::default());
                    // Two equal lines of the changelog tell of two changes.
                    if side == 1 && !(role == FileRole::Changelog && unit.entry.is_some()) {
                        added.entry(name()).or_default().push_back(row);
                    }
                }
                table.rows[row].places[side] = Some(index);
                table.row_of[side].push(row);
            }
        }
        table
    }

    pub(super) fn units(&self, row: usize) -> Versions<Option<&'a Unit<'a>>> {
        [0, 1, 2].map(|side| self.cuts[side].units.get(self.rows[row].places[side]?))
    }

    /// The row of the group that `row` lies in on `side`.
    pub(super) fn parent(&self, row: usize, side: usize) -> Option<usize> {
        self.row_of[side].get(self.units(row)[side]?.parent?).copied()
    }
}

/// For each unit of a side, the index of its ancestor.
type Partners = Vec<Option<usize>>;

fn by_entry<'a>(base: &[Unit<'a>], side: &[Unit<'a>]) -> Partners {
    let entries = |units: &[Unit<'a>]| -> (Vec<usize>, Vec<EntryRef<'a>>) {
        units.iter().enumerate().filter_map(|(index, unit)| Some((index, unit.entry?))).unzip()
    };
    let ((old_places, old), (new_places, new)) = (entries(base), entries(side));
    let mut partners = vec![None; side.len()];
    for (place, partner) in new_places.into_iter().zip(pairing::pair(&old, &new)) {
        partners[place] = partner.map(|index| old_places[index]);
    }
    partners
}

fn by_name(base: &[Unit<'_>], side: &[Unit<'_>], partners: &mut Partners) {
    let mut waiting: HashMap<Name<'_>, VecDeque<usize>> = HashMap::new();
    for (index, unit) in base.iter().enumerate().filter(|(_, unit)| unit.entry.is_none()) {
        waiting.entry((unit.parent, unit.form, &unit.name)).or_default().push_back(index);
    }
    for (index, unit) in side.iter().enumerate().filter(|(_, unit)| unit.entry.is_none()) {
        let parent = unit.parent.map(|parent| partners[parent]);
        if parent != Some(None) {
            let queue = waiting.get_mut(&(parent.flatten(), unit.form, unit.name.as_str()));
            partners[index] = queue.and_then(VecDeque::pop_front);
        }
    }
}

/// Takes a new unit for a rewrite of the one that vanished from its place. Were it counted as a
/// removal and an addition, two rewrites of one entry would merge without a word.
fn by_place(base: &[Unit<'_>], side: &[Unit<'_>], partners: &mut Partners, role: FileRole) -> Vec<usize> {
    let mut is_taken = vec![false; base.len()];
    partners.iter().flatten().for_each(|index| is_taken[*index] = true);
    let mut guessed = Vec::new();
    let mut next = 0;
    for (unit, partner) in side.iter().zip(partners.iter_mut()) {
        let is_alike = |old: &Unit<'_>| {
            old.form == unit.form
                && old.date == unit.date
                && match old.entry.zip(unit.entry) {
                    Some((old, new)) => role != FileRole::Changelog && pairing::may_be_same(old, new),
                    None => role != FileRole::Manifest || unit.form == Form::Frame,
                }
        };
        if partner.is_none() && base.get(next).is_some_and(is_alike) && !is_taken[next] {
            (*partner, is_taken[next]) = (Some(next), true);
            guessed.push(next);
        }
        next = partner.map_or(next, |index| index + 1);
    }
    guessed
}
