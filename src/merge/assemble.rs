//! Joins the merged units into a file, with the spacing that their versions had.

use std::collections::{HashMap, HashSet};

use super::content::Piece;
use super::identity::Table;
use super::units::{Form, Unit};
use super::{Merged, Versions, content, order, settled};
use crate::text::Span;

/// The merged file, and the place of each entry that it should hold.
pub(super) fn assemble(table: &Table<'_>, marker_size: usize) -> (Merged, Vec<Span>) {
    let mut merged = Merged { text: String::new(), conflicts: 0 };
    let mut entries = Vec::new();
    let mut previous = None;
    for (row, piece) in survivors(table, marker_size) {
        merged.text.push_str(previous.map_or("", |previous| gap(table, previous, row)));
        merged.text.push_str(&piece.text);
        merged.conflicts += piece.conflicts;
        if any_unit(table, row).is_some_and(|unit| unit.entry.is_some()) {
            entries.push(merged.text.len() - piece.text.len()..merged.text.len());
        }
        previous = Some(row);
    }
    let tails = table.cuts.each_ref().map(|cut| cut.tail);
    merged.text.push_str(settled(tails).unwrap_or(tails[1]));
    (merged, entries)
}

fn any_unit<'a>(table: &Table<'a>, row: usize) -> Option<&'a Unit<'a>> {
    let [base, ours, theirs] = table.units(row);
    ours.or(theirs).or(base)
}

/// The rows that remain, in file order, each with its text.
fn survivors<'a>(table: &Table<'a>, marker_size: usize) -> Vec<(usize, Piece<'a>)> {
    let homes: Vec<Option<usize>> = (0..table.rows.len()).map(|row| home(table, row)).collect();
    let mut members: HashMap<Option<usize>, Versions<Vec<usize>>> = HashMap::new();
    for (side, rows) in table.row_of.iter().enumerate() {
        for row in rows.iter().filter(|row| table.parent(**row, side) == homes[**row]) {
            members.entry(homes[*row]).or_default()[side].push(*row);
        }
    }
    let mut pieces = Vec::new();
    add_members(table, &mut members, None, marker_size, &mut pieces);
    // One side may empty a list of modules while the other adds to it.
    let is = |row: usize, form: Form| any_unit(table, row).is_some_and(|unit| unit.form == form);
    let filled: HashSet<_> =
        pieces.iter().filter(|(row, _)| is(*row, Form::Item)).map(|(row, _)| homes[*row]).collect();
    pieces.retain(|(row, _)| !(is(*row, Form::Placeholder) && filled.contains(&homes[*row])));
    pieces
}

/// The group that a row ends up in.
fn home(table: &Table<'_>, row: usize) -> Option<usize> {
    let parents = [0, 1, 2].map(|side| table.parent(row, side));
    match table.rows[row].places {
        // Were groups to move too, two of them could end up inside each other.
        [Some(_), Some(_), Some(_)] if any_unit(table, row).is_some_and(|unit| unit.form != Form::Group) => {
            settled(parents).unwrap_or(parents[1])
        }
        [_, Some(_), _] => parents[1],
        [_, None, _] => parents[2],
    }
}

fn add_members<'a>(
    table: &Table<'a>,
    members: &mut HashMap<Option<usize>, Versions<Vec<usize>>>,
    group: Option<usize>,
    marker_size: usize,
    pieces: &mut Vec<(usize, Piece<'a>)>,
) {
    let Some(lists) = members.remove(&group) else { return };
    for row in order::merge(table, &lists) {
        let piece = content::merge(table.units(row), table.rows[row].is_guessed, marker_size);
        let Some(heading) = any_unit(table, row).filter(|unit| unit.form == Form::Group) else {
            pieces.extend(piece.map(|piece| (row, piece)));
            continue;
        };
        // One side may drop a heading with its last item while the other adds an item under it.
        let is_dropped = piece.is_none();
        let had_members = [1, 2].map(|side| {
            let next = table.rows[row].places[side].and_then(|place| table.cuts[side].units.get(place + 1));
            next.is_some_and(|next| next.parent == table.rows[row].places[side])
        });
        pieces.push((row, piece.unwrap_or_else(|| Piece::clean(heading.text))));
        let before = pieces.len();
        add_members(table, members, Some(row), marker_size, pieces);
        let is_emptied = heading.date.is_some() && had_members == [true, true];
        if pieces.len() == before && (is_dropped || is_emptied) {
            pieces.pop();
        }
    }
}

/// What stands between two rows: what stood there, or else what stands between their likes.
fn gap<'a>(table: &Table<'a>, previous: usize, row: usize) -> &'a str {
    let (before, own) = (table.rows[previous].places, table.rows[row].places);
    let unit = |side: usize, place: usize| table.cuts[side].units.get(place);
    let known = [0, 1, 2].map(|side| {
        let place = own[side].filter(|place| before[side].is_some_and(|before| before + 1 == *place))?;
        Some(unit(side, place)?.gap)
    });
    let forms = [previous, row].map(|row| any_unit(table, row).map(|unit| unit.form));
    let ending_at = |side: usize, place: usize| {
        let (first, second) = (unit(side, place.checked_sub(1)?)?, unit(side, place)?);
        (forms == [Some(first.form), Some(second.form)]).then_some(second.gap)
    };
    let alike = |side: usize| {
        own[side].and_then(|place| ending_at(side, place)).or_else(|| ending_at(side, before[side]? + 1))
    };
    let plain = if matches!(forms, [Some(Form::Item | Form::Group), Some(Form::Item)]) { "" } else { "\n" };
    (settled(known).flatten().or(known[1]).or(known[2]))
        .or_else(|| [1, 2, 0].into_iter().find_map(alike))
        .unwrap_or(plain)
}
