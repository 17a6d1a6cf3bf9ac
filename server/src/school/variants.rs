//! Each person's own variant of an exercise, and their tries at it.
//!
//! A variant is known by the values and the program that it shows. So drawing those again, or only shuffling the
//! options, gives no new tries.

use std::ops::Deref;
use std::sync::Arc;

use pegboard_grader::{Drawn, Exercise, Fault, Grader, Grading, Kind, Language, Presentation};
use serde::Serialize;
use utoipa::ToSchema;

use super::content::ServedExercise;
use super::work::Access;
use super::{Error, Result, School, Visitor, Workers};
use crate::store::attempts::{Answer, Purpose};
use crate::store::sittings::{Pin, Pins};
use crate::store::{self, PersonId, Rubric, Who};

/// How many variants are drawn in search of one that the person has not had.
const DRAWS: i64 = 30;

#[derive(Clone)]
pub(crate) struct Variant {
    pub(crate) served: Arc<ServedExercise>,
    /// `None` if there are no values to fill in.
    filled: Option<Arc<Exercise>>,
    /// Draws the values, and shuffles the options and the lines.
    seed: u64,
    /// The rubric of the person's class, where that is not the author's.
    own_rubric: Option<Rubric>,
}

impl Deref for Variant {
    type Target = Exercise;

    fn deref(&self) -> &Exercise {
        self.filled.as_deref().unwrap_or(&self.served)
    }
}

/// The exercise as it is written, with any `{{names}}` still in it.
impl From<Arc<ServedExercise>> for Variant {
    fn from(served: Arc<ServedExercise>) -> Self {
        Self { served, filled: None, seed: 0, own_rubric: None }
    }
}

impl Variant {
    pub(crate) fn draw(
        grader: &Grader,
        served: &Arc<ServedExercise>,
        seed: u64,
    ) -> Result<Self, Fault> {
        let filled = grader.variant(served, seed, &Drawn::default())?;
        Ok(Self { filled, seed, ..served.clone().into() })
    }

    /// The variant in which chance decided `drawn`. `Malformed` if the exercise has gained a value since.
    pub(crate) fn with(
        grader: &Grader,
        served: &Arc<ServedExercise>,
        drawn: &Drawn,
    ) -> Result<Self, Fault> {
        let variant = Self { filled: grader.variant(served, 0, drawn)?, ..served.clone().into() };
        match variant.values().drawn.is_within(drawn) {
            true => Ok(variant),
            false => {
                Err(Fault::Malformed("The exercise has other values now than it had then.".into()))
            }
        }
    }

    pub(crate) fn of_attempt(
        grader: &Grader,
        served: &Arc<ServedExercise>,
        drawn: Option<&str>,
    ) -> Result<Self, Fault> {
        Self::with(grader, served, &parse_drawn(drawn))
    }

    pub(crate) fn with_rubric(self, own_rubric: Option<Rubric>) -> Self {
        Self { own_rubric, ..self }
    }

    /// As it holds in the person's class, with their values in its names.
    pub(crate) fn rubric(&self) -> Rubric {
        let mut rubric = self.own_rubric.clone().unwrap_or_else(|| Rubric::of(&self.served));
        rubric
            .rows
            .iter_mut()
            .for_each(|row| row.name = self.values().fill(&row.name, str::to_owned));
        rubric
    }

    /// What it is worth in the person's class. `None` if nobody has said.
    pub(crate) fn points(&self) -> Option<u16> {
        self.own_rubric.as_ref().map(Rubric::points).or(self.served.points())
    }

    /// Puts the values into HTML, as text.
    pub(crate) fn fill(&self, html: &str) -> String {
        fill_html(self, html)
    }

    pub(crate) fn statement_html(&self) -> String {
        self.fill(&self.served.statement_html)
    }

    /// What chance decided, as an attempt stores it.
    pub(super) fn drawn(&self) -> Result<Option<String>> {
        Ok(self.filled.as_ref().map(|it| serde_json::to_string(&it.values().drawn)).transpose()?)
    }

    pub(super) fn pin(&self) -> Result<Pin> {
        Ok(Pin {
            revision: self.served.revision.clone(),
            variant: self.variant_id(),
            drawn: self.drawn()?,
        })
    }

    /// Its id, and where tries are counted also a hash of its wording. A page that has another is out of date.
    pub(super) fn stamp(&self) -> String {
        let options = Vec::from_iter(self.options().iter().map(|it| &it.text));
        let wording = self.tries().map(|_| (self.statement(), options, self.watched()));
        let hash = blake3::hash(serde_json::json!(wording).to_string().as_bytes());
        format!("{}.{:.8}", self.variant_id(), hash.to_hex())
    }

