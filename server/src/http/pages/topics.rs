//! The Topics tab: students against topics, and what lies behind one topic.

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use serde::Deserialize;

use super::shown::{self, Shown};
use super::wording;
use crate::http::{App, Page, Taught, render};
use crate::school::Result;
use crate::school::classes::students;
use crate::school::marks::Gradebook;
use crate::school::progress::grid::{StudentRow, View};
use crate::school::progress::mistakes::{self, Examples, MistakeGroup};
use crate::school::progress::topics::{Topic, Topics};
use crate::school::work::{Plan, Task};
use crate::score;
use crate::store::Class;

#[derive(Template)]
#[template(path = "topics/class.html")]
struct TopicsPage<'a> {
    page: Page,
    class: Class,
    topics: &'a [Topic],
    /// The weakest first.
    students: Vec<&'a StudentRow>,
}

#[derive(Template)]
#[template(path = "topics/topic.html")]
struct TopicPage<'a> {
    shown: Shown,
    page: Page,
    class: Class,
    plan: &'a Plan,
    book: &'a Gradebook,
    topic: &'a Topic,
    /// Each with the class's mean and how many have a mark, the hardest first.
    tried: Vec<(&'a Task, f64, usize)>,
    mistakes: Vec<MistakeGroup>,
    still_to_do: Vec<Task>,
}

impl TopicPage<'_> {
    fn in_need(&self) -> Vec<&StudentRow> {
        self.book.students.iter().filter(|row| self.topic.is_needed_by(&row.member.id)).collect()
    }

    fn is_private(&self, task: &Task) -> bool {
        self.plan.catalogue.unit(&task.unit).is_some_and(|unit| unit.private)
    }

    /// Whether the student's box starts ticked: they have the exercise, or nobody has and they need it.
    fn is_ticked(&self, task: &Task, row: &StudentRow) -> bool {
        let id = &row.member.id;
        if task.students.is_empty() {
            self.topic.is_needed_by(id)
        } else {
            task.students.contains(id)
        }
    }
}

#[derive(Deserialize)]
pub(crate) struct TopicQuery {
    topic: Option<String>,
}

pub(crate) async fn show(
    app: App,
    Taught(class): Taught<Class>,
    page: Page,
    Query(query): Query<TopicQuery>,
    shown: Shown,
) -> Result<Response> {
    let (db, plan) = (&app.db, &Plan::load(&app.content, &class.id).await?);
    let mut members = students::by_name(db, &class.id).await?;
    if page.projector {
        students::anonymise(&mut members, "topics");
    }
    let book = &Gradebook::load(db, &class, plan, members, View::default()).await?;
    let all = Topics::of_class(&plan.catalogue, book);
    let Some(topic) = query.topic.and_then(|name| all.named(&name)).filter(|_| !page.projector)
    else {
        let overall = |row: &StudentRow| {
            score::mean(all.topics.iter().filter_map(|it| it.students.get(&row.member.id).copied()))
        };
        let mut students =
            Vec::from_iter(book.students.iter().map(|row| (overall(row).unwrap_or(f64::MAX), row)));
        students.sort_by(|a, b| a.0.total_cmp(&b.0));
        let students = students.into_iter().map(|(_, row)| row).collect();
        return render(&TopicsPage { page, class, topics: &all.topics, students });
    };
    let tasks =
        Vec::from_iter(book.tasks.iter().filter(|it| topic.exercises.contains(&it.slug)).cloned());
    let tried = tasks.iter().filter_map(|task| {
        let marks =
            Vec::from_iter(book.students.iter().filter_map(|row| row.cell(task).attainment()));
        Some((task, score::mean(marks.iter().copied())?, marks.len()))
    });
    let mut tried = Vec::from_iter(tried);
    tried.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut mistakes =
        mistakes::groups(db, &plan.catalogue, &book.students, &tasks, &mut Examples::new()).await?;
    mistakes.retain(|group| group.students.len() > 1 || group.is_named);
    let still_to_do = topic.still_to_do(db, plan, book).await?;
    render(&TopicPage { shown, page, class, plan, book, topic, tried, mistakes, still_to_do })
}
