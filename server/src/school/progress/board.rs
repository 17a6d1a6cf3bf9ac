//! A watched class's cells, kept in memory, so that a live view reads only what has changed.

use std::collections::{HashMap, HashSet};
use std::sync::Weak;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tokio::sync::OwnedMutexGuard;

use super::grid::{self, CellState, Cells, StudentRow, View};
use super::mistakes::Examples;
use crate::jobs::locked;
use crate::school::content::Catalogue;
use crate::school::{Result, School};
use crate::store::{ClassId, Db, Event, Member, StudentId, Subscription};

/// A board older than this is loaded again, in case an event was lost.
const LIFETIME: Duration = Duration::from_mins(2);

type Shared = Arc<tokio::sync::Mutex<Board>>;

/// Each watched class's board, with the time at which it was made.
#[derive(Default)]
pub(crate) struct Boards(Mutex<HashMap<ClassId, (Instant, Shared)>>);

impl Boards {
    pub(crate) fn forget_old(&self) {
        locked(&self.0).retain(|_, (made, _)| made.elapsed() < LIFETIME);
    }
}

pub(crate) struct Board {
    news: Subscription,
    /// The one that the cells were read with.
    catalogue: Weak<Catalogue>,
    /// This and `stale` are cleared only once the cells have been read, since a request can be dropped.
    is_all_stale: bool,
    stale: HashSet<StudentId>,
    /// Each student's cells, and a hash of them.
    students: HashMap<StudentId, (Arc<Cells>, blake3::Hash)>,
    columns: HashMap<String, Column>,
    pub(crate) examples: Examples,
}

/// How many students have begun an exercise, and how many of them have solved it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Column {
    pub(crate) begun: i64,
    pub(crate) solved: i64,
}

impl Board {
    /// Locks the class's board and applies this server's events. With `afresh`, reloads it all from the database.
    pub(crate) async fn of(
        school: &School,
        id: &ClassId,
        afresh: bool,
    ) -> Result<OwnedMutexGuard<Self>> {
        school.boards.forget_old();
        let new = || (Instant::now(), Arc::new(Self::new(&school.db, id).into()));
        let shared = locked(&school.boards.0).entry(id.clone()).or_insert_with(new).1.clone();
        let mut board = shared.lock_owned().await;
        board.is_all_stale |= afresh;
        board.read_changes(&school.db, &school.content.catalogue(), id).await?;
        Ok(board)
    }

    fn new(db: &Db, id: &ClassId) -> Self {
        let (stale, students, columns, examples) = Default::default();
        let news = db.subscribe(Event::Class(id.clone()));
        Self {
            news,
            catalogue: Weak::new(),
            is_all_stale: true,
            stale,
            students,
            columns,
            examples,
        }
    }

    async fn read_changes(
        &mut self,
        db: &Db,
        catalogue: &Arc<Catalogue>,
        class_id: &ClassId,
    ) -> Result<()> {
        // A rubric that has been added or taken away changes which cells wait.
        self.is_all_stale |= !std::ptr::eq(self.catalogue.as_ptr(), &**catalogue);
        self.catalogue = Arc::downgrade(catalogue);
        while let Some(event) = tokio::task::unconstrained(self.news.next()).now_or_never() {
            match event {
                Event::Activity(_) => {}
                Event::Work(_, id) => drop(self.stale.insert(id)),
                _ => self.is_all_stale = true,
            }
        }
        if self.is_all_stale {
            let all = grid::cells(db, catalogue, class_id, View::default()).await?;
            (self.is_all_stale, self.stale, self.students, self.columns, self.examples) =
                Default::default();
            all.into_iter().for_each(|(id, cells)| self.set(id, cells));
        }
        for id in self.stale.clone() {
            let cells = grid::cells(db, catalogue, class_id, View::of(&id)).await?.remove(&id);
            self.stale.remove(&id);
            self.examples.remove(&id);
            self.set(id, cells.unwrap_or_default());
        }
        Ok(())
    }

    fn set(&mut self, id: StudentId, cells: Cells) {
        self.count(&cells, 1);
        let hash = blake3::hash(&serde_json::to_vec(&cells).expect("a cell is plain data"));
        if let Some((old, _)) = self.students.insert(id, (cells.into(), hash)) {
            self.count(&old, -1);
        }
    }

    fn count(&mut self, cells: &Cells, each: i64) {
        for (slug, cell) in cells.iter().filter(|(_, cell)| cell.state != CellState::NotStarted) {
            let column = self.columns.entry(slug.clone()).or_default();
            column.begun += each;
            column.solved += each * i64::from(cell.state == CellState::Solved);
        }
    }

    pub(crate) fn column(&self, slug: &str) -> Column {
        self.columns.get(slug).copied().unwrap_or_default()
    }

    /// Equal cells give the same hash on every server.
    pub(crate) fn hash_of_cells(&self, id: &StudentId) -> Option<&[u8; 32]> {
        self.students.get(id).map(|(_, hash)| hash.as_bytes())
    }

    /// Builds rows like [`grid::rows`], but from the cached cells.
    pub(crate) async fn rows(
        &self,
        db: &Db,
        catalogue: &Catalogue,
        members: Vec<Member>,
    ) -> Result<Vec<StudentRow>> {
        let cells = |id: &StudentId| self.students.get(id).map(|(cells, _)| cells.clone());
        grid::with_presence(db, catalogue, members, cells).await
    }
}
