//! Finds the decision that a superseded one names as its successor.

use std::collections::HashMap;

use super::standing::Standing;
use super::{Decision, leading_number};
use crate::import::Job;
use crate::import::format::Format;
use crate::markdown::inline;
use crate::text::{paths, slice};

/// For each decision, the index of its successor. A name that fits two, or closes a circle, is no link.
pub(super) fn successors(jobs: &[&mut Job<'_>], decisions: &[Decision]) -> Vec<Option<usize>> {
    let path = |decision: &Decision| jobs.get(decision.job).map_or("", |job| job.source.path.as_str());
    let is_record =
        |decision: &Decision| jobs.get(decision.job).is_some_and(|job| job.source.format == Format::Adr);
    // Numbers count within a folder of records, or within one log.
    let series = |decision: &Decision| {
        if is_record(decision) { paths::parent(path(decision)) } else { path(decision) }
    };
    let mut by_number: HashMap<(&str, u64), Option<usize>> = HashMap::new();
    let mut by_path: HashMap<&str, usize> = HashMap::new();
    for (index, decision) in decisions.iter().enumerate() {
        by_path.extend(is_record(decision).then(|| (path(decision), index)));
        if let Some(number) = decision.number {
            by_number
                .entry((series(decision), number))
                .and_modify(|twice| *twice = None)
                .or_insert(Some(index));
        }
    }
    let named = |decision: &Decision| {
        let status = decision.successor.as_str();
        let lower = status.to_ascii_lowercase();
        let retired = ["superseded", "superceded", "replaced", "deprecated"]
            .iter()
            .find_map(|word| lower.find(word))?;
        let by = retired + slice(&lower, &(retired..lower.len())).find("by")? + 2;
        let name = slice(status, &(by..status.len())).trim_start_matches([' ', ':', '*', '\n', '\r']);
        let linked = inline::links(name).into_iter().next().and_then(|link| {
            let file =
                percent_encoding::percent_decode_str(link.target.split('#').next()?).decode_utf8_lossy();
            by_path.get(paths::resolve(path(decision), &file)?.as_str()).copied()
        });
        linked.or_else(|| *by_number.get(&(series(decision), leading_number(name)?.0))?)
    };
    let mut successors: Vec<Option<usize>> = decisions
        .iter()
        .map(|decision| named(decision).filter(|_| decision.standing == Standing::Superseded))
        .collect();

    // Each walk marks its path; meeting its own mark again is a circle.
    let mut walks: Vec<Option<usize>> = vec![None; decisions.len()];
    for start in 0..decisions.len() {
        let mut at = start;
        while let Some((walk @ None, link)) = walks.get_mut(at).zip(successors.get_mut(at)) {
            *walk = Some(start);
            match *link {
                Some(next) if walks.get(next) == Some(&Some(start)) => *link = None,
                Some(next) => at = next,
                None => {}
            }
        }
    }
    successors
}
