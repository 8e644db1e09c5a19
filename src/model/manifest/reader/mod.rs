//! Reads every manifest form: generated, hand-written and tabular.

mod routing;

use super::mentions::{file_names, starts_with_file};
use super::routes::RouteForm;
use super::{Manifest, Module, Protocol, Route, Section, SectionHeading, budgets, settings};
use crate::markdown::{Block, BlockKind, ProseLine, inline, prose_lines};
use crate::model::{Document, Problem, ProblemKind};
use crate::text::normalize::{self, slug};
use crate::text::{Span, lines, paths, slice};
use routing::Load;

const METADATA_KEYS: [&str; 3] = ["protocol_version", "initialized_with", "last_migrated_with"];

pub(super) fn read(document: &Document) -> Manifest {
    let text = document.text.as_str();
    let mut reader = Reader {
        text,
        manifest: Manifest::default(),
        lines: lines::Counter::new(text),
        line: 1,
        section: (Section::Other, 0),
        in_task: false,
        load: Load::Required,
        module_key: None,
    };
    reader.manifest.settings = settings::read(document, &mut reader.manifest.problems);
    for run in document.blocks().chunk_by(|_, next| next.heading_level().is_none()) {
        reader.heading(run);
        for part in run.split_inclusive(|block| block.kind == BlockKind::Table) {
            prose_lines(text, part).for_each(|line| reader.line(&line));
            part.last()
                .filter(|block| block.kind == BlockKind::Table)
                .into_iter()
                .for_each(|table| reader.table(table));
        }
    }
    reader.manifest
}

struct Reader<'a> {
    text: &'a str,
    manifest: Manifest,
    lines: lines::Counter<'a>,
    line: usize,
    /// The section that the reader is in, and its heading's level.
    section: (Section, u8),
    /// Whether files belong to the last route.
    in_task: bool,
    load: Load,
    /// The last module's key that a wrapped or nested line continues.
    module_key: Option<String>,
}