    /// Refuses unless it shows what an attempt's variant showed. An attempt whose tries were not counted has no `id`.
    pub(super) fn require_id(&self, id: Option<&str>) -> Result<(), Fault> {
        match id.is_none_or(|id| id == self.variant_id()) {
            true => Ok(()),
            false => Err(Fault::Malformed("The question has changed since this attempt.".into())),
        }
    }

    pub(crate) async fn present(&self, workers: &Workers, owner: &str) -> Result<Presentation> {
        if let Some(ready) = self.ready_presentation(self.seed) {
            return Ok(ready);
        }
        let variant = self.clone();
        match workers.at_once(owner, move |grader| grader.present(&variant, variant.seed)).await {
            // A task can be done without its examples, so a busy server still shows it.
            Err(_) if self.language() != Language::Sql => Ok(self.presentation(self.seed)),
            shown => shown,
        }
    }
}

pub(super) fn fill_html(variant: &Exercise, html: &str) -> String {
    variant.values().fill(html, ammonia::clean_text)
}

fn seed(workers: &Workers, of: Option<&PersonId>, slug: &str, number: i64) -> u64 {
    let text = serde_json::json!(["seed", of, slug, number]).to_string();
    let hash = blake3::keyed_hash(&workers.seed_key, text.as_bytes());
    u64::from_le_bytes(hash.as_bytes().as_chunks().0[0])
}

/// The variants that somebody has now. All guests share theirs. An exercise that has changed since it was pinned
/// keeps its values, if they still work. Any work is done on the turn of `owner`.
pub(crate) async fn of_person(
    school: &School,
    owner: &str,
    of: Option<&PersonId>,
    all: Vec<Arc<ServedExercise>>,
    pins: &Pins,
) -> Result<Vec<Variant>> {
    let numbers = match of {
        Some(id) => store::variants::numbers(&school.db, id).await?,
        None => <_>::default(),
    };
    let prepare = |served: Arc<ServedExercise>| {
        let seed = seed(
            &school.workers,
            of,
            served.slug(),
            numbers.get(served.slug()).copied().unwrap_or(0),
        );
        let pin = pins.get(served.slug()).filter(|pin| pin.revision != served.revision);
        (Variant { seed, ..served.into() }, parse_drawn(pin.and_then(|pin| pin.drawn.as_deref())))
    };
    let all = Vec::from_iter(all.into_iter().map(prepare));
    if !all.iter().any(|(it, _)| it.has_values()) {
        return Ok(all.into_iter().map(|(variant, _)| variant).collect());
    }
    let draw =
        |grader: &Grader, (Variant { served, seed, .. }, kept): &(Variant, Drawn)| match grader
            .variant(served, *seed, kept)
        {
            Err(Fault::Exercise(_)) => Variant::draw(grader, served, *seed),
            filled => Ok(Variant { filled: filled?, seed: *seed, ..served.clone().into() }),
        };
    school
        .workers
        .at_once(owner, move |grader| all.iter().map(|it| draw(grader, it)).collect())
        .await
}

pub(crate) async fn own(
    school: &School,
    visitor: &Visitor,
    served: Arc<ServedExercise>,
) -> Result<Variant> {
    let is_shuffled = served.kind() == Kind::Choice || served.language() == Language::Parsons;
    if !served.has_values() && !is_shuffled {
        return Ok(served.into());
    }
    let pins = match visitor.sitting() {
        Some(exam) => store::sittings::pins(&school.db, &exam.student_id, &exam.unit).await?,
        None => Pins::new(),
    };
    let id = visitor.who().map(|who| &who.id);
    Ok(of_person(school, &visitor.key(), id, vec![served], &pins).await?.remove(0))
}

pub(super) fn parse_drawn(json: Option<&str>) -> Drawn {
    json.and_then(|it| serde_json::from_str(it).ok()).unwrap_or_default()
}

/// The variants that some attempts answered, for their teacher. `None` for one that can no longer be made.
pub(crate) async fn of_attempts(
    school: &School,
    owner: &str,
    served: Arc<ServedExercise>,
    all: Vec<Drawn>,
) -> Result<Vec<Option<Variant>>> {
    if !served.has_values() {
        return Ok(vec![Some(served.into()); all.len()]);
    }
    let each = move |grader: &Grader| {
        Ok(all.iter().map(|it| Variant::with(grader, &served, it).ok()).collect())
    };
    school.workers.at_once(owner, each).await
}

