//! A count and its causes, as a referee would say them.

use crate::go::{Color, Point, Points, Scoring};
use crate::record::GameResult;
use crate::score::{Cause, Count, KomiUsed, stored};

impl Count {
    /// The result as a person would say it, such as `B+3.5, give or take 1` or `B+9 before komi`.
    pub fn describe(&self) -> String {
        let result = match self.komi {
            KomiUsed::Unknown if self.margin == Points::ZERO => "level before komi".to_owned(),
            KomiUsed::Unknown => format!("{} before komi", self.result()),
            _ => self.result().to_string(),
        };
        match self.range {
            None => format!("roughly {result}"),
            Some(_) if self.is_sure() => result,
            Some(range) if range.highest - self.margin == self.margin - range.lowest => {
                format!("{result}, give or take {}", range.highest - self.margin)
            }
            Some(range) => {
                // The range runs from the leader's worst margin to the leader's best.
                let mut ends = [range.lowest, range.highest].map(|margin| self.result_of(margin));
                if self.margin < Points::ZERO {
                    ends.reverse();
                }
                format!("{result} (from {} to {})", ends[0], ends[1])
            }
        }
    }

    /// The [`cause`](Count::cause) as a phrase, such as `the record fits if White's 3 stones at N17
    /// were left on the board`.
    pub fn describe_cause(&self) -> Option<String> {
        let slip = match self.cause? {
            Cause::ColorsSwapped => "the colours are swapped".to_owned(),
            Cause::StonesAsPoints => "the recorded margin is in stones, not points".to_owned(),
            Cause::OtherMethod(Scoring::Area) => "it was counted by area".to_owned(),
            Cause::OtherMethod(Scoring::Territory) => "it was counted by territory".to_owned(),
            Cause::HandicapPoints(points) => format!("White was given {points} for the handicap"),
            Cause::OtherKomi(komi) => format!("the komi was {komi}"),
            Cause::Rounded => "the margin was rounded".to_owned(),
            Cause::OpenBorder => {
                return Some(format!(
                    "the border at {} was open",
                    self.name_points(&self.open_borders)
                ));
            }
            Cause::Estimate => {
                return Some("the recorded result is an editor's estimate".to_owned());
            }
            Cause::Variation(number) => {
                return Some(format!("the recorded result is that of variation {number}"));
            }
            Cause::DeadStones => return Some(format!("the record fits if {}", self.other_fates())),
        };
        Some(format!("perhaps {slip}"))
    }

    /// The stones that are dead by the count or by the record, but not by both.
    pub fn judged_otherwise(&self) -> Vec<Point> {
        let Some(theirs) = &self.record_dead else { return Vec::new() };
        let differs = |point: &Point| theirs.contains(point) != self.dead.contains(point);
        self.board.size().points().filter(differs).collect()
    }

    fn other_fates(&self) -> String {
        let (left, taken): (Vec<Point>, Vec<Point>) =
            self.judged_otherwise().into_iter().partition(|stone| self.dead.contains(stone));
        let clauses = [(left, "left on the board"), (taken, "taken off as dead")];
        let clauses =
            clauses.iter().filter(|(stones, _)| !stones.is_empty()).map(|(stones, fate)| {
                let verb = if stones.len() == 1 { "was" } else { "were" };
                format!("{} {verb} {fate}", self.name_stones(stones))
            });
        clauses.collect::<Vec<_>>().join(", and ")
    }

    /// Stones in words, such as `White's 3 stones at N17 and Black's stone at C3`, with a point for
    /// each chain.
    pub fn name_stones(&self, stones: &[Point]) -> String {
        let of_side = |(color, name): (Color, &str)| {
            let own: Vec<Point> = stones
                .iter()
                .copied()
                .filter(|&stone| self.board.get(stone) == Some(color))
                .collect();
            let chains = self.one_of_each_chain(&own);
            match own.len() {
                0 => None,
                1 => Some(format!("{name}'s stone at {}", self.name_points(&chains))),
                count => Some(format!("{name}'s {count} stones at {}", self.name_points(&chains))),
            }
        };
        let sides =
            [(Color::Black, "Black"), (Color::White, "White")].into_iter().filter_map(of_side);
        sides.collect::<Vec<_>>().join(" and ")
    }

    /// The first of `stones` in each chain. Every stone that the added moves captured is kept.
    pub fn one_of_each_chain(&self, stones: &[Point]) -> Vec<Point> {
        let is_first = |stone: &Point| {
            stored::is_captured(*stone, &self.board, &self.added)
                || self.board.chain(*stone).iter().filter(|at| stones.contains(at)).min()
                    == Some(stone)
        };
        stones.iter().copied().filter(is_first).collect()
    }

    /// Points in words, such as `C3, D4, E5`. Past the fourth, they are only counted.
    pub fn name_points(&self, points: &[Point]) -> String {
        const MOST_NAMED: usize = 4;
        let names = points.iter().take(MOST_NAMED).map(|&point| self.board.size().name_of(point));
        let names = names.collect::<Vec<_>>().join(", ");
        match points.len().saturating_sub(MOST_NAMED) {
            0 => names,
            more => format!("{names} and {more} more"),
        }
    }

    /// Says how `recorded` differs, and perhaps why, if it is disputed.
    pub(crate) fn objection_to(&self, recorded: GameResult) -> Option<String> {
        let cause = self.describe_cause().map(|cause| format!("; {cause}")).unwrap_or_default();
        self.disputes(recorded)
            .then(|| format!("the board counts as {}, not {recorded}{cause}", self.describe()))
    }
}
