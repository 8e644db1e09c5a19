//! Pools the files' budgets, and spends them on what matters most to the request.

use crate::model::{FieldName, FileRole, Kind};
use crate::pack::basket::Basket;
use crate::pack::rank::Reach;

pub(super) fn select(basket: &mut Basket<'_, '_>) {
    let files = &basket.files.present;
    basket.fill(usize::MAX, "its Paths match", |candidate| candidate.reach == Reach::Matches);

    // Past their own budget, constraints compete like the rest, so that they cannot starve the task.
    for (index, file) in
        files.iter().enumerate().filter(|(_, file)| file.document.role == FileRole::Core(Kind::Constraint))
    {
        basket.fill(file.budget, "project-wide constraint", |candidate| {
            candidate.file == index && candidate.entry.field(FieldName::Paths).is_none()
        });
    }

    // A module was routed for this very request, whether or not it shares words with the query.
    let mut share = basket.room.tokens / 2;
    let modules: Vec<_> = files.iter().enumerate().filter(|(_, file)| file.via.is_specific()).collect();
    for (served, (index, file)) in modules.iter().enumerate() {
        let allowance = file.budget.min(share / (modules.len() - served));
        share -= basket.fill(allowance, "its module was asked for", |candidate| candidate.file == *index);
    }

    basket.fill(usize::MAX, "relevant to the request", |candidate| candidate.score > 0.0);
    basket.fill(usize::MAX, "routed, and there was room", |_| true);
}
