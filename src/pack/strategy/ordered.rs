//! Fills each file's own budget from the top, as Protocol 0.5 does.

use crate::pack::basket::Basket;
use crate::pack::rank::Reach;

pub(super) fn select(basket: &mut Basket<'_, '_>) {
    let (files, candidates) = (basket.files, basket.candidates);
    let mut order: Vec<_> =
        candidates.iter().enumerate().filter(|(_, candidate)| candidate.reach != Reach::OtherPaths).collect();
    order.sort_by_key(|(_, candidate)| (candidate.file, candidate.entry.span.start));
    for in_file in order.chunk_by(|a, b| a.1.file == b.1.file) {
        let file = in_file.first().and_then(|(_, candidate)| files.present.get(candidate.file));
        let mut allowance = file.map_or(0, |file| file.budget);
        for (index, _) in in_file {
            if !basket.take(*index, &mut allowance, "within its file's budget") {
                break;
            }
        }
    }
}
