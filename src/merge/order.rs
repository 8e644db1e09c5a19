//! Puts the members of one group in order.

use std::collections::{HashMap, HashSet};

use super::Versions;
use super::identity::Table;
use super::units::Form;
use crate::text::dates::Date;

/// `lists` holds the rows in each version's order. The result has each row of either side once.
pub(super) fn merge(table: &Table<'_>, [base, ours, theirs]: &Versions<Vec<usize>>) -> Vec<usize> {
    let [in_base, in_ours, in_theirs] =
        [base, ours, theirs].map(|rows| rows.iter().copied().collect::<HashSet<_>>());
    let is_shared = |row: &usize| in_ours.contains(row) && in_theirs.contains(row);
    let is_old = |row: &&usize| is_shared(row) && in_base.contains(row);
    let keeps_order = |side: &[usize]| side.iter().filter(is_old).eq(base.iter().filter(is_old));
    let spine = if keeps_order(ours) && !keeps_order(theirs) { theirs } else { ours };

    // Each side's own rows, under the shared row that they follow.
    let [mut our_runs, mut their_runs] = [ours, theirs].map(|side| {
        let mut runs: HashMap<Option<usize>, Vec<usize>> = HashMap::new();
        let mut anchor = None;
        for row in side {
            if is_shared(row) {
                anchor = Some(*row);
            } else {
                runs.entry(anchor).or_default().push(*row);
            }
        }
        runs
    });
    let is_oldest_first =
        [base, ours, theirs].into_iter().find_map(|rows| rises(table, rows)).unwrap_or(false);
    let mut order = Vec::with_capacity(ours.len() + theirs.len());
    for anchor in std::iter::once(None).chain(spine.iter().copied().filter(is_shared).map(Some)) {
        order.extend(anchor);
        let [mut ours, mut theirs] = [&mut our_runs, &mut their_runs]
            .map(|runs| runs.remove(&anchor).unwrap_or_default().into_iter().peekable());
        while let (Some(our), Some(their)) = (ours.peek(), theirs.peek()) {
            let is_theirs_next = precedes(table, *their, *our, is_oldest_first);
            order.extend(if is_theirs_next { theirs.next() } else { ours.next() });
        }
        order.extend(ours.chain(theirs));
    }
    order
}

fn traits(table: &Table<'_>, row: usize) -> (Option<Form>, Option<Date>) {
    let unit = table.units(row).into_iter().flatten().next();
    (unit.map(|unit| unit.form), unit.and_then(|unit| unit.date))
}

/// Whether the dates rise, if there are two that differ.
fn rises(table: &Table<'_>, rows: &[usize]) -> Option<bool> {
    let mut dates = rows.iter().filter_map(|row| traits(table, *row).1);
    let (first, last) = (dates.next()?, dates.next_back()?);
    (first != last).then_some(first < last)
}

fn precedes(table: &Table<'_>, row: usize, other: usize, is_oldest_first: bool) -> bool {
    // A heading would take in whatever followed it.
    let rank = |form| match form {
        Some(Form::Frame) => 0,
        Some(Form::Item | Form::Block) => 1,
        _ => 2,
    };
    match (traits(table, row), traits(table, other)) {
        ((form, _), (other, _)) if rank(form) != rank(other) => rank(form) < rank(other),
        ((_, Some(date)), (_, Some(other))) => date != other && (date < other) == is_oldest_first,
        _ => false,
    }
}
