//! What a tree means as a game of Go: its board, conditions, setup and moves.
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
mod date;
mod handicap;
mod info;
mod komi;
pub(crate) mod number;
mod phases;
mod player;
pub(crate) mod point;
mod rank;
pub(crate) mod repeats;
mod result;
mod result_words;
mod server;
mod size;
pub(crate) mod spelling;
mod steps;

pub use date::Date;
pub use info::Info;
pub use komi::Komi;
pub use player::Player;
pub use rank::{Rank, Ranking};
pub use result::{GameResult, Victory};

pub(crate) use branches::Branch;
pub(crate) use date::read as read_date;
pub(crate) use handicap::{Handicap, opening_run};
pub(crate) use phases::Phase;
pub(crate) use server::Server;
pub(crate) use steps::{Step, Steps};

use crate::diagnostic::{Code, Findings, Setting, quoted};
use crate::go::{ByColor, Color, HandicapBonus, Ko, Move, Points, Rules, Scoring, Size, Suicide};
use crate::limits::Limits;
use crate::sgf::{Header, PropId, Property, Tree};

/// What to use in place of a record's own rules and komi.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overrides {
    /// Replaces `RU`.
    pub rules: Option<Rules>,
    /// Stands in where `RU` is absent or unknown.
    pub default_rules: Option<Rules>,
    /// Replaces the ko rule.
    pub ko: Option<Ko>,
    /// Replaces the rule on suicide.
    pub suicide: Option<Suicide>,
    /// Replaces the method of counting.
    pub scoring: Option<Scoring>,
    /// Replaces `KM`.
    pub komi: Option<Points>,
}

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
    pub(crate) rules: Rules,
    pub(crate) komi: Komi,
    pub(crate) result: Option<GameResult>,
    pub(crate) server: Server,
    pub(crate) is_ff4: bool,
    pub(crate) handicap: Handicap,
    pub(crate) steps: Steps,
    /// The other games that share its tree.
    pub(crate) branches: Vec<Branch>,
    /// Nobody has named the rules or the ko rule.
    pub(crate) is_ko_assumed: bool,
    /// The caller's default rules, if they stand in for the record's.
    pub(crate) default_rules: Option<Rules>,
}

impl<'a> Record<'a> {
    /// Gives the tree back if it is no game of Go that can be replayed; a finding then says why.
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
        let server = Server::of(&header);
        let (rules, own_komi) = rules_and_komi(&header, server, overrides, findings);
        let counts_stones = own_komi.is_some_and(|komi| komi.was_in_stones);
        let komi = overrides.komi.or(own_komi.map(|komi| komi.points));
        let result = header.get(PropId::RE).and_then(|property| {
            // With a whole komi, a margin in stones looks like one in points.
            let in_stones = (counts_stones || server == Server::Fox && is_by_area(&header, server))
                && own_komi.is_none_or(|komi| komi.points.is_whole());
            let habits = result::Habits {
                in_stones,
                cuts_quarters: counts_stones || server == Server::Fox,
                zero_is_draw: server == Server::Ogs,
            };
            result::read(&property.text(), habits).reported(Code::BadResult, property, findings)
        });

