//! The XML as a small tree that remembers where each element stood, so errors can point at it.
//!
//! Only the elements that we use are kept, each under its proper parent. That bounds the depth, and
//! passes over stored moves, which are most of a large file.

use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use puzzle_core::input::Source;
use puzzle_core::{Error, Result};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

const MAX_ELEMENTS: usize = 1_000_000;
const MAX_ATTRIBUTES: usize = 64;
const MAX_DEPTH: usize = 10_000;

/// The children that are kept, for each parent.
const SCHEMA: [(&str, &[&str]); 10] = [
    ("", &["puzzle"]),
    (
        "puzzle",
        &["gridType", "colors", "shapes", "problems", "comment"],
    ),
    ("colors", &["color"]),
    ("shapes", &["voxel", "shape"]),
    ("shape", &["group"]),
    ("problems", &["problem"]),
    ("problem", &["shapes", "result", "bitmap", "solutions"]),
    ("bitmap", &["pair"]),
    ("solutions", &["solution"]),
    ("solution", &["assembly"]),
];

#[derive(Debug, Default)]
pub(super) struct Element {
    name: &'static str,
    /// The opening tag, in the source. Attributes are read from there when they are asked for.
    tag: Range<usize>,
    text: String,
    children: Vec<Element>,
}

/// An element with the source that it came from.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub source: &'a Source,
    pub element: &'a Element,
}

/// The `<puzzle>` element of a document.
pub(super) fn parse(source: &Source) -> Result<Element> {
    let mut reader = Reader::from_str(source.text());
    reader.config_mut().expand_empty_elements = true;
    let mut open = vec![Element::default()];
    let (mut skipped_depth, mut kept) = (0, 0);
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|cause| {
            let at = reader.error_position() as usize;
            source.error(at..at + 1, format!("this is not valid XML: {cause}"))
        })?;
        let span = start..reader.buffer_position() as usize;
        let refuse = |message: String| Err(source.error(span.clone(), message));
        let at_top = open.len() == 1;
        let parent = open.last_mut().expect("the document stays open");
        let wants_text =
            skipped_depth == 0 && ["voxel", "comment", "assembly"].contains(&parent.name);
        match event {
            Event::Start(tag) => {
                let found = tag.name().into_inner();
                match known_child(parent.name, found).filter(|_| skipped_depth == 0) {
                    Some(_) if kept == MAX_ELEMENTS => {
                        return refuse(format!("the limit is {MAX_ELEMENTS} elements"));
                    }
                    Some(name) => {
                        if let Some(fault) = attribute_fault(&tag) {
                            return refuse(fault);
                        }
                        kept += 1;
                        open.push(Element {
                            name,
                            tag: span,
                            ..Element::default()
                        });
                    }
                    None if at_top => {
                        return refuse(format!(
                            "a BurrTools file begins with <puzzle>, not <{found}>"
                        ));
                    }
                    // A misspelt shape would silently drop a piece, or renumber the others.
                    None if skipped_depth == 0 && parent.name == "shapes" => {
                        return refuse(format!("<{found}> does not belong in <shapes>"));
                    }
                    None if skipped_depth == MAX_DEPTH => {
                        return refuse(format!(
                            "elements are nested past the limit of {MAX_DEPTH}"
                        ));
                    }
                    None => skipped_depth += 1,
                }
            }
            Event::End(_) if skipped_depth > 0 => skipped_depth -= 1,
            Event::End(_) => {
                let closed = open.pop().expect("the document stays open");
                match open.as_mut_slice() {
                    [_, .., parent] => parent.children.push(closed),
                    _ => return Ok(closed),
                }
            }
            Event::Text(text) if wants_text => parent.text += &text.xml10_content(),
            Event::CData(text) if wants_text => parent.text += &text.xml10_content(),
            Event::GeneralRef(_) if wants_text => {
                match escape::unescape(&source.text()[span.clone()]) {
                    Ok(text) => parent.text += &text,
                    Err(_) => return refuse("this is not a standard XML entity".into()),
                }
            }
            Event::Eof if at_top => return refuse("there is no <puzzle> in this file".into()),
            Event::Eof => return refuse(format!("the file ends inside <{}>", parent.name)),
            _ => {}
        }
    }
}

fn known_child(parent: &str, child: &str) -> Option<&'static str> {
    let (_, children) = SCHEMA.iter().find(|(name, _)| *name == parent)?;
    children.iter().copied().find(|name| *name == child)
}

fn attribute_fault(tag: &BytesStart<'_>) -> Option<String> {
    tag.attributes().enumerate().find_map(|(index, attribute)| {
        let value = attribute
            .map_err(quick_xml::Error::from)
            .and_then(|attribute| attribute.normalized_value(XmlVersion::Implicit1_0));
        match value {
            Err(cause) => Some(format!("this is not valid XML: {cause}")),
            Ok(_) => (index == MAX_ATTRIBUTES)
                .then(|| format!("the limit is {MAX_ATTRIBUTES} attributes")),
        }
    })
}

impl<'a> Node<'a> {
    pub fn children(self, name: &'static str) -> impl Iterator<Item = Self> {
        let named = self
            .element
            .children
            .iter()
            .filter(move |child| child.name == name);
        named.map(move |element| Self { element, ..self })
    }

    /// The `item` elements of every `list` child.
    pub fn items(self, list: &'static str, item: &'static str) -> impl Iterator<Item = Self> {
        self.children(list)
            .flat_map(move |list| list.children(item))
    }

    pub fn text(self) -> &'a str {
        &self.element.text
    }

    /// The bytes of its opening tag and its text.
    pub fn size(self) -> usize {
        self.element.tag.len() + self.element.text.len()
    }

    /// An attribute's value. BurrTools takes an empty one as absent.
    pub fn attribute(self, name: &str) -> Option<String> {
        let tag = &self.source.text()[self.element.tag.clone()];
        let content = tag.trim_start_matches('<').trim_end_matches(['/', '>']);
        let tag = BytesStart::from_content(content, self.element.name.len());
        let attribute = tag.try_get_attribute(name).ok()??;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
        Some(value.into_owned()).filter(|value| !value.is_empty())
    }

    pub fn number<T: FromStr>(self, name: &str) -> Result<Option<T>> {
        let parse = |value: String| {
            let fault = || self.error(format_args!("`{name}` is not a whole number in range"));
            value.trim().parse().map_err(|_| fault())
        };
        self.attribute(name).map(parse).transpose()
    }

    pub fn required<T: FromStr>(self, name: &str) -> Result<T> {
        let missing = || {
            self.error(format_args!(
                "<{}> needs the attribute `{name}`",
                self.element.name
            ))
        };
        self.number(name)?.ok_or_else(missing)
    }

    pub fn error(self, message: impl Display) -> Error {
        self.source
            .error(self.element.tag.clone(), message.to_string())
    }

    /// An error that points at a byte of the element's text.
    pub fn error_in_text(self, byte: usize, message: impl Into<String>) -> Error {
        let at = self.element.tag.end + byte;
        self.source.error(at..at + 1, message)
    }
}
