//! A tree read as a game of Go: its board, conditions, setup and moves.
//!
//! ```
//! use sgfkit::record::Rank;
//!
//! let games = sgfkit::read("(;PB[Ada (3d)]RE[黑中盘胜];B[pd])".as_bytes(), &Default::default());
//! let info = games[0].info();
//! assert_eq!(info.players.black.name.as_deref(), Some("Ada"));
//! assert_eq!(info.players.black.grade(), Some(Rank::Dan(3)));
//! assert_eq!(info.result, "B+R".parse().ok());
//! assert_eq!(games[0].record().unwrap().moves().count(), 1);
//! ```

pub(crate) mod branches;
pub(crate) mod clock;
pub(crate) mod corrections;
mod date;
pub(crate) mod dialect;
mod habits;
mod handicap;
mod info;
mod komi;
pub(crate) mod number;
mod overrides;
mod phases;
mod player;
pub(crate) mod point;
mod rank;
pub(crate) mod repeats;
mod result;
mod result_words;
mod size;
pub(crate) mod spelling;
mod steps;
mod terms;
mod turn;

pub use date::Date;
pub use info::Info;
pub use komi::Komi;
pub use overrides::Overrides;
pub use player::Player;
pub use rank::{Rank, Ranking};
pub use result::{GameResult, Victory};

pub(crate) use branches::Branch;
pub(crate) use date::read as read_date;
pub(crate) use habits::{Habit, Habits};
pub(crate) use handicap::{Handicap, opening_run};
pub(crate) use phases::Phase;
pub(crate) use result_words::victory_code;
pub(crate) use steps::{Step, Steps};
pub(crate) use terms::Terms;
pub(crate) use turn::Turn;

use crate::diagnostic::{Code, Findings, Setting, quoted};
use crate::go::{ByColor, Color, HandicapBonus, Move, Points, Rules, Scoring, Size};
use crate::limits::Limits;
use crate::sgf::{PropId, Property, Tree};

/// A value as it was understood, with a remark if it was not written in the standard way.
pub(crate) struct Reading<T> {
    pub value: Option<T>,
    pub remark: Option<String>,
}

impl<T> Reading<T> {
    fn standard(value: T) -> Reading<T> {
        Reading { value: Some(value), remark: None }
    }

    fn odd(value: T, remark: impl Into<String>) -> Reading<T> {
        Reading { value: Some(value), remark: Some(remark.into()) }
    }

    fn unreadable(remark: impl Into<String>) -> Reading<T> {
        Reading { value: None, remark: Some(remark.into()) }
    }

    /// The value, after reporting any remark on the property that it came from.
    pub fn reported(self, code: Code, property: Property, findings: &mut Findings) -> Option<T> {
        if let Some(remark) = self.remark {
            let message =
                format!("{} {} {remark}", property.standard_name(), quoted(&property.text()));
            findings.report(code, property.span(), message);
        }
        self.value
    }
}

/// A game of Go that can be replayed, which is what drawing, searching and exporting need.
///
/// [`Game::record`](crate::Game::record) gives it.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    pub(crate) tree: Tree<'a>,
    pub(crate) size: Size,
    pub(crate) terms: Terms,
    /// The rules, the komi and the habits that the game is judged by: its terms, after any overrides.
    pub(crate) rules: Rules,
    pub(crate) komi: Komi,
    pub(crate) habits: Habits,
    pub(crate) is_ff4: bool,
    pub(crate) steps: Steps,
    /// The other games that share this game's tree.
    pub(crate) branches: Vec<Branch>,
    /// Nobody has named the rules or the ko rule.
    pub(crate) is_ko_assumed: bool,
    /// The caller's default rules, if they stand in for the record's.
    pub(crate) default_rules: Option<Rules>,
}