/// Moves on to a variant that the person has not had, if one turns up, and else to one other than their last.
pub(crate) async fn draw_another(
    school: &School,
    who: &Who,
    served: Arc<ServedExercise>,
) -> Result<Variant> {
    if served.has_values() && served.is_untested() {
        return Err(Error::conflict("Your teacher marks this by hand, so you keep your values."));
    }
    let (School { db, workers, .. }, slug) = (school, served.slug());
    let (now, used) = (
        store::variants::numbers(db, &who.id).await?.remove(slug).unwrap_or(0),
        store::variants::tries_used(db, &who.id, slug).await?,
    );
    workers.rates.run(&who.id)?;
    let draw = async |number| {
        let (served, seed) = (served.clone(), seed(workers, Some(&who.id), slug, number));
        workers.at_once(&who.id, move |grader| Variant::draw(grader, &served, seed)).await
    };
    let (last, mut best) = (draw(now).await?.variant_id(), (now + 1, draw(now + 1).await?));
    // A variant is worse for having had tries, and worse still for being the last one.
    let flaws = |variant: &Variant| {
        (variant.variant_id() == last, used.contains_key(&variant.variant_id()))
    };
    for number in now + 2..=now + DRAWS {
        if flaws(&best.1) == (false, false) || !served.has_values() {
            break;
        }
        let variant = draw(number).await?;
        if flaws(&variant) < flaws(&best.1) {
            best = (number, variant);
        }
    }
    store::variants::set_number(db, who, slug, best.0).await?;
    Ok(best.1)
}

/// How an exercise's points are earned.
#[derive(Serialize, ToSchema)]
pub(crate) struct Worth {
    /// What a score of 1 earns. Null if its author has given it no points.
    tested: Option<u16>,
    /// How many more a teacher gives.
    by_hand: u16,
    /// Whether only a teacher marks it.
    is_untested: bool,
}

impl Worth {
    pub(crate) fn of(variant: &Variant) -> Self {
        let rubric = variant.rubric();
        let by_hand = rubric.points() - rubric.tests;
        let tested = Some(rubric.tests).filter(|_| variant.points().is_some() || by_hand > 0);
        Self { tested, by_hand, is_untested: variant.is_untested() }
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct OwnVariant {
    /// Send it with an attempt, which is then refused if the question has changed meanwhile. Up to its dot, it is the
    /// `variant` that such attempts have.
    id: String,
    #[serde(flatten)]
    pub(crate) shown: Presentation,
    /// Whether you can draw another variant, with other values.
    has_values: bool,
    /// How many answers to it can earn marks. Null if all can, for a guest, and in an exam or after it.
    tries: Option<u16>,
    tries_used: i64,
}

pub(crate) async fn show(
    school: &School,
    visitor: &Visitor,
    variant: &Variant,
    access: Access,
) -> Result<OwnVariant> {
    let mut shown = variant.present(&school.workers, &visitor.key()).await?;
    // The exam's rules decide which examples are shown, and its paper has those.
    if access == Access::Sitting {
        shown.withhold_answers();
    }
    Ok(OwnVariant {
        id: variant.stamp(),
        shown,
        has_values: variant.served.has_values()
            && !variant.is_untested()
            && access != Access::Sitting,
        tries: visitor.who().and(variant.tries()).filter(|_| access == Access::Usual),
        tries_used: tries_used(school, visitor, variant).await?.unwrap_or(0),
    })
}

/// `None` if this visitor's tries at it are not counted.
pub(super) async fn tries_used(
    school: &School,
    visitor: &Visitor,
    variant: &Variant,
) -> Result<Option<i64>> {
    let Some(who) = visitor.who().filter(|_| variant.tries().is_some()) else { return Ok(None) };
    let mut used = store::variants::tries_used(&school.db, &who.id, variant.slug()).await?;
    Ok(Some(used.remove(&variant.variant_id()).unwrap_or(0)))
}

/// Grades an attempt on the variant that it answered. One that came after the last try earns nothing.
pub(super) fn grade(
    grader: &Grader,
    served: &Arc<ServedExercise>,
    answer: &Answer,
) -> Result<Grading, Fault> {
    let grader = grader.at(answer.created_at.into());
    let variant = Variant::of_attempt(&grader, served, answer.drawn.as_deref())?;
    // A draft is saved whatever it holds, so nothing has checked it yet.
    if answer.purpose == Purpose::ExamAnswer {
        grader.accept(&variant, &answer.source)?;
    }
    let mut grading = grader.grade(&variant, &answer.source, answer.seed.cast_unsigned())?;
    if answer.try_number.zip(served.tries()).is_some_and(|(number, tries)| number > tries.into()) {
        (grading.report.practice, grading.report.score) = (true, 0.0);
    }
    Ok(grading)
}

/// Like [`grade`], but what is no answer to an exam's question is wrong, since it can no longer be refused.
pub(super) fn grade_stored(
    grader: &Grader,
    served: &Arc<ServedExercise>,
    answer: &Answer,
) -> Result<Grading, Fault> {
    match grade(grader, served, answer) {
        Err(Fault::Malformed(why)) if answer.purpose.is_in_exam() => {
            Ok(Grading::of_unreadable(why))
        }
        graded => graded,
    }
}
