//! A property of a document: its key, and its values with their escapes resolved.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use crate::go::{Color, Move, Point, Rectangle, Size};
use crate::sgf::{Form, PropId, extra};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Property<'a> {
    pub key: Key<'a>,
    /// The values, of which there is at least one.
    pub values: Vec<Value<'a>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key<'a> {
    /// A property that is in the table of properties.
    Known(PropId),
    Private(Cow<'a, str>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value<'a> {
    Point(Point),
    /// The corners of a rectangle, or the ends of a line.
    Pair(Point, Point),
    Label(Point, Cow<'a, str>),
    Color(Color),
    /// A text. A pass is an empty text, and a value that does not have the form of its property
    /// stays a text too.
    Text(Cow<'a, str>),
    /// A composed value with a colon inside one of its parts.
    Parts(Vec<Cow<'a, str>>),
}

impl<'a> Key<'a> {
    pub fn named(name: impl Into<Cow<'a, str>>) -> Key<'a> {
        let name = name.into();
        let id = PropId::from_name(name.as_bytes());
        if id.name() == Some(&name) { Key::Known(id) } else { Key::Private(name) }
    }

    /// The key of this property's [extra].
    pub fn extra(&self) -> Key<'a> {
        Key::Private(extra::name_for(self.name()).into())
    }

    /// The property whose [extra] this is.
    pub fn extra_of(&self) -> Option<PropId> {
        match self {
            Key::Known(_) => None,
            Key::Private(name) => extra::of(name),
        }
    }

    pub fn id(&self) -> PropId {
        match *self {
            Key::Known(id) => id,
            Key::Private(_) => PropId::OTHER,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Key::Known(id) => id.name().unwrap_or_default(),
            Key::Private(name) => name,
        }
    }
}

impl From<PropId> for Key<'_> {
    fn from(id: PropId) -> Self {
        Key::Known(id)
    }
}

impl<'a> Property<'a> {
    pub fn new(key: impl Into<Key<'a>>, value: impl Into<Value<'a>>) -> Property<'a> {
        Property { key: key.into(), values: vec![value.into()] }
    }

    pub fn of_move(mv: Move) -> Property<'a> {
        Property::new(PropId::of_move(mv.color), mv.point.map_or(Value::EMPTY, Value::Point))
    }

    pub fn id(&self) -> PropId {
        self.key.id()
    }

    /// The standard property that this one stands for in a root, where some servers use names of
    /// their own.
    pub fn meaning_in_root(&self) -> PropId {
        self.id().meaning_in_root(|| self.text().unwrap_or_default())
    }

    /// Whether this is game information, a property of the root, or the extra of either.
    pub fn describes_game(&self) -> bool {
        self.key.extra_of().unwrap_or(self.id()).describes_game()
    }

    /// The points that the values name on a board of `size`, with each rectangle spelt out.
    pub fn points(&self, size: Size) -> impl Iterator<Item = Point> {
        self.values.iter().filter_map(move |value| value.area(size)).flat_map(Rectangle::points)
    }

    /// Whether this is `AB`, `AW` or `AE`, with no value that fails to name points of the board.
    pub fn is_sound_setup(&self, size: Size) -> bool {
        self.id().setup_content().is_some()
            && self.values.iter().all(|value| value.area(size).is_some() || value.is_blank())
    }

    /// The property's value, if it has just one and that is a text.
    pub fn text(&self) -> Option<&str> {
        match &self.values[..] {
            [Value::Text(text)] => Some(text),
            _ => None,
        }
    }

    pub fn into_owned(self) -> Property<'static> {
        let owned = |text: Cow<str>| Cow::Owned(text.into_owned());
        let value = |value| match value {
            Value::Point(point) => Value::Point(point),
            Value::Pair(first, second) => Value::Pair(first, second),
            Value::Label(point, text) => Value::Label(point, owned(text)),
            Value::Color(color) => Value::Color(color),
            Value::Text(text) => Value::Text(owned(text)),
            Value::Parts(parts) => Value::Parts(parts.into_iter().map(owned).collect()),
        };
        let key = match self.key {
            Key::Known(id) => Key::Known(id),
            Key::Private(name) => Key::Private(owned(name)),
        };
        Property { key, values: self.values.into_iter().map(value).collect() }
    }
}

impl<'a> Value<'a> {
    pub const EMPTY: Value<'a> = Value::Text(Cow::Borrowed(""));

    /// `text` as a value of this form, if it is written in the standard way.
    pub fn read(text: Cow<'a, str>, form: Form) -> Value<'a> {
        let pair = || {
            let (first, second) = text.split_once(':')?;
            Some(Value::Pair(Point::from_sgf(first)?, Point::from_sgf(second)?))
        };
        let point = || Point::from_sgf(&text).map(Value::Point);
        let typed = match form {
            Form::Move | Form::OldPoints => point(),
            Form::Points | Form::PointsOrNone => point().or_else(pair),
            Form::Lines => pair(),
            Form::Labels => text.split_once(':').and_then(|(at, label)| {
                Some(Value::Label(Point::from_sgf(at)?, label.to_owned().into()))
            }),
            Form::Color => {
                Color::BOTH.into_iter().find(|c| c.letter_name() == text).map(Value::Color)
            }
            _ => None,
        };
        typed.unwrap_or(Value::Text(text))
    }

    /// The points that the value names, if they are all on a board of `size`.
    pub fn area(&self, size: Size) -> Option<Rectangle> {
        let (first, second) = match *self {
            Value::Point(point) => (point, point),
            Value::Pair(first, second) => (first, second),
            _ => return None,
        };
        (size.contains(first) && size.contains(second)).then(|| Rectangle::new(first, second))
    }

    /// Whether the value says nothing.
    pub fn is_blank(&self) -> bool {
        matches!(self, Value::Text(text) if text.trim().is_empty())
    }

    /// The value as text, with a colon between its parts.
    pub fn to_text(&self) -> Cow<'_, str> {
        match self {
            Value::Point(point) => point.to_string().into(),
            Value::Pair(first, second) => format!("{first}:{second}").into(),
            Value::Label(point, text) => format!("{point}:{text}").into(),
            Value::Color(color) => color.letter_name().into(),
            Value::Text(text) => Cow::Borrowed(text),
            Value::Parts(parts) => parts.join(":").into(),
        }
    }
}

impl From<Point> for Value<'_> {
    fn from(point: Point) -> Self {
        Value::Point(point)
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Value::Text(text.into())
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Value::Text(text.into())
    }
}

/// A value serializes as one string, or as a list of its parts if one of those holds a colon.
impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Point(point) => point.serialize(serializer),
            Value::Label(point, text) if text.contains(':') => (point, text).serialize(serializer),
            Value::Parts(parts) => parts.serialize(serializer),
            _ => serializer.serialize_str(&self.to_text()),
        }
    }
}