impl<'a> Record<'a> {
    /// Reads `tree` as a game of Go. If it cannot be replayed, the error gives the tree back and a
    /// finding says why.
    pub(crate) fn read(
        tree: Tree<'a>,
        overrides: &Overrides,
        limits: &Limits,
        findings: &mut Findings,
    ) -> Result<Record<'a>, Box<Tree<'a>>> {
        let header = tree.header();
        let Some(size) = tree.root().and_then(|_| size::read(&header, findings)) else {
            return Err(tree.into());
        };
        let Some(steps) = Steps::read(&tree, size, limits.setup_stones, findings) else {
            return Err(tree.into());
        };
        let named = terms::named_rules(&header);
        if named.is_none() {
            overrides.report_unknown_rules(&header, findings);
        }
        let own_habits = dialect::habits(&header, named.as_ref());
        let terms = Terms::read(&header, &steps, size, (named, own_habits), findings);
        let habits = overrides.habits(own_habits);
        let rules = overrides.rules(named, (terms.komi.written(), terms.is_komi_in_stones), habits);

        let branches = branches::find(&tree, &steps, habits, overrides, findings);
        if !branches.is_empty() && branches::total_nodes(&tree, &branches) > limits.nodes {
            let message =
                format!("the games of this tree have more than {} nodes in all", limits.nodes);
            let root = tree.node(0).span();
            findings.report_under(Setting::Nodes, Code::LimitExceeded, root, message);
            return Err(Tree::empty(tree.into_text()).into());
        }
        Ok(Record {
            size,
            rules,
            komi: overrides.komi(terms.komi, &rules, &header, findings),
            habits,
            terms,
            is_ff4: header.is_ff4(),
            branches,
            is_ko_assumed: rules.name.is_none() && overrides.ko.is_none(),
            default_rules: if named.is_some() { None } else { overrides.default_rules },
            steps,
            tree,
        })
    }

    pub(crate) fn into_owned(self) -> Record<'static> {
        Record {
            tree: self.tree.into_owned(),
            size: self.size,
            terms: self.terms,
            rules: self.rules,
            komi: self.komi,
            habits: self.habits,
            is_ff4: self.is_ff4,
            steps: self.steps,
            branches: self.branches,
            is_ko_assumed: self.is_ko_assumed,
            default_rules: self.default_rules,
        }
    }

    /// The board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The moves of the main line. A move that names no point of the board is given as a pass.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.steps.main_moves()
    }

    /// How many lines of play there are, the main line included.
    pub fn variation_count(&self) -> usize {
        self.tree.leaves().count()
    }

    /// The game that starts its own information at `node`, if one does.
    #[inline]
    pub(crate) fn branch_at(&self, node: usize) -> Option<&Branch> {
        let place = self.branches.binary_search_by_key(&node, |branch| branch.nodes.start).ok()?;
        Some(&self.branches[place])
    }

    /// The side that makes the first move, or else the one that `PL` or a handicap names.
    pub fn first_to_play(&self) -> Color {
        let named = || {
            let property = self
                .steps
                .opening_nodes()
                .rev()
                .find_map(|index| self.tree.node(index).get(PropId::PL))?;
            point::color(property.raw())
        };
        let usual = if self.terms.handicap.stones > 0 { Color::White } else { Color::Black };
        self.steps.main_moves().next().map(|first| first.color).or_else(named).unwrap_or(usual)
    }

    /// The prisoners that each side had taken before the record begins.
    pub fn prisoners(&self) -> ByColor<u32> {
        let given = || {
            let text = self.tree.root()?.get(PropId::SKP)?.text();
            let (black, white) = text.split_once(':')?;
            let [black, white] = [black, white].map(|taken| taken.trim().parse::<u16>().ok());
            Some(ByColor { black: black?.into(), white: white?.into() })
        };
        given().unwrap_or_default()
    }

    /// The points that White receives for the handicap under `rules`.
    pub(crate) fn handicap_points(&self, rules: &Rules) -> Points {
        if let Some(points) = self.terms.handicap.points
            && rules.scoring == Scoring::Area
        {
            return points;
        }
        let point_for_each_stone = match rules.handicap_bonus {
            HandicapBonus::EveryStone => self.habits.has(Habit::ChineseHandicapPoints),
            HandicapBonus::AllButFirst => self.habits.has(Habit::AgaHandicapPoints),
            HandicapBonus::None => {
                rules.black_wins_ties && self.habits.has(Habit::IngHandicapPoints)
            }
        };
        if point_for_each_stone && rules.scoring == Scoring::Area {
            return Points::whole(
                self.terms.handicap.stones.max(self.terms.handicap.is_one_stone.into()) as i32,
            );
        }
        rules.handicap_points(self.terms.handicap.stones)
    }
}

#[cfg(test)]
impl Record<'_> {
    /// The game in some sound `sgf`, under its own rules.
    pub(crate) fn of_text(sgf: &str) -> Record<'_> {
        let mut findings = Findings::new(20);
        let (tree, _) = crate::sgf::parse(sgf.into(), usize::MAX, &mut findings);
        Record::read(tree, &Overrides::default(), &Limits::DEFAULT, &mut findings).unwrap()
    }
}