        let Some(steps) = Steps::read(&tree, size, limits.setup_stones, findings) else {
            return Err(tree.into());
        };
        let branches = branches::find(&tree, &steps, server, overrides, findings);
        if !branches.is_empty() && branches::total_nodes(&tree, &branches) > limits.nodes {
            let message =
                format!("the games of this tree have more than {} nodes in all", limits.nodes);
            findings.report_under(
                Setting::Nodes,
                Code::LimitExceeded,
                tree.node(0).span(),
                message,
            );
            return Err(Tree::empty(tree.into_text()).into());
        }
        let mut handicap = handicap::read(&header, server, &steps, size, findings);
        let own = own_komi.map_or(Komi::Unknown, |komi| Komi::Stated(komi.points));
        handicap.is_one_stone |= handicap.stones == 0 && server.hides_one_stone(&header, size, own);
        let mut komi = komi.map_or(Komi::Unknown, Komi::Stated);
        if server == Server::Fox
            && komi == Komi::Stated(Points::ZERO)
            && overrides.komi.is_none()
            && handicap.is_even(&header, &steps)
            && let Some(property) = header.get(PropId::KM)
        {
            komi = Komi::foxs_zero(rules.scoring);
            let usual = komi.likely().unwrap_or_default();
            let remark =
                format!("is doubtful: Fox also writes it for even games with a komi of {usual}");
            Reading::odd((), remark).reported(Code::BadKomi, property, findings);
        }
        let names_rules =
            || header.text(PropId::RU).is_some_and(|name| name.parse::<Rules>().is_ok());
        let default_rules = if overrides.default_rules.is_some() && names_rules() {
            None
        } else {
            overrides.default_rules
        };
        Ok(Record {
            size,
            rules,
            komi,
            result,
            server,
            is_ff4: header.is_ff4(),
            handicap,
            branches,
            is_ko_assumed: rules.name.is_none() && overrides.ko.is_none(),
            default_rules,
            steps,
            tree,
        })
    }

    pub(crate) fn into_owned(self) -> Record<'static> {
        let Record {
            tree,
            size,
            rules,
            komi,
            result,
            server,
            is_ff4,
            handicap,
            steps,
            branches,
            is_ko_assumed,
            default_rules,
        } = self;
        Record {
            tree: tree.into_owned(),
            size,
            rules,
            komi,
            result,
            server,
            is_ff4,
            handicap,
            steps,
            branches,
            is_ko_assumed,
            default_rules,
        }
    }

    /// The board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The moves of the main line. One that names no point of the board is given as a pass.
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
        let usual = if self.handicap.stones > 0 { Color::White } else { Color::Black };
        self.steps.main_moves().next().map(|first| first.color).or_else(named).unwrap_or(usual)
    }

    /// The prisoners that each side had taken before the record begins.
    pub fn prisoners(&self) -> ByColor<u32> {
        let given = || {
            let (black, white) = self.tree.root()?.get(PropId::SKP)?.raw().split_once(':')?;
            let [black, white] = [black, white].map(|taken| taken.trim().parse::<u16>().ok());
            Some(ByColor { black: black?.into(), white: white?.into() })
        };
        given().unwrap_or_default()
    }

    /// What White receives for the handicap under `rules`.
    pub(crate) fn handicap_points(&self, rules: &Rules) -> Points {
        if let Some(points) = self.handicap.points
            && rules.scoring == Scoring::Area
        {
            return points;
        }
        // OGS gives a point for each stone under Chinese and Ing rules, and even for just one.
        let gives_every_stone =
            rules.handicap_bonus == HandicapBonus::EveryStone || rules.black_wins_ties;
        if self.server == Server::Ogs && rules.scoring == Scoring::Area && gives_every_stone {
            return Points::whole(
                self.handicap.stones.max(u32::from(self.handicap.is_one_stone)) as i32
            );
        }
        rules.handicap_points(self.handicap.stones)
    }
}

pub(crate) fn read_komi(text: &str, record: &Record) -> Option<Points> {
    komi::read(text, record.server).value.map(|komi| komi.points)
}

/// By the record's own rules, which are those that its result was written under.
fn is_by_area(header: &Header, server: Server) -> bool {
    let (rules, _) = rules_and_komi(header, server, &Overrides::default(), &mut Findings::new(1));
    rules.scoring == Scoring::Area
}

/// The rules after any overrides, and the record's own komi.
fn rules_and_komi(
    header: &Header,
    server: Server,
    overrides: &Overrides,
    findings: &mut Findings,
) -> (Rules, Option<komi::Written>) {
    let named = overrides.rules.or_else(|| named_rules(header, overrides, findings));
    let komi = header.get(PropId::KM).and_then(|property| {
        komi::read(&property.text(), server).reported(Code::BadKomi, property, findings)
    });
    let rules = named.unwrap_or_else(|| match komi {
        Some(komi) if komi.was_in_stones => Rules::assumed(Scoring::Area),
        _ => Rules::assumed_for(overrides.komi.or(komi.map(|komi| komi.points))),
    });
    let rules = Rules {
        ko: overrides.ko.unwrap_or(rules.ko),
        suicide: overrides.suicide.unwrap_or(rules.suicide),
        // CGOS writes that its rules are Chinese, but its programs must capture what is dead.
        removes_dead_stones: rules.removes_dead_stones
            && (server != Server::Cgos || overrides.rules.is_some()),
        ..rules.counted_by(overrides.scoring.unwrap_or(rules.scoring))
    };
    (rules, komi)
}

fn named_rules(header: &Header, overrides: &Overrides, findings: &mut Findings) -> Option<Rules> {
    let named = header.get(PropId::RU).and_then(|property| {
        let reading = match property.text().parse() {
            Ok(rules) => Reading::standard(rules),
            Err(_) if overrides.default_rules.is_some() => {
                Reading::unreadable("is no known ruleset; the default rules apply")
            }
            Err(_) => Reading::unreadable("is no known ruleset, so the rules are assumed"),
        };
        reading.reported(Code::UnknownRules, property, findings)
    });
    named.or(overrides.default_rules)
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
