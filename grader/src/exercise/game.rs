//! `player.py`, which judges a program by playing with it.

use pegboard_sandbox::{Case, Game, Job, Outcome, Ruling, Sandbox};

use super::checker::{decision, is_authors_fault};
use super::draw::key;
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
        let seed = |name: &str| u64::from_le_bytes(key(program.seed, name).as_chunks().0[0]);
        let playing = Job { seed: seed("player"), ..self.author_job(player, "play", &[]) };
        let Game { outcome, ruling } =
            match sandbox.play(&Job { seed: seed(&call), ..*program }, &playing, case)? {
                Ok(game) => game,
                Err(outcome) => {
                    self.require_loaded(player, "play", &outcome)?;
                    return Ok((outcome, Err(None)));
                }
            };
        let reject =
            |message, cause| Err(Some(Rejection { cause: Some(cause), ..Rejection::new(message) }));
        let is_reference = Some(program.source) == self.reference_source();
        let result = match ruling {
            Some(Ruling::Decided(value)) => match decision(&value) {
                Err(Some(rejection)) => {
                    let cause = code::place_of_sentence(&player.source, &rejection.message);
                    Err(Some(Rejection { cause, ..rejection }))
                }
                without_a_reason => without_a_reason,
            },
            Some(Ruling::Unheard(line)) => reject(ended_early(&line), format!("unheard:{line}")),
            Some(Ruling::Endless) => reject(endless(), "endless".into()),
            Some(Ruling::PlayerFailed(end)) if is_authors_fault(&end, is_reference) => {
                return Err(self.failed(player, &end, &call));
            }
            Some(Ruling::PlayerFailed(_)) | None => Err(None),
        };
        Ok((outcome, result))
    }
}
