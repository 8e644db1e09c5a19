//! Binds sections into chapters: as small as a short table of contents allows.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::NewFile;
use super::sections::Section;
use super::shelf::{Shelf, stem_of};
use crate::import::Source;
use crate::import::format::{self, plain};
use crate::markdown::inline;
use crate::markdown::splice::{self, Splice};
use crate::model::Snapshot;
use crate::text::{normalize, paths, slice, tokens};

/// What the handbook's lines may take of every pack: the frame that a default budget allows, less
/// the header and the rule above them.
const CONTENTS_TOKENS: usize = 250;
/// A source gets this much however full the table is.
const FEWEST_TOKENS: usize = 40;
/// A pack shows no more of a title.
const LONGEST_TITLE: usize = 100;
/// A chapter over such a size is cut again at its subheadings. The first that fits is taken.
const LARGE_BYTES: [usize; 3] = [6_000, 12_000, usize::MAX];

/// The tokens that are left for new chapters' lines.
pub(super) fn room(snapshot: &Snapshot) -> usize {
    let used = snapshot.chapters().map(|chapter| line_cost(chapter.id(), &chapter.title()));
    CONTENTS_TOKENS.saturating_sub(used.sum())
}

fn line_cost(name: &str, title: &str) -> usize {
    tokens::count(&format!("- {name} {}", normalize::shortened(title, LONGEST_TITLE)))
}

#[derive(Clone)]
struct Chapter<'a> {
    sections: Vec<&'a Section>,
    /// One for each topic that it covers.
    titles: Vec<&'a str>,
    bytes: usize,
}

impl Chapter<'_> {
    fn cost(&self) -> usize {
        let name = format!("handbook/{}.md", stem_of(self.titles.first().unwrap_or(&"")));
        line_cost(&name, &self.titles.iter().take(LONGEST_TITLE).copied().collect::<Vec<_>>().join("; "))
    }
}

pub(super) fn bind<'a>(
    sections: &[&'a Section],
    source: &Source,
    room: usize,
    shelf: &mut Shelf,
) -> Vec<NewFile<'a>> {
    let fits = |chapters: &Vec<Chapter<'_>>| {
        chapters.len() < 2 || chapters.iter().map(Chapter::cost).sum::<usize>() <= room.max(FEWEST_TOKENS)
    };
    let mut cuts = LARGE_BYTES.into_iter().map(|large| cut(sections, large, true));
    let chapters = cuts.find(fits).unwrap_or_else(|| {
        let topics = cut(sections, LARGE_BYTES[1], true);
        let sizes = std::iter::successors(Some(256_usize), |size| size.checked_add(size / 4));
        sizes.map(|size| merged(&topics, size)).find(fits).unwrap_or(topics)
    });
    let bound = chapters.into_iter().map(|chapter| {
        let first = chapter.sections.first().map_or("", |first| &first.title);
        let title = match chapter.titles.as_slice() {
            [] => format!("Introduction to {}", paths::file_name(&source.path)),
            titles => normalize::shortened(&titles.join("; "), LONGEST_TITLE),
        };
        let is_titled = chapter.titles == [first];
        let words = chapter.titles.first().copied().unwrap_or("introduction");
        // `# CLAUDE.md` says nothing of what follows it.
        let is_file_name = [paths::file_name(&source.path), format::stem(&source.path)].contains(&words);
        NewFile {
            name: shelf.free_name("handbook/", if is_file_name { "introduction" } else { words }),
            opening: if is_titled { String::new() } else { format!("# {title}\n\n") },
            sections: chapter.sections,
        }
    });
    bound.collect()
}

/// Cuts at the highest headings after the first. Headings with nothing under them join what follows.
fn cut<'a>(sections: &[&'a Section], large: usize, is_top: bool) -> Vec<Chapter<'a>> {
    let bytes = sections.iter().map(|section| section.text.len()).sum();
    let first_level = sections.first().map_or(0, |first| first.level);
    let Some(level) =
        sections.iter().skip(1).map(|section| section.level).min().filter(|_| is_top || bytes > large)
    else {
        let titles = sections.first().map(|first| first.title.as_str()).filter(|title| !title.is_empty());
        return vec![Chapter { sections: sections.to_vec(), titles: titles.into_iter().collect(), bytes }];
    };
    // A stray second title must not leave all that is under the first in one piece.
    let stays_top = is_top && level == 1 && first_level <= 1;
    let pieces = sections.chunk_by(|_, next| next.level > level);
    let mut chapters: Vec<Chapter<'a>> = Vec::new();
    for mut chapter in pieces
        .enumerate()
        .flat_map(|(index, piece)| cut(piece, large, stays_top && index <= usize::from(first_level == 0)))
    {
        if let Some(bare) = chapters.pop_if(|last| last.sections.iter().all(|section| section.is_bare)) {
            chapter.sections = bare.sections.into_iter().chain(chapter.sections).collect();
        }
        chapters.push(chapter);
    }
    let has_others = chapters.len() > 1;
    if let Some(bare) =
        chapters.pop_if(|last| has_others && last.sections.iter().all(|section| section.is_bare))
    {
        chapters.last_mut().into_iter().for_each(|last| last.sections.extend(&bare.sections));
    }
    chapters
}

/// Joins neighbours as long as they stay within `size`.
fn merged<'a>(topics: &[Chapter<'a>], size: usize) -> Vec<Chapter<'a>> {
    let mut chapters: Vec<Chapter<'a>> = Vec::new();
    for topic in topics {
        match chapters.last_mut().filter(|last| last.bytes + topic.bytes <= size) {
            Some(last) => {
                last.sections.extend(&topic.sections);
                last.titles.extend(&topic.titles);
                last.bytes += topic.bytes;
            }
            None => chapters.push(topic.clone()),
        }
    }
    chapters
}

/// Each file's text by name. A link to a heading that went to another chapter follows it there.
pub(super) fn texts<'a>(files: &'a [NewFile<'_>]) -> BTreeMap<&'a str, String> {
    let mut homes: HashMap<String, &str> = HashMap::new();
    for file in files {
        for anchor in file.sections.iter().flat_map(|section| anchors(section)) {
            homes.entry(anchor).or_insert(paths::file_name(&file.name));
        }
    }
    let text_of = |file: &NewFile<'_>| {
        let sections: Vec<&str> = file.sections.iter().map(|section| section.text.as_str()).collect();
        let text = format!("{}{}\n", file.opening, sections.join("\n\n"));
        let own: HashSet<String> = file.sections.iter().flat_map(|section| anchors(section)).collect();
        let pointed = inline::links(&text).into_iter().filter_map(|link| {
            let anchor =
                percent_encoding::percent_decode_str(link.target.strip_prefix('#')?).decode_utf8_lossy();
            let anchor = Some(bare_anchor(&anchor)).filter(|anchor| !own.contains(anchor))?;
            let at = link.span.start + slice(&text, &link.span).rfind("](#")? + 2;
            Some(Splice::insert(at, *homes.get(&anchor)?))
        });
        splice::apply(&text, pointed.collect()).text
    };
    files.iter().map(|file| (file.name.as_str(), text_of(file))).collect()
}

/// The anchor that its title gives a section, and one that it spells out as `{#anchor}`.
fn anchors(section: &Section) -> impl Iterator<Item = String> {
    let spelled = section.text.lines().next().and_then(|heading| Some(heading.rsplit_once(" {#")?.1));
    [section.title.as_str()].into_iter().chain(spelled).map(bare_anchor)
}

/// Renderers differ in which marks become hyphens.
fn bare_anchor(words: &str) -> String {
    plain(words).replace('-', "")
}
