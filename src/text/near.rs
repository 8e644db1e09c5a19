//! Names close to a wrong one.

use super::normalize::caseless;

const MOST_SUGGESTIONS: usize = 3;
const LEAST_SIMILARITY: f64 = 0.8;
/// Comparing is quadratic in length, and nobody mistypes a name this long.
const LONGEST_NAME: usize = 200;

/// The few of `known` that are most like `wrong`, best first.
pub(crate) fn names<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> Vec<String> {
    if wrong.len() > LONGEST_NAME {
        return Vec::new();
    }
    let wrong = caseless(wrong);
    let mut close: Vec<(f64, String)> = known
        .into_iter()
        .filter_map(|name| {
            let similarity = strsim::jaro_winkler(&wrong, &caseless(name.as_ref()));
            (similarity >= LEAST_SIMILARITY).then(|| (similarity, name.as_ref().to_owned()))
        })
        .collect();
    close.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    close.dedup();
    close.into_iter().take(MOST_SUGGESTIONS).map(|(_, name)| name).collect()
}