impl Reader<'_> {
    fn problem(&mut self, kind: ProblemKind, message: String) {
        self.manifest.problems.push(Problem::new(kind, self.line, message));
    }

    fn heading(&mut self, run: &[Block]) {
        let Some((block, level)) = run.first().and_then(|block| Some((block, block.heading_level()?))) else {
            return;
        };
        let title = normalize::one_line(slice(self.text, &block.content));
        let name = slug(&title);
        let is_nested = self.section.0 != Section::Other && level > self.section.1;
        (self.in_task, self.load, self.module_key) =
            (is_nested && self.section.0 == Section::Tasks, Load::Required, None);
        if self.in_task {
            self.manifest.routes.push(Route::new(&title, block.span.clone(), RouteForm::Heading));
        } else if !is_nested || (self.section.1 == 1 && section_named(&name) != Section::Other) {
            self.section = (section_named(&name), level);
        }
        let end = run.iter().rfind(|block| block.depth == 0).unwrap_or(block).span.end;
        self.manifest.layout.headings.push(SectionHeading {
            section: self.section.0,
            name,
            heading: block.span.clone(),
            end,
        });
    }

    fn line(&mut self, line: &ProseLine) {
        self.line = self.lines.line_at(line.span.start);
        let content = normalize::canonical(slice(self.text, &line.content));
        let content = content.split("<!--").next().unwrap_or_default().trim();
        match self.section.0 {
            Section::Protocol | Section::Other => self.metadata(line, content),
            Section::Tasks if !self.in_task => self.route_line(line, content),
            Section::Always | Section::Tasks => self.file_line(line, content),
            Section::Modules => self.module_line(line, content),
            Section::Budgets => self.budget(
                content
                    .split_once([':', '：', '=', '—', '–'])
                    .or_else(|| content.split_once(' '))
                    .filter(|_| line.item.is_some()),
            ),
        }
    }

    fn metadata(&mut self, line: &ProseLine, content: &str) {
        let Some((key, value)) = content.split_once([':', '：']) else { return };
        let key = slug(key).replace('-', "_");
        if key == "protocol_version" {
            let value = value.trim_matches([' ', '\t', '\u{a0}', '*', '`', '"', '\'']);
            let declared = Protocol::parse(value, self.section.0 != Section::Protocol);
            self.manifest.protocol = match self.manifest.protocol.version() {
                Some(earlier) if declared != self.manifest.protocol => {
                    Protocol::Unreadable(format!("{earlier} and {value}"))
                }
                _ => declared,
            };
            if let Some(fault) = self.manifest.protocol.fault() {
                self.problem(ProblemKind::UnsupportedVersion, fault);
            }
        }
        if METADATA_KEYS.contains(&key.as_str()) {
            self.manifest.layout.metadata.push((key, line.span.clone()));
        }
    }

    fn table(&mut self, table: &Block) {
        for (start, cells) in table.table_rows(self.text) {
            self.line = self.lines.line_at(start);
            let Some((first, others)) = cells.split_first() else { continue };
            let span: Span = lines::whole(self.text, &(start..start + 1));
            if self.section.0 == Section::Budgets {
                self.budget(others.first().map(|amount| (*first, *amount)));
            } else if let Some(listed) = others
                .iter()
                .find(|cell| !file_names(cell).is_empty())
                .filter(|_| file_names(first).is_empty())
            {
                let title = normalize::one_line(first.trim_matches(['*', '`']));
                self.manifest.routes.push(Route::new(&title, span, RouteForm::TableRow));
                self.in_task = false;
                self.extend_last_route(&normalize::canonical(listed));
            }
        }
    }

    fn module_line(&mut self, line: &ProseLine, content: &str) {
        if let Some(item) = line.item.filter(|item| item.depth == 0) {
            self.module_key = None;
            let Some(written) = file_names(content).into_iter().next().filter(|_| starts_with_file(content))
            else {
                return;
            };
            let Some(name) = self.inside_store(&written) else { return };
            let trigger = content
                .rsplit_once(&format!("{written})"))
                .or_else(|| content.split_once(&written))
                .map_or("", |(_, after)| after);
            let description = normalize::one_line(
                trigger.trim_start_matches(['`', '*', ':', '：', '-', '–', '—', ' ', '\t']),
            );
            let span = line.span.start..item.end;
            self.manifest.module_places.entry(name.clone()).or_insert(self.manifest.modules.len());
            self.manifest.modules.push(Module {
                name,
                paths: Vec::new(),
                tasks: Vec::new(),
                description,
                activation: None,
                span,
                line: self.line,
            });
            self.module_key = Some("description".to_owned());
            return;
        }
        let Some(module) =
            self.manifest.modules.last_mut().filter(|module| module.span.contains(&line.span.start))
        else {
            return;
        };
        let keyed = inline::labelled(content).filter(|_| line.item.is_some());
        self.module_key = keyed.map(|(key, _)| key.to_ascii_lowercase()).or(self.module_key.take());
        let outcome = module.set(
            self.module_key.as_deref().unwrap_or("description"),
            keyed.map_or(content, |(_, value)| value),
        );
        if let Err(fault) = outcome {
            self.problem(ProblemKind::UnreadLine, fault);
        }
    }

    fn budget(&mut self, line: Option<(&str, &str)>) {
        let Some((subject, amount)) = line else { return };
        let subject = subject.trim().trim_matches('`').trim_start_matches("**").trim_end_matches("**");
        let pattern = file_names(subject)
            .into_iter()
            .next()
            .or_else(|| subject.ends_with('/').then(|| subject.to_owned()));
        match (budgets::amount(amount), pattern.as_deref().and_then(paths::relative)) {
            (Ok(Some(tokens)), Some(pattern)) if !slug(subject).contains("entry") => {
                self.manifest.budgets.declared.push((pattern, tokens))
            }
            (Ok(Some(tokens)), _) if slug(subject).contains("decision") => {
                self.manifest.budgets.one_decision = Some(tokens)
            }
            (Err(fault), Some(pattern)) => {
                self.problem(ProblemKind::UnreadLine, format!("the budget of {pattern} is ignored: {fault}"))
            }
            _ => {}
        }
    }
}

fn section_named(name: &str) -> Section {
    let name = name.trim_start_matches(|character: char| character.is_ascii_digit() || character == '-');
    match name {
        "memorycustodian-protocol" | "memory-custodian-protocol" | "protocol" => Section::Protocol,
        "always-load" | "always-loaded" | "default-loading" | "default-load" | "default-context" => {
            Section::Always
        }
        "load-by-task" | "task-routing" | "task-routes" => Section::Tasks,
        "optional-module-index"
        | "module-index"
        | "optional-modules"
        | "enabled-rules"
        | "enabled-profiles"
        | "enabled-areas" => Section::Modules,
        // A remark may follow, as in `Always load (keep this short)`.
        _ if name.starts_with("always-load-") => Section::Always,
        _ if name.starts_with("load-by-task") || name.starts_with("task-routing-") => Section::Tasks,
        _ if name.starts_with("optional-module-index-") => Section::Modules,
        _ if name.starts_with("context-budget") || name.ends_with("budget") || name.ends_with("budgets") => {
            Section::Budgets
        }
        _ => Section::Other,
    }
}
