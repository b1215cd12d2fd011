//! One student's result.

use std::sync::LazyLock;

use tictactoe_assignment::{Check, Status};
use tictactoe_common::text;

use super::CheckResult;
use crate::decided::{
    ADJUST, Decided, OVERWRITE_GRADE, Reopened, TOTAL, WHOLE_PROGRAM, WHOSE_WORK,
};
use crate::score::{Parts, Scoring, Term, rounded};

/// A student's checks and score.
#[derive(Clone, Debug, Default)]
pub struct StudentResult {
    /// The student as the download names them, or the file of a single submission.
    pub name: String,
    /// The name to show: the roster's, if that has the student.
    pub display_name: String,
    /// Plain letters, digits and dashes, which no other student of the class has.
    pub key: String,
    /// The student's id in the course's system.
    pub id: Option<String>,
    /// Whether Canvas marked the work as late. That costs no points here.
    pub late: bool,
    /// Whether they are known only from the roster.
    pub handed_in_nothing: bool,
    /// Whether their work holds a program, and not only documents.
    pub has_program: bool,
    /// The points that are decided; never below zero.
    pub score: f64,
    /// The points without extra credit.
    pub max_score: f64,
    /// The points that wait for a person's review.
    pub undecided: f64,
    /// Whether nothing is open.
    pub is_final: bool,
    /// The lowest score that the grade can end with.
    pub lowest: f64,
    /// The highest score that the grade can end with.
    pub highest: f64,
    /// The points by kind.
    pub parts: Parts,
    /// Lines that add up to the score.
    pub sum: Vec<Term>,
    /// Every check, and then the rubric's manual items.
    pub checks: Vec<CheckResult>,
    /// The items that are about more than one check.
    pub overall: Vec<Overall>,
    /// For the instructor alone: why it is not certain that this is the student's work.
    pub questions: Vec<String>,
    /// For the instructor alone: who has the same program, apart from names, comments and layout.
    pub same_as: Vec<String>,
    /// The path of the student's page in the `--out` folder.
    pub page: String,
    /// The file that was graded.
    pub file: Option<String>,
    /// When the work was handed in, if the download says.
    pub handed_in: Option<String>,
    /// Changes when the work does.
    pub version: Option<String>,
    /// When the work was played.
    pub graded_at: Option<String>,
    /// The version of the grader that played it.
    pub grader: Option<String>,
    pub(crate) shape: Option<String>,
}

/// An item that is about more than one check, such as [`ADJUST`].
#[derive(Clone, Debug)]
pub struct Overall {
    /// Its name in a decision.
    pub id: &'static str,
    /// What a decision on it does, in words for the instructor.
    pub title: &'static str,
    /// What the instructor said.
    pub decided: Decided,
    /// The least and the most points that it takes, if it takes points.
    pub range: Option<(f64, f64)>,
    /// The answers that it takes besides points.
    pub choices: Vec<Choice>,
    /// Whether it holds up the grade.
    pub is_open: bool,
}

/// An answer that can be picked from a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The decision, as it would be typed.
    pub value: String,
    /// What it means, in words for the instructor.
    pub label: String,
}

impl Choice {
    pub(crate) fn new(value: &str, label: &str) -> Self {
        Self { value: value.to_owned(), label: label.to_owned() }
    }
}

/// A check, with the checks that its fault kept from being judged.
#[derive(Debug)]
pub struct Group<'a> {
    /// The check to explain.
    pub cause: &'a CheckResult,
    /// Those that need no explanation of their own.
    pub hidden: Vec<&'a CheckResult>,
}

