//! Pools the files' budgets, and spends them on what matters most to the request.

use std::collections::BTreeMap;

use crate::model::{FieldName, FileRole, Kind};
use crate::pack::basket::Basket;
use crate::pack::rank::{CLEAR_SHARE, Reach};
use crate::pack::route::Via;

const ANY: usize = usize::MAX;
/// So many matches go before the modules' share, if they reach `CLEAR_SHARE` of the best score.
const MOST_CLEAR_MATCHES: usize = 5;
const RELEVANT: &str = "relevant to the request";
const OF_MODULE: &str = "its module was asked for";

pub(super) fn select(basket: &mut Basket<'_, '_>) {
    let files = &basket.files.present;
    basket.fill(ANY, "its Paths match", basket.wanted(|candidate| candidate.reach == Reach::Matches));

    // Past their own budget, constraints compete like the rest, so that they cannot starve the task.
    for (index, file) in
        files.iter().enumerate().filter(|(_, file)| file.document.role == FileRole::Core(Kind::Constraint))
    {
        let project_wide = basket
            .wanted(|candidate| candidate.file == index && candidate.entry.field(FieldName::Paths).is_none());
        basket.fill(file.budget, "project-wide constraint", project_wide);
    }

    let (clear, modules) = (clear_matches(basket), module_entries(basket));
    basket.fill(ANY, RELEVANT, clear.first().copied());
    for (_, entries) in modules.iter().filter(|(file, _)| matches!(files[**file].via, Via::Flag(_))) {
        // A module that was named gets one entry in, however little the query favours it.
        entries.iter().take(MOST_CLEAR_MATCHES).any(|index| basket.take(*index, &mut { ANY }, OF_MODULE));
    }
    basket.fill(ANY, RELEVANT, clear);

    // A module was routed for this very request, whether or not it shares words with the query.
    let mut share = basket.room.tokens / 2;
    for (served, (file, entries)) in modules.iter().enumerate() {
        let allowance = files[*file].budget.min(share / (modules.len() - served));
        share -= basket.fill(allowance, OF_MODULE, entries.iter().copied());
    }

    basket.fill(ANY, RELEVANT, basket.wanted(|candidate| candidate.score > 0.0));
    basket.fill(ANY, "routed, and there was room", basket.wanted(|_| true));
}

/// The few entries that the query's own words single out, best first.
fn clear_matches(basket: &Basket<'_, '_>) -> Vec<usize> {
    let found = basket.candidates.iter().filter(|candidate| candidate.is_found);
    let least = found.map(|candidate| candidate.score).fold(0.0, f32::max) * CLEAR_SHARE;
    basket
        .wanted(|candidate| candidate.reach == Reach::Open && candidate.is_found && candidate.score >= least)
        .take(MOST_CLEAR_MATCHES)
        .collect()
}

/// For each file that a path or a flag called for, its entries, best first.
fn module_entries(basket: &Basket<'_, '_>) -> BTreeMap<usize, Vec<usize>> {
    let mut modules: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for index in basket.wanted(|candidate| basket.files.present[candidate.file].via.is_specific()) {
        modules.entry(basket.candidates[index].file).or_default().push(index);
    }
    modules
}
