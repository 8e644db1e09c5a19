//! The text of an `apply` file as a tree, with nothing reinterpreted and nothing dropped.

use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use serde_yaml::Value as Shape;

use crate::text::yaml::{self, YamlError};

/// JSON is YAML, but for tabs and a few escapes.
fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// Both syntaxes are first read as a [`Shape`], which refuses a repeated key.
pub(super) fn read(text: &str) -> Result<Value, YamlError> {
    if is_json(text) {
        return serde_json::from_str::<Shape>(text)
            .and_then(serde_json::to_value)
            .map_err(|error| YamlError::new(error.line(), &error));
    }
    match yaml::parse::<Shape>(text)? {
        Shape::Null => Ok(Value::Null),
        shape => Ok(AsTyped(&shape).deserialize(serde_yaml::Deserializer::from_str(text))?),
    }
}

/// Reads a document of known shape again, taking each scalar as the text that was typed. To YAML,
/// the id `12e345` and the words `1.50` and `0x1F` are numbers.
struct AsTyped<'a>(&'a Shape);

impl<'de> DeserializeSeed<'de> for AsTyped<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Value, D::Error> {
        match self.0 {
            Shape::Sequence(_) => source.deserialize_seq(self),
            Shape::Mapping(_) => source.deserialize_map(self),
            Shape::Null => IgnoredAny::deserialize(source).map(|_| Value::Null),
            Shape::Tagged(_) => Err(D::Error::custom("`!` starts a YAML tag; put the value in quotes")),
            _ => String::deserialize(source).map(Value::String),
        }
    }
}

impl<'de> Visitor<'de> for AsTyped<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list or a mapping")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let shapes = self.0.as_sequence().into_iter().flatten();
        shapes.filter_map(|shape| items.next_element_seed(AsTyped(shape)).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        for shape in self.0.as_mapping().into_iter().flat_map(serde_yaml::Mapping::values) {
            if let Some(key) = pairs.next_key()? {
                object.insert(key, pairs.next_value_seed(AsTyped(shape))?);
            }
        }
        Ok(Value::Object(object))
    }
}

/// The line on which the operation at `index` starts.
pub(super) fn line_of(text: &str, index: usize) -> Option<usize> {
    if is_json(text) {
        Some(StopAt(index).deserialize(&mut serde_json::Deserializer::from_str(text)).err()?.line())
    } else {
        Some(StopAt(index).deserialize(serde_yaml::Deserializer::from_str(text)).err()?.location()?.line())
    }
}

/// Fails at one operation, since the parsers tell a place only in their errors.
#[derive(Clone, Copy)]
struct StopAt(usize);

impl<'de> DeserializeSeed<'de> for StopAt {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        source.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for StopAt {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of operations")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut operations: A) -> Result<(), A::Error> {
        for _ in 0..self.0 {
            operations.next_element::<IgnoredAny>()?;
        }
        // No operation is a unit.
        operations.next_element::<()>().map(drop)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut recipe: A) -> Result<(), A::Error> {
        while let Some(key) = recipe.next_key::<String>()? {
            if matches!(key.as_str(), "operations" | "ops") {
                return recipe.next_value_seed(self);
            }
            recipe.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