impl StudentResult {
    /// Fills in the points and the overall items, from the checks and questions that it has.
    /// `owners` are the students whom an answer to those questions may name.
    pub(crate) fn scored(mut self, owners: Vec<Choice>, decided: impl Fn(&str) -> Decided) -> Self {
        let [whole_program, adjust, total] = [WHOLE_PROGRAM, ADJUST, TOTAL].map(&decided);
        cover(&mut self.checks, &whole_program, &total);
        let scoring = Scoring {
            checks: &self.checks,
            whole_program: &whole_program,
            adjust: &adjust,
            total: &total,
        };
        let mut score = scoring.score();
        let needs_a_person = |check: &CheckResult| {
            check.is_open() && (check.is_manual() || check.decided.reopened.is_some())
        };
        if score.lowest == score.highest && !self.checks.iter().any(needs_a_person) {
            for check in self.checks.iter_mut().filter(|check| check.is_open()) {
                score.undecided = rounded(score.undecided - check.weight);
                check.is_moot = true;
            }
        }
        let checks = &self.checks;

        (self.score, self.max_score, self.undecided) =
            (score.so_far, score.maximum, score.undecided);
        (self.lowest, self.highest) = (score.lowest, score.highest);
        (self.parts, self.sum) = (score.parts, score.sum);

        let automatic = || checks.iter().filter(|check| !check.is_manual());
        let most_for_the_program = rounded(automatic().map(|check| check.range().1).sum());
        let most = rounded(checks.iter().map(|check| check.range().1).sum());
        let has_a_total = total.decision.is_some();
        let item = |id, title, decided: Decided, range| {
            let is_open = match &decided.reopened {
                Some(Reopened::Conflict(_)) => true,
                Some(_) => !has_a_total,
                None => false,
            };
            Overall { id, title, decided, range, choices: Vec::new(), is_open }
        };

        let mut whose_work = item(WHOSE_WORK, "Whose work this is", decided(WHOSE_WORK), None);
        whose_work.is_open = !self.questions.is_empty() && whose_work.decided.decision.is_none();
        whose_work.choices = [vec![Choice::new("pass", "It is right as shown")], owners].concat();

        let title = "Points for all the checks together";
        let mut program =
            item(WHOLE_PROGRAM, title, whole_program, Some((0.0, most_for_the_program)));
        // Someone who starts to decide check by check is asked for the rest of them instead.
        program.is_open |= is_unplayed(checks)
            && automatic().any(CheckResult::is_open)
            && automatic()
                .all(|check| check.decided.decision.is_none() && check.decided.reopened.is_none());

        let applies = [!self.questions.is_empty(), is_unplayed(checks), true, true];
        let items = [
            whose_work,
            program,
            item(ADJUST, "Added to the score", adjust, Some((0.0 - most, most))),
            item(TOTAL, "Replaces the score as it stands", total, Some((0.0, most))),
        ];
        for (item, applies) in items.into_iter().zip(applies) {
            // A manual item of the same name goes first.
            if (applies || !item.decided.is_empty()) && self.check(item.id).is_none() {
                self.overall.push(item);
            }
        }
        let overwrite = decided(OVERWRITE_GRADE);
        if !overwrite.is_empty() {
            self.offer_to_overwrite(overwrite);
        }
        self.is_final = self.open_items().is_empty();
        self
    }

    /// Lists the item that lets this grade replace what the course holds.
    pub(crate) fn offer_to_overwrite(&mut self, decided: Decided) {
        if self.overall_item(OVERWRITE_GRADE).is_none() {
            self.overall.push(Overall {
                id: OVERWRITE_GRADE,
                title: "Replaces a grade or an excuse that the course already has",
                decided,
                range: None,
                choices: vec![Choice::new("pass", "Replace it with this grade")],
                is_open: false,
            });
        }
    }

    /// The check or manual item with this id.
    pub fn check(&self, id: &str) -> Option<&CheckResult> {
        self.checks.iter().find(|check| check.id == id)
    }

    /// The overall item with this id, if it applies to this student.
    pub fn overall_item(&self, id: &str) -> Option<&Overall> {
        self.overall.iter().find(|item| item.id == id)
    }

    /// What the instructor said about any item.
    pub fn decided(&self, id: &str) -> &Decided {
        static NOTHING: LazyLock<Decided> = LazyLock::new(Decided::default);
        match (self.check(id), self.overall_item(id)) {
            (Some(check), _) => &check.decided,
            (None, Some(item)) => &item.decided,
            (None, None) => &NOTHING,
        }
    }

    /// What the instructor said about [`ADJUST`].
    pub fn adjust(&self) -> &Decided {
        self.decided(ADJUST)
    }

    /// What the instructor said about [`TOTAL`].
    pub fn total(&self) -> &Decided {
        self.decided(TOTAL)
    }

    /// Whether the grader got no game out of the program, so that a person marks it as a whole.
    pub fn is_unplayed(&self) -> bool {
        is_unplayed(&self.checks)
    }

