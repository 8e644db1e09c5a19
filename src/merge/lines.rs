//! Merging by line, for what is no entry, and conflict markers.

use similar::TextMerge;

use super::{Merged, Versions};

pub(super) fn merge([base, ours, theirs]: Versions<&str>, marker_size: usize) -> Merged {
    let mut merge = TextMerge::from_lines(base, ours, theirs);
    merge.conflict_marker_size(marker_size).labels("base", "ours", "theirs");
    Merged { text: merge.to_string(), conflicts: merge.conflict_count() }
}

/// Both texts are whole lines.
pub(super) fn conflict(ours: &str, theirs: &str, marker_size: usize) -> Merged {
    let [open, middle, close] = ["<", "=", ">"].map(|mark| mark.repeat(marker_size));
    Merged { text: format!("{open} ours\n{ours}{middle}\n{theirs}{close} theirs\n"), conflicts: 1 }
}

/// One conflict, from the first line in which the sides differ to the last.
pub(super) fn conflict_around_changes([_, ours, theirs]: Versions<&str>, marker_size: usize) -> Merged {
    let [ours, theirs] = [ours, theirs].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let shared = ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
    let ((head, ours), (_, theirs)) = (ours.split_at(shared), theirs.split_at(shared));
    let shared = ours.iter().rev().zip(theirs.iter().rev()).take_while(|(a, b)| a == b).count();
    let ((ours, tail), (theirs, _)) =
        (ours.split_at(ours.len() - shared), theirs.split_at(theirs.len() - shared));
    let middle = conflict(&ours.concat(), &theirs.concat(), marker_size).text;
    Merged { text: head.concat() + &middle + &tail.concat(), conflicts: 1 }
}
