//! Runs every command and every batch that the skill and the adapters quote.

use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::add;
use crate::harness::Project;

enum Quote {
    Command(String),
    Batch(String),
}

fn quotes(markdown: &str) -> Vec<Quote> {
    let (mut quotes, mut fence) = (Vec::new(), None);
    let command = |text: &str| text.starts_with("custodian ").then(|| Quote::Command(text.to_owned()));
    for event in Parser::new(markdown) {
        match event {
            Event::Code(code) => quotes.extend(command(&code)),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(tag))) => fence = Some((tag, String::new())),
            Event::Text(text) => fence.iter_mut().for_each(|(_, body)| body.push_str(&text)),
            Event::End(TagEnd::CodeBlock) => match fence.take() {
                Some((tag, body)) if &*tag == "yaml" => quotes.push(Quote::Batch(body)),
                Some((_, body)) => quotes.extend(body.lines().filter_map(command)),
                None => {}
            },
            _ => {}
        }
    }
    quotes
}

/// Splits as a shell does, for commands that hold only words and quotes.
fn words(command: &str) -> Vec<String> {
    let (mut words, mut quote) = (vec![String::new()], None);
    for mark in command.chars() {
        match (mark, quote) {
            ('"' | '\'', None) => quote = Some(mark),
            (_, Some(open)) if open == mark => quote = None,
            (' ', None) => words.push(String::new()),
            _ => words.last_mut().unwrap().push(mark),
        }
    }
    words
}

/// Follows one page from top to bottom in a project of its own, and counts the commands.
fn follow(page: &Path) -> usize {
    let project = Project::empty();
    project.write("CLAUDE.md", "# Notes\n\n## Migrations\n\nNever edit a released one.\n").ok(&["init"]);
    project.memory("brief.md", "# Project Brief\n\nA recipe book.\n");
    project.memory("handbook/releases.md", "# Releases\n\nTag first.\n").commit("Start");
    let candidates = ["Tests need a clock.", "The cache is cold."].map(|text| add(&project, &[text]));
    let (mut plan, mut count) = (String::new(), 0);
    for (step, quote) in quotes(&std::fs::read_to_string(page).unwrap()).into_iter().enumerate() {
        // Each step that names an entry gets a live one.
        let entry = || add(&project, &[&format!("Shelf {step} holds flour."), "--type", "decision"]);
        let command = match quote {
            Quote::Command(command) => command,
            Quote::Batch(batch) => {
                let batch = batch.replace("OTHER_CANDIDATE", &format!("'{}'", candidates[1]));
                let batch = batch.replace("CANDIDATE", &format!("'{}'", candidates[0]));
                let batch = batch.replace("ID", &format!("'{}'", entry()));
                project.write("batch.yaml", batch.replace("CHAPTER", "handbook/releases.md"));
                continue;
            }
        };
        let fill = |word: String| match word.as_str() {
            "ID" => entry(),
            "TEXT" => format!("Oven {step} runs hot."),
            "WORDS" => "releases".to_owned(),
            "HOST" => "claude".to_owned(),
            "CHAPTER" => "handbook/releases.md".to_owned(),
            "BATCH" => "batch.yaml".to_owned(),
            "PLAN" => plan.clone(),
            _ => word,
        };
        let arguments: Vec<String> = words(&command).into_iter().skip(1).map(fill).collect();
        let run = project.run(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
        assert_eq!(run.code, Some(0), "{}: `{command}`\n{}{}", page.display(), run.stdout, run.stderr);
        plan = run.stdout.lines().find_map(|line| line.strip_prefix("Plan: ")).unwrap_or_default().to_owned();
        count += 1;
    }
    count
}

#[test]
fn every_quoted_command_succeeds() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pending = vec![root.join("skills"), root.join("adapters")];
    while let Some(path) = pending.pop() {
        if path.is_dir() && !path.is_symlink() {
            pending.extend(std::fs::read_dir(path).unwrap().map(|child| child.unwrap().path()));
        } else if path.extension().is_some_and(|ending| ending == "md") {
            assert!(follow(&path) > 0, "{} quotes no command", path.display());
        }
    }
}
