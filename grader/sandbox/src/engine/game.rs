//! A game: the student's program in one instance, and the author's player in another. All that
//! passes between them is what the program shows and what the player types.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::Sandbox;
use crate::deadline::Timer;
use crate::error::Result;
use crate::host::Host;
use crate::instance::Instance;
use crate::job::{Entry, Job, Mode};
use crate::limits::{Budget, GAME_RUNS, GAME_TURNS};
use crate::outcome::{Call, End, Load, Outcome, Reason, Stop};
use crate::value::{Case, Value};

/// What the player does in one turn.
pub enum Move {
    Type(String),
    Restart,
    /// Returns this value.
    Decide(Value),
    /// Ends a game that has gone past the limit on turns.
    GiveUp,
    /// Raises an exception, or is stopped.
    Fail(End),
}

/// A run of the program, with one case unless it did not load, and the player's first move that the program did not
/// read. There is no such move if the program failed.
type Round = (Outcome, Option<Move>);

struct Player {
    instance: Instance,
    case: Case,
    timer: Timer,
    fuel: u64,
    turns: usize,
    /// The move that ended the program's run while it was waiting for a line.
    interruption: Option<Result<Move>>,
}

impl Sandbox {
    /// Plays one game with the arguments `case`. Neither job's own cases are used. Returns the last round, which
    /// ends in a restart only at the limit on runs. The inner error is the outcome of a player that did not load.
    pub fn play(&self, program: &Job, player: &Job, case: &Case) -> Result<Result<Round, Outcome>> {
        let (loaded, instance) =
            self.start(&Job { entry: Entry::Player, cases: &[], ..*player })?;
        if !matches!(loaded.load, Load::Ready(_)) || loaded.top_level_error.is_some() {
            return Ok(Err(loaded));
        }
        let players_fuel = player.budget.total;
        let player = Arc::new(Mutex::new(Player {
            instance,
            case: case.clone(),
            timer: self.timer,
            fuel: players_fuel,
            turns: 0,
            interruption: None,
        }));

        let (mut compiled, mut budget, mut runs) = (Vec::new(), program.budget, 0);
        // The clock moves on between runs, as it would for a person, since programs seed from it.
        let mut random = ChaCha8Rng::seed_from_u64(program.seed);
        let mut sandbox = self.later(Duration::from_micros(random.random_range(0..500_000)));
        loop {
            let job = Job {
                compiled: if compiled.is_empty() { program.compiled } else { &compiled },
                cases: &[Case::new()],
                budget,
                seed: program.seed.wrapping_add(runs),
                ..*program
            };
            let (mut outcome, last_move) = sandbox.run_against(&job, &player)?;
            sandbox =
                sandbox.later(Duration::from_micros(random.random_range(1_000_000..3_000_000)));
            compiled.append(&mut outcome.compiled);
            let fuel = outcome.calls.iter().map(|call| call.fuel).sum();
            budget.total = budget.total.saturating_sub(fuel);
            runs += 1;
            if !matches!(last_move, Some(Move::Restart)) || runs >= GAME_RUNS {
                self.charge(players_fuel - lock(&player).fuel);
                return Ok(Ok((Outcome { compiled, ..outcome }, last_move)));
            }
        }
    }

    /// Runs the program once.
    fn run_against(&self, job: &Job, player: &Arc<Mutex<Player>>) -> Result<Round> {
        let (mut host, typing) = (Host::new(job, self.timer), player.clone());
        host.typist = Some(Box::new(move |said| {
            let mut player = lock(&typing);
            match player.turn(said, false) {
                Ok(Move::Type(line)) => return Some(line),
                other => player.interruption = Some(other),
            }
            None
        }));
        let (mut outcome, _) = self.start_with(host, job)?;
        let last_move = match outcome.calls.first_mut() {
            Some(Call { end: End::Returned(Value::Str(said)), exit_message, .. }) => {
                Some(lock(player).turn(&format!("{said}{exit_message}"), true))
            }
            Some(Call {
                end: end @ End::Stopped(Stop { reason: Reason::Input(_), .. }), ..
            }) => {
                *end = End::Returned(Value::None);
                lock(player).interruption.take()
            }
            _ => None,
        };
        Ok((outcome, last_move.transpose()?))
    }
}

fn lock(player: &Mutex<Player>) -> MutexGuard<'_, Player> {
    player.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Player {
    fn turn(&mut self, said: &str, is_over: bool) -> Result<Move> {
        self.turns += 1;
        if self.turns > GAME_TURNS {
            return Ok(Move::GiveUp);
        }
        let cases = [[&[Value::text(said), Value::Bool(is_over)], &self.case[..]].concat()];
        let budget = Budget { call: self.fuel, total: self.fuel };
        let job = Job { budget, mode: Mode::Visible, ..Job::new("", Entry::More, &cases) };
        let call = self.instance.resume(&job, self.timer)?.calls.pop();
        let Call { end, fuel, .. } = call.unwrap_or_else(|| Call::stopped(Reason::Crash));
        self.fuel = self.fuel.saturating_sub(fuel);
        let End::Returned(made) = end else { return Ok(Move::Fail(end)) };
        Ok(match made.items() {
            Some([Value::Str(kind), line]) if kind == "type" => Move::Type(line.as_input()),
            Some([Value::Str(kind), _]) if kind == "restart" => Move::Restart,
            Some([_, result]) => Move::Decide(result.clone()),
            _ => Move::Decide(made),
        })
    }
}
