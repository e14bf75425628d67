//! Takes back the protective moves that the finished board does not need.
//!
//! The search answers one threat at a time, and a later move often covers an earlier threat too.
//! Players see that coming, and spend no more points than they must.

use super::threat::ThreatFinder;
use super::{AddedMove, Purpose, WorkingBoard};

/// Drops the needless protective moves. `moves` lead from `start` to `end`, both before and after
/// the call.
pub(super) fn drop_protections(
    start: &WorkingBoard,
    moves: &mut Vec<AddedMove>,
    end: &mut WorkingBoard,
) {
    for index in (0..moves.len()).rev() {
        if moves[index].purpose != Purpose::Protection {
            continue;
        }
        let others = moves[..index].iter().chain(&moves[index + 1..]);
        if let Some(mut without) = replayed(start, others)
            && without.neutral_points().len() <= end.neutral_points().len()
            && ThreatFinder::wary(&without)
                .find_anywhere(&mut without, moves[index].color)
                .is_none()
        {
            moves.remove(index);
            *end = without;
        }
    }
}

fn replayed<'m>(
    start: &WorkingBoard,
    moves: impl Iterator<Item = &'m AddedMove>,
) -> Option<WorkingBoard> {
    let mut board = start.clone();
    for mv in moves {
        if !board.may_play(mv.point, mv.color) {
            return None;
        }
        board.play(mv.point, mv.color);
    }
    Some(board)
}
