//! Whether a game ends when it should, and with the right words.

use tictactoe_core::{Outcome, Player};

use super::{Judge, Ruling};
use crate::check::Check;
use crate::referee::ask::Ask;
use crate::referee::findings::{Fault, Kind};
use crate::referee::read::{Claim, Marks, Next, View, Words, sentences};

impl Judge {
    pub(super) fn result(&self, after: &str, view: &View, ruling: &mut Ruling) {
        let claim = self.claim(view);
        let is_cleared = view.marks(&self.legend).is_some_and(|shown| shown.count() <= 1);
        let restarted = view.asks_as_for_a_move
            && claim.is_any()
            && is_cleared
            && Marks::of(self.game).count() > 2;
        let Some(outcome) = self.game.outcome() else {
            return self.game_goes_on(after, view, &claim, restarted, ruling);
        };
        let asks_for_a_move =
            view.asks_as_for_a_move || view.next == Next::Asks(Ask::Move) && !claim.is_any();
        if asks_for_a_move && !restarted || view.next.has_broken_down() && !claim.is_any() {
            let is_sure = view.asks_as_for_a_move || view.next.has_broken_down();
            ruling.faults.extend(
                self.unfinished(after, &format!("the program {}", view.next))
                    .map(|it| it.if_sure(is_sure)),
            );
            ruling.stops = true;
            return;
        }
        ruling.faults.extend(match outcome {
            Outcome::Win(winner) => self.named_winner(after, view, &claim, winner),
            Outcome::Tie => self.named_tie(after, &claim),
        });
        if restarted || !matches!(view.next, Next::Asks(_)) {
            let instead = if restarted {
                "started one without asking".to_owned()
            } else {
                view.next.to_string()
            };
            let message =
                format!("After a game the program should offer another, but it {instead}.");
            ruling.stop(Fault::new(Check::Replay, message));
        }
    }

    fn game_goes_on(
        &self,
        after: &str,
        view: &View,
        claim: &Claim,
        restarted: bool,
        ruling: &mut Ruling,
    ) {
        let marks = Marks::of(self.game).count();
        let goes_on = match view.next {
            Next::Asks(Ask::Move) => !restarted,
            Next::Asks(Ask::Unknown) => !claim.is_any(),
            // The second side's prompt has taken no move yet, and may read as anything.
            Next::Asks(ask) => ask != Ask::Play && marks <= 2,
            _ => false,
        };
        let fault = |check, instead: &str| {
            let message = format!(
                "{after} the board is {} with no line and a free cell, so the game should go on, but {instead}.",
                self.sketch()
            );
            Fault::new(check, message)
        };
        let called = if claim.win {
            Some(fault(Check::Wins, "a win was announced").of_kind(Kind::FalseWin))
        } else {
            claim.tie.then(|| fault(Check::Tie, "a tie was announced"))
        };
        if goes_on {
            // Words about winning in the first moves are instructions.
            ruling.faults.extend(called.filter(|_| marks > 2).map(|it| it.if_sure(false)));
            return;
        }
        let (is_broken, instead) =
            (view.next.has_broken_down(), format!("the program {}", view.next));
        ruling.stop(called.unwrap_or_else(|| {
            fault(if is_broken { Check::Runs } else { Check::Wins }, &instead).if_sure(is_broken)
        }));
    }

    /// The fault of doing something else than end a game that is over.
    pub(super) fn unfinished(&self, after: &str, instead: &str) -> Option<Fault> {
        let (check, ending) = match self.game.outcome()? {
            Outcome::Win(winner) => (Check::Wins, format!("{} should win", self.name(winner))),
            Outcome::Tie => (Check::Tie, "the game should end as a tie".to_owned()),
        };
        Some(Fault::new(
            check,
            format!("{after} the board is {}, so {ending}, but {instead}.", self.sketch()),
        ))
    }

    fn named_winner(
        &self,
        after: &str,
        view: &View,
        claim: &Claim,
        winner: Player,
    ) -> Option<Fault> {
        let (right, wrong) =
            (claim.winners.contains(&winner), claim.winners.contains(&winner.other()));
        if claim.tie {
            let fault = self.unfinished(
                after,
                if right { "a tie was announced as well" } else { "a tie was announced" },
            )?;
            let is_full = Marks::of(self.game).count() == 9;
            return Some(if is_full { fault } else { fault.of_kind(Kind::Unless(Check::Tie)) });
        }
        if wrong {
            let instead = format!("{} was named as the winner", self.name(winner.other()));
            return Some(self.unfinished(after, &instead)?.if_sure(!right));
        }
        let is_routine = |sentence: &str| Words::new(sentence).has("again|game over|y n|yes or no");
        let is_silent =
            !claim.win && self.news(view).into_iter().flat_map(sentences).all(is_routine);
        let instead = if is_silent {
            "no winner was announced"
        } else {
            "the referee found no winner's name"
        };
        self.unfinished(after, instead).filter(|_| !right).map(|fault| fault.if_sure(is_silent))
    }

    fn named_tie(&self, after: &str, claim: &Claim) -> Option<Fault> {
        if !claim.winners.is_empty() || claim.win && !claim.tie {
            return Some(
                self.unfinished(after, "a win was announced")?.of_kind(Kind::WinOnFullBoard),
            );
        }
        self.unfinished(after, "the referee found no word of one")
            .filter(|_| !claim.tie)
            .map(|it| it.if_sure(false))
    }
}
