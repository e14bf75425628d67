//! The game of Go: points, stones, captures and rules. Knows nothing of files.
//!
//! ```
//! use sgfkit::go::{Points, Size};
//!
//! let size: Size = "19".parse()?;
//! let point = size.point_named("Q16").unwrap();
//! assert_eq!((point.column(), point.row(), point.to_string()), (15, 3, "pd".to_owned()));
//! assert_eq!((Points::whole(9) - "6.5".parse()?).to_string(), "2.5");
//! # Ok::<(), sgfkit::ParseError>(())
//! ```

mod board;
mod color;
#[cfg(test)]
pub(crate) mod diagram;
mod handicap;
mod history;
mod journal;
mod packed;
mod played;
mod point;
mod point_map;
mod point_set;
mod points;
mod rectangle;
mod rules;
mod symmetry;
pub(crate) mod zobrist;

pub use board::Board;
pub use color::{ByColor, Color};
pub use point::{Move, Point, Size};
pub use points::Points;
pub use rectangle::Rectangle;
pub use rules::{HandicapBonus, Ko, Rules, Scoring, Suicide, Tax};

pub use symmetry::Symmetry;

pub(crate) use handicap::{Layout, ThirdStone, star_points};
pub(crate) use packed::PackedMove;
pub(crate) use played::{Irregularity, Mark, PlayedBoard};
pub(crate) use point_map::PointMap;
pub(crate) use point_set::PointSet;
pub(crate) use zobrist::splitmix;
