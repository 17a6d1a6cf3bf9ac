//! `player.py`, which judges a program by playing with it.

use pegboard_sandbox::{Case, Job, Move, Outcome, Sandbox};

use super::checker::{decision, is_authors_fault};
use super::draw::seed_for;
use super::{CheckerResult, Exercise, describe_call};
use crate::builtin::Rejection;
use crate::code;
use crate::fault::Fault;
use crate::sentence::sentences;

sentences! {
    ended_early(line) = "Your program ended, but the game was not over. The player was about to type `{line}`.";
    endless() = "The game went on and on, so the player gave up. Does your program ever end?";
}

impl Exercise {
    /// Plays a game. Returns the program's last run and the player's decision, which the job and case fully determine.
    pub(crate) fn play(
        &self,
        sandbox: &Sandbox,
        program: &Job,
        case: &Case,
    ) -> Result<(Outcome, CheckerResult), Fault> {
        let player = self.player().expect("only a game is played");
        let call = describe_call(Some("play"), case);
        let seed = |name: &str| seed_for(program.seed, name);
        let playing = Job { seed: seed("player"), ..self.author_job(player, "play", &[]) };
        let (outcome, last_move) =
            match sandbox.play(&Job { seed: seed(&call), ..*program }, &playing, case)? {
                Ok(round) => round,
                Err(outcome) => {
                    self.require_loaded(player, "play", &outcome)?;
                    return Ok((outcome, Err(None)));
                }
            };
        let reject =
            |message, cause| Err(Some(Rejection { cause: Some(cause), ..Rejection::new(message) }));
        let is_reference = Some(program.source) == self.reference_source();
        let result = match last_move {
            Some(Move::Decide(value)) => match decision(&value) {
                Err(Some(rejection)) => {
                    let cause = code::place_of_sentence(&player.source, &rejection.message);
                    Err(Some(Rejection { cause, ..rejection }))
                }
                without_a_reason => without_a_reason,
            },
            Some(Move::Type(line)) => reject(ended_early(&line), format!("unheard:{line}")),
            Some(Move::Restart | Move::GiveUp) => reject(endless(), "endless".into()),
            Some(Move::Fail(end)) if is_authors_fault(&end, is_reference) => {
                return Err(self.failed(player, &end, &call));
            }
            Some(Move::Fail(_)) | None => Err(None),
        };
        Ok((outcome, result))
    }
}
