//! The protocol's token count: one per match of `[A-Za-z0-9_]+|[^\sA-Za-z0-9_]`.
//!
//! Counts add up over pieces that white space separates, which is what lets a pack be fitted
//! piece by piece.

pub(crate) fn count(text: &str) -> usize {
    let mut tokens = 0;
    let mut in_word = false;
    for character in text.chars() {
        let is_word = character.is_ascii_alphanumeric() || character == '_';
        tokens += usize::from(if is_word { !in_word } else { !is_space(character) });
        in_word = is_word;
    }
    tokens
}

/// Python's `\s`, which the protocol's count was defined with, also covers four separators.
fn is_space(character: char) -> bool {
    character.is_whitespace() || ('\x1c'..='\x1f').contains(&character)
}

#[cfg(test)]
mod tests {
    use super::count;

    #[test]
    fn words_count_once_and_other_characters_each() {
        assert_eq!(count("snake_case, v2.1\n"), 5);
        assert_eq!(count("日本語 café"), 5);
        assert_eq!(count(" \t\u{a0}\u{1f}"), 0);
    }
}
