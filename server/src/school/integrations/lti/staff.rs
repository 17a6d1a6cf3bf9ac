//! Nobody who teaches a course is one of its students, whatever a later message calls them. Moodle
//! lists a non-editing teacher as a learner, and launches a teacher who has switched role as one.

use std::collections::HashMap;

use crate::school::Result;
use crate::school::classes::students;
use crate::store::{self, Class, Db, Profile, Tx, identities, lti_instructors};

#[derive(PartialEq)]
pub(super) enum Post {
    /// They are one of the class's teachers in Pegboard.
    Teacher,
    /// The platform has called them a teacher, but they may have become a student since.
    Instructor,
}

/// The post of everybody who is known to teach the course, by [`Profile::key`].
pub(super) async fn posts(db: &Db, class: &Class) -> Result<HashMap<String, Post>> {
    let instructors = lti_instructors::of_class(db, &class.id).await?;
    let mut posts: HashMap<_, _> =
        instructors.into_iter().map(|key| (key, Post::Instructor)).collect();
    for teacher in identities::of_class_teachers(db, &class.id).await? {
        posts.insert(teacher.profile.key(), Post::Teacher);
    }
    Ok(posts)
}

/// Notes that somebody teaches the course.
pub(super) async fn add(tx: &mut Tx, class: &Class, profile: &Profile) -> Result<()> {
    lti_instructors::add(tx, &class.id, profile).await?;
    leave_out(tx, class, profile).await
}

/// Deletes a student who was created from the course but is not really one. A student who has a card or any work stays,
/// for a teacher to erase.
pub(super) async fn leave_out(tx: &mut Tx, class: &Class, profile: &Profile) -> Result<()> {
    if let Some(id) = store::students::unused_of_account(tx, &class.id, profile).await? {
        students::lock_list(tx, &class.id).await?;
        store::students::delete(tx, &id).await?;
    }
    Ok(())
}