    /// The required checks that the program does not pass.
    pub fn failures(&self) -> Vec<&CheckResult> {
        self.checks.iter().filter(|check| check.is_failure()).collect()
    }

    /// Whether nothing failed, extra credit included, and nothing needs a review. Part points for
    /// a manual item are no failure.
    pub fn passed(&self) -> bool {
        let stands_out = |check: &CheckResult| match check.status() {
            Status::Fail => !check.is_manual() || check.score() == 0.0,
            Status::Review => !check.is_covered,
            Status::Pass | Status::Skip => false,
        };
        self.is_final && !self.checks.iter().any(stands_out)
    }

    /// The ids of all that holds up the grade, in the order in which to decide it.
    pub fn open_items(&self) -> Vec<&str> {
        let overall = |ids: &'static [&str]| {
            let open = self.overall.iter().filter(|item| item.is_open && ids.contains(&item.id));
            open.map(|item| item.id)
        };
        let is_one_decision = self.overall_item(WHOLE_PROGRAM).is_some_and(|item| item.is_open);
        let mut open: Vec<&str> = overall(&[WHOSE_WORK, WHOLE_PROGRAM]).collect();
        for check in &self.checks {
            if check.is_open() && (check.is_manual() || !is_one_decision) {
                open.push(&check.id);
            }
        }
        for id in overall(&[ADJUST, TOTAL]) {
            open.push(id);
        }
        open
    }

    /// What is open, other than the manual items that every student waits for.
    pub fn doubts(&self) -> Vec<&str> {
        let is_routine =
            |check: &CheckResult| check.is_manual() && check.decided.reopened.is_none();
        let mut open = self.open_items();
        open.retain(|id| !self.check(id).is_some_and(is_routine));
        open
    }

    /// All that the instructor has said, by item.
    pub fn decisions(&self) -> impl Iterator<Item = (&str, &Decided)> {
        let checks = self.checks.iter().map(|check| (check.id.as_str(), &check.decided));
        let overall = self.overall.iter().map(|item| (item.id, &item.decided));
        checks.chain(overall).filter(|(_, decided)| !decided.is_empty())
    }

    /// All that the instructor has said to the student, in sentences. What several checks share
    /// is said once.
    pub fn notes(&self) -> Vec<String> {
        let is_for_the_student = |id: &str| ![WHOSE_WORK, OVERWRITE_GRADE].contains(&id);
        let said = self.decisions().filter(|(id, _)| is_for_the_student(id));
        let notes: Vec<_> = said.filter_map(|(id, decided)| Some((id, decided.note()?))).collect();
        let together = notes.chunk_by(|one, next| one.1 == next.1).map(|alike| {
            let ids: Vec<&str> = alike.iter().map(|(id, _)| *id).collect();
            format!("{}: {}", ids.join(", "), alike[0].1)
        });
        together.collect()
    }

    /// Every check once, in order. A hidden check that nobody has spoken about is in the group of
    /// its cause. If the rubric turns the cause off, the first hidden check leads the group.
    pub fn groups(&self) -> Vec<Group<'_>> {
        let cause_of = |result: &CheckResult| match result.hidden_by() {
            Some(cause) if result.decided.is_empty() => {
                self.check(cause.id()).filter(|cause| cause.hidden_by().is_none()).or_else(|| {
                    self.checks
                        .iter()
                        .find(|other| other.hidden_by() == Some(cause) && other.decided.is_empty())
                })
            }
            _ => None,
        };
        let mut groups = Vec::new();
        for cause in &self.checks {
            if cause_of(cause).is_none_or(|leader| leader.id == cause.id) {
                let is_hidden = |other: &&CheckResult| {
                    other.id != cause.id
                        && cause_of(other).is_some_and(|leader| leader.id == cause.id)
                };
                groups
                    .push(Group { cause, hidden: self.checks.iter().filter(is_hidden).collect() });
            }
        }
        groups
    }

    /// The first failure, or the review that says why other checks could not be played. Wording
    /// comes after what the program does, and a check that is worth nothing comes last.
    pub fn first_to_fix(&self) -> Option<&CheckResult> {
        let rank = |group: &Group| {
            let cause = group.cause;
            let is_open = cause.status() == Status::Review && !cause.is_manual();
            let has_advice = cause.verdict.as_ref().is_some_and(|own| own.next_step.is_some());
            let urgency = if cause.is_failure() || is_open && !group.hidden.is_empty() {
                u8::from(cause.check() == Some(Check::Dialogue))
            } else if is_open && has_advice {
                2
            } else {
                return None;
            };
            Some((cause.weight == 0.0 && group.hidden.is_empty(), urgency))
        };
        let groups = self.groups();
        let ranked = groups.iter().filter_map(|group| Some((rank(group)?, group.cause)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, cause)| cause)
    }

    /// Why one of the [`Self::open_items`] is open, in words for the instructor.
    pub fn why_open(&self, id: &str) -> String {
        if let Some(check) = self.check(id).filter(|check| check.decided.reopened.is_none()) {
            return text::one_line(&check.message().to_string());
        }
        match &self.decided(id).reopened {
            _ if id == WHOSE_WORK => self.questions.join(" "),
            Some(reopened) => text::one_line(&reopened.to_string()),
            None => {
                let message = self.telling_check(id).map(|check| check.message().to_string());
                text::one_line(&message.unwrap_or_default())
            }
        }
    }

    /// Why a person has to look, in a line.
    pub fn review_reason(&self) -> String {
        match &self.open_items()[..] {
            [] => String::new(),
            [only] => format!("{only}: {}", self.why_open(only)),
            [first, rest @ ..] => {
                format!("{first} and {} more: {}", rest.len(), self.why_open(first))
            }
        }
    }

    /// Such as `46 of 50, plus 10 extra credit: 56 in all`, with the range while something is open.
    pub fn headline(&self) -> String {
        let Self { score, max_score, lowest, highest, .. } = *self;
        let extra = self.parts.extra_credit;
        let points = if self.total().decision.is_some() {
            format!("{score} of {max_score}, set by the instructor")
        } else if extra > 0.0 && score >= extra {
            format!(
                "{} of {max_score}, plus {extra} extra credit: {score} in all",
                rounded(score - extra)
            )
        } else {
            format!("{score} of {max_score}")
        };
        if self.is_final {
            points
        } else if lowest == highest {
            format!("{points} so far")
        } else {
            format!("{points} so far; it can end between {lowest} and {highest}")
        }
    }

    /// Such as `42 of 50 points, -10 in deductions, +10 extra credit`.
    pub fn breakdown(&self) -> String {
        if self.total().decision.is_some() {
            let mut breakdown = format!("{} set by the instructor", self.sum[0].points);
            for Term { label, points } in &self.sum[1..] {
                breakdown += &format!(", {points:+} ({label})");
            }
            return breakdown;
        }
        let Parts { points, deductions, extra_credit, adjustment } = self.parts;
        let mut breakdown = format!("{points} of {} points", self.max_score);
        let others = [
            (deductions, "in deductions"),
            (extra_credit, "extra credit"),
            (adjustment, "by the instructor"),
        ];
        for (points, what) in others {
            if points != 0.0 {
                breakdown += &format!(", {points:+} {what}");
            }
        }
        breakdown
    }
}

/// Whether the grader got no game out of the program, which leaves several checks for review.
fn is_unplayed(checks: &[CheckResult]) -> bool {
    let needs_a_game =
        |check: Check| !check.reads_source() && !matches!(check, Check::Runs | Check::Dialogue);
    let is_judged = |result: &CheckResult| {
        result.check().is_some_and(needs_a_game)
            && matches!(result.grader_status(), Status::Pass | Status::Fail)
    };
    let reviews = checks.iter().filter(|result| {
        result.check().is_some_and(|check| !check.reads_source())
            && result.grader_status() == Status::Review
            && result.weight > 0.0
    });
    reviews.count() > 1 && !checks.iter().any(is_judged)
}

/// Notes which checks a decision on the whole program or the whole score stands for.
fn cover(checks: &mut [CheckResult], whole_program: &Decided, total: &Decided) {
    for check in checks {
        let is_in_the_total = total.decision.is_some()
            && match &check.decided.reopened {
                Some(Reopened::Conflict(_)) => false,
                Some(_) => true,
                None => check.decided.decision == total.includes.get(&check.id).copied(),
            };
        check.is_covered =
            is_in_the_total || whole_program.decision.is_some() && !check.is_manual();
    }
}
