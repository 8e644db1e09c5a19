//! Cuts one version of a file into the pieces that merge by themselves.

use std::collections::HashMap;

use crate::markdown::{Block, BlockKind, front_matter};
use crate::model::manifest::Section;
use crate::model::{Document, EntryRef, FileRole, Manifest, Shape};
use crate::text::{Span, dates::Date, lines, normalize, slice};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Form {
    /// A line of the module index that says that its list is empty.
    Placeholder,
    /// Front matter, the title, or a block that is no entry.
    Frame,
    Item,
    /// An entry that is neither an item nor under a heading of its own.
    Block,
    Headed,
    /// A heading over other units.
    Group,
}

#[derive(Debug)]
pub(super) struct Unit<'a> {
    pub(super) form: Form,
    /// What it goes by in every version, whatever its text. Entries are paired in a finer way.
    pub(super) name: String,
    pub(super) entry: Option<EntryRef<'a>>,
    /// The index of its group's unit.
    pub(super) parent: Option<usize>,
    pub(super) date: Option<Date>,
    /// The blank lines and rules before it.
    pub(super) gap: &'a str,
    pub(super) text: &'a str,
    span: Span,
}

#[derive(Debug)]
pub(super) struct Cut<'a> {
    /// In file order. With their gaps and the tail, they make up the whole text.
    pub(super) units: Vec<Unit<'a>>,
    pub(super) tail: &'a str,
}

impl<'a> Unit<'a> {
    fn new(form: Form, name: String, span: Span) -> Self {
        Self { form, name, entry: None, parent: None, date: None, gap: "", text: "", span }
    }
}

pub(super) fn cut(document: &Document) -> Cut<'_> {
    let text = document.text.as_str();
    let mut known =
        if document.role == FileRole::Manifest { of_manifest(document) } else { of_entries(document) };
    known.extend(
        document
            .title()
            .map(|title| (Unit::new(Form::Frame, "\0title".to_owned(), title.span.clone()), 0..0)),
    );
    if let Some(block) = front_matter::find(text) {
        let span = 0..block.end;
        known.push((Unit::new(Form::Frame, "\0front matter".to_owned(), span), 0..0));
    }
    known.sort_by_key(|(unit, _)| unit.span.start);

    let mut units: Vec<Unit<'_>> = Vec::with_capacity(known.len());
    // The groups around the current place, each with its end.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut at = 0;
    let mut known = known.into_iter().peekable();
    loop {
        // A manifest's title is a group too, and counts once.
        while known.next_if(|(unit, _)| unit.span.start < at).is_some() {}
        let next_start = known.peek().map_or(text.len(), |(unit, _)| unit.span.start);
        let (mut unit, reach) = match filled(document, at..next_start) {
            Some(span) => (Unit::new(Form::Frame, slice(text, &span).to_owned(), span), 0..0),
            None => match known.next() {
                Some(next) => next,
                None => return Cut { units, tail: slice(text, &(at..text.len())) },
            },
        };
        open.retain(|(_, end)| unit.span.start < *end);
        unit.parent = open.last().map(|(index, _)| *index);
        (unit.gap, unit.text) = (slice(text, &(at..unit.span.start)), slice(text, &unit.span));
        at = unit.span.end;
        if unit.form == Form::Group {
            open.push((units.len(), reach.end));
        }
        units.push(unit);
    }
}

/// The part of `span` from its first line that is neither blank nor a rule to its last.
fn filled(document: &Document, span: Span) -> Option<Span> {
    let blocks = document.blocks();
    let is_rule = |line: &Span| {
        let block = blocks.get(blocks.partition_point(|block| block.span.start < line.start));
        block.is_some_and(|block| block.kind == BlockKind::Rule && block.span.start == line.start)
    };
    let mut filled = lines::spans(&document.text, span)
        .filter(|line| !slice(&document.text, line).trim().is_empty() && !is_rule(line));
    let first = filled.next()?;
    Some(first.start..filled.last().map_or(first.end, |last| last.end))
}

/// Each unit comes with the span that its members lie in.
fn of_entries(document: &Document) -> Vec<(Unit<'_>, Span)> {
    let groups = document.groups().iter().map(|group| {
        let name = normalize::one_line(slice(&document.text, &group.title));
        (Unit { date: group.date, ..Unit::new(Form::Group, name, group.heading.clone()) }, group.span.clone())
    });
    let entries = document.entries().map(|entry| {
        let form = match entry.shape {
            Shape::Heading(_) => Form::Headed,
            Shape::Item => Form::Item,
            Shape::Block | Shape::Prose => Form::Block,
        };
        (
            Unit {
                entry: Some(entry),
                date: entry.date,
                ..Unit::new(form, String::new(), entry.span.clone())
            },
            0..0,
        )
    });
    groups.chain(entries).collect()
}

/// Modules and budgets are units. Routes are not: a line's meaning there hangs on the label above it.
fn of_manifest(document: &Document) -> Vec<(Unit<'_>, Span)> {
    let manifest = Manifest::read(document);
    let modules: HashMap<usize, &str> =
        manifest.modules.iter().map(|module| (module.span.start, module.name.as_str())).collect();
    let blocks = document.blocks();
    let mut units = Vec::new();
    for heading in &manifest.layout.headings {
        let reach = heading.heading.start..heading.end;
        units.push((Unit::new(Form::Group, heading.name.clone(), heading.heading.clone()), reach.clone()));
        if !matches!(heading.section, Section::Modules | Section::Budgets) {
            continue;
        }
        let below =
            blocks.get(blocks.partition_point(|block| block.span.start < reach.start)..).unwrap_or_default();
        let is_item = |block: &&Block| block.kind == BlockKind::Item && block.depth == 0;
        for item in below.iter().take_while(|block| block.span.start < reach.end).filter(is_item) {
            let subject = || slice(&document.text, &item.content).split(':').next().unwrap_or_default();
            let name = modules.get(&item.span.start).copied().unwrap_or_else(subject);
            let is_placeholder = heading.section == Section::Modules
                && name.starts_with("None")
                && !modules.contains_key(&item.span.start);
            let form = if is_placeholder { Form::Placeholder } else { Form::Item };
            units.push((Unit::new(form, name.to_owned(), item.span.clone()), 0..0));
        }
    }
    units
}
