//! Komi, totals and margins, held exactly.

use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::Color;
use crate::parse_error::ParseError;

/// A number of points, exact to a hundredth. Displays and serializes as `6.5` or `7`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Points(i32);

impl Points {
    /// No points.
    pub const ZERO: Points = Points(0);
    pub(crate) const HALF: Points = Points(50);
    /// Far above any real komi, and low enough that sums of them cannot overflow.
    const LARGEST_READ: f64 = 100_000.0;

    /// A whole number of points.
    pub const fn whole(points: i32) -> Points {
        Points(points.saturating_mul(100))
    }

    /// `650` is 6.5 points.
    pub const fn from_hundredths(hundredths: i32) -> Points {
        Points(hundredths)
    }

    /// 6.5 points is `650`.
    pub const fn hundredths(self) -> i32 {
        self.0
    }

    /// The nearest hundredth, if `points` is a number that a game could hold.
    pub fn from_f64(points: f64) -> Option<Points> {
        (points.abs() <= Points::LARGEST_READ).then(|| Points((points * 100.0).round() as i32))
    }

    /// The amount without its sign.
    pub const fn abs(self) -> Points {
        Points(self.0.saturating_abs())
    }

    /// Whether the amount has no fraction.
    pub const fn is_whole(self) -> bool {
        self.0 % 100 == 0
    }

    /// Whether the amount ends in .25 or .75, which only a count in stones does.
    pub(crate) const fn is_quarter(self) -> bool {
        (self.0 % 50).abs() == 25
    }

    /// Converts an amount in Chinese stones (zi), each of which is worth two points.
    pub(crate) const fn stones_to_points(self) -> Points {
        Points(self.0.saturating_mul(2))
    }

    /// Who is ahead, when this is Black's total less White's.
    pub(crate) const fn leader(self) -> Option<Color> {
        match self.0 {
            0 => None,
            1.. => Some(Color::Black),
            _ => Some(Color::White),
        }
    }
}

impl Add for Points {
    type Output = Points;

    fn add(self, other: Points) -> Points {
        Points(self.0.saturating_add(other.0))
    }
}

impl Sub for Points {
    type Output = Points;

    fn sub(self, other: Points) -> Points {
        Points(self.0.saturating_sub(other.0))
    }
}

impl Neg for Points {
    type Output = Points;

    fn neg(self) -> Points {
        Points(self.0.saturating_neg())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&(f64::from(self.0) / 100.0), f)
    }
}

impl FromStr for Points {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Points, Self::Err> {
        text.parse()
            .ok()
            .and_then(Points::from_f64)
            .ok_or(ParseError::expected("a number such as 6.5"))
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_whole() {
            serializer.serialize_i32(self.0 / 100)
        } else {
            serializer.serialize_f64(f64::from(self.0) / 100.0)
        }
    }
}
