//! The server's limits of size, time and rate. `docs/reference/limits.md` lists them for operators.

use std::num::NonZeroU32;
use std::time::Duration;

/// Room for the largest source, even if JSON escapes each of its bytes as six.
pub(crate) const BODY_BYTES: usize = 512 * 1024;
pub(crate) const NAME_CHARS: usize = 200;
pub(crate) const EMAIL_BYTES: usize = 254;
pub(crate) const PASSWORD_CHARS: std::ops::RangeInclusive<usize> = 8..=256;
pub(crate) const IDEMPOTENCY_KEY_BYTES: usize = 255;
pub(crate) const API_TOKENS_EACH: i64 = 50;
pub(crate) const ATTEMPTS_LISTED: i64 = 200;
pub(crate) const COMMENTS_EACH: i64 = 1000;
/// How many earlier comments the marking page offers.
pub(crate) const COMMENTS_OFFERED: i64 = 100;
/// For a class's own rubric.
pub(crate) const RUBRIC_ROWS: usize = 20;
pub(crate) const FORMER_NAMES: usize = 20;
/// All the names of a rubric that is being marked.
pub(crate) const RUBRIC_BYTES: usize = 16 * 1024;
/// The id that a page gives to a change in its marking.
pub(crate) const EDIT_BYTES: usize = 64;
/// For one person, in one exercise or cell.
pub(crate) const EARLIER_DRAFTS: i64 = 20;
pub(crate) const EARLIER_DRAFT_ID_CHARS: usize = 64;
/// For one exercise or lesson, after conflicts between its authors.
pub(crate) const TEXTS_SET_ASIDE: i64 = 50;
pub(crate) const SCRATCH_PROGRAMS: u8 = 30;
pub(crate) const PICTURE_BYTES: usize = 1 << 20;
/// Limits on one file, and on all the files, of an exercise or a lesson that is written in the browser.
pub(crate) const FILE_BYTES: usize = 1 << 20;
pub(crate) const ITEM_FILES: usize = 100;
pub(crate) const ITEM_BYTES: usize = 8 << 20;
/// Room for an item's files in base64.
pub(crate) const ITEM_BODY_BYTES: usize = 12 << 20;
pub(crate) const PATH_BYTES: usize = 150;
pub(crate) const UNIT_ITEMS: usize = 200;
pub(crate) const UNITS: usize = 500;
/// A zip or a Moodle export, and what a zip may hold.
pub(crate) const UPLOAD_BYTES: usize = 20 << 20;
pub(crate) const UNPACKED_BYTES: usize = 50 << 20;
pub(crate) const ZIP_ENTRIES: usize = 5000;
/// Limits a Moodle export's tags, because a parsed question takes far more memory than its tag.
pub(crate) const XML_TAGS: usize = 200_000;
/// How many problems, or warnings, an author is shown at once.
pub(crate) const REMARKS: usize = 50;
/// An import starts no more checks after this long. The remaining items are kept unpublished.
pub(crate) const IMPORT_CHECKS: Duration = Duration::from_secs(30);
/// How far the dates of a copied plan can be moved, either way.
pub(crate) const SHIFT_DAYS: u16 = 3660;
pub(crate) const EXAM_MINUTES: std::ops::RangeInclusive<u16> = 1..=600;
/// In per cent.
pub(crate) const EXTRA_TIME: u16 = 300;
/// After a teacher presses Start, a student who starts within this time still gets the whole length.
pub(crate) const TIME_TO_START: Duration = Duration::from_mins(10);
/// More time for a whole class also reopens the sittings whose time ran out this recently.
pub(crate) const REOPENED_WITHIN: Duration = Duration::from_mins(30);
/// An exam's page that has been silent for this long has lost the server.
pub(crate) const OUT_OF_CONTACT: Duration = Duration::from_secs(30);
/// How many sign-ins are recorded for one sitting.
pub(crate) const SITTING_SIGN_INS: usize = 20;

/// The answers typed to one run's questions.
pub(crate) const RUN_INPUT_LINES: usize = 1000;
pub(crate) const RUN_INPUT_BYTES: usize = 64 * 1024;

pub(crate) const OPEN_FILES: u64 = 16_384;
/// How many open files are kept back from connections, for the database and the sandbox.
pub(crate) const SPARE_FILES: u64 = 128;
pub(crate) const EXPORTS: usize = 8;
pub(crate) const EXPORTS_EACH: usize = 4;
pub(crate) const STREAMS: usize = 5000;
pub(crate) const STREAMS_EACH: usize = 16;

/// This many wrong secrets in a row lock an account.
pub(crate) const FAILED_SIGN_INS: i64 = 10;
pub(crate) const LOCKED_FOR: Duration = Duration::from_mins(5);
/// Short enough that a shared computer is signed out by the next school day.
pub(crate) const STUDENT_SIGN_IN: Duration = Duration::from_hours(8);
pub(crate) const TEACHER_SIGN_IN: Duration = Duration::from_hours(12);
/// A student with no page open for this long no longer counts as signed in.
pub(crate) const GONE_AFTER: Duration = Duration::from_mins(10);
pub(crate) const INVITE: Duration = Duration::from_hours(7 * 24);
pub(crate) const GUESTS_ATTEMPTS_KEPT: Duration = Duration::from_hours(24);

/// How long a provider or a platform has to send somebody back.
pub(crate) const SIGN_IN_ELSEWHERE: Duration = Duration::from_mins(15);
/// How long each later step of such a sign-in can wait.
pub(crate) const TICKET: Duration = Duration::from_hours(1);
/// For how long somebody whom a teacher has turned away is told so.
pub(crate) const TURNED_AWAY: Duration = Duration::from_hours(7 * 24);
/// How far a provider's or a platform's clock may be from ours.
pub(crate) const CLOCK_SKEW: Duration = Duration::from_mins(2);
/// Timeouts for one request to a provider or a platform, and for all the pages of a list.
pub(crate) const OUTSIDE_REQUEST: Duration = Duration::from_secs(10);
pub(crate) const OUTSIDE_LIST: Duration = Duration::from_secs(40);
pub(crate) const OUTSIDE_BYTES: usize = 2 << 20;
pub(crate) const OUTSIDE_PAGES: usize = 100;
pub(crate) const OUTSIDE_ENTRIES: usize = 5000;
/// The longest wait between two tries at sending a mark.
pub(crate) const LONGEST_BACKOFF: Duration = Duration::from_mins(5);
/// How long a signing key that has been replaced is still published.
pub(crate) const OLD_KEY_KEPT: Duration = Duration::from_hours(7 * 24);
/// For one class.
pub(crate) const JOIN_REQUESTS: i64 = 1000;

/// How many days an administrator can choose to keep archived classes for.
pub(crate) const RETENTION_DAYS: std::ops::RangeInclusive<u16> = 30..=3660;
/// No class is erased this soon after the retention period is changed, so that a mistake can be put right.
pub(crate) const RETENTION_NOTICE: Duration = Duration::from_hours(7 * 24);

/// How long a request may take to arrive and to get the first byte of its answer.
pub(crate) const REQUEST: Duration = Duration::from_secs(60);
/// How long a client may take over a request's head, pause in its body, or leave an answer unread.
pub(crate) const SILENT_CLIENT: Duration = Duration::from_secs(25);
/// How long a submission waits for its report before the answer is 202.
pub(crate) const WAIT_FOR_REPORT: Duration = Duration::from_secs(5);
pub(crate) const LONGEST_WAIT_FOR_REPORT: Duration = Duration::from_secs(30);
/// How long a stopping server goes on with the work that it has accepted.
pub(crate) const DRAIN: Duration = Duration::from_secs(20);

/// How long a lease lasts unless it is renewed. Another server can then take over the job.
pub(crate) const LEASE: Duration = Duration::from_secs(8);
/// How many times grading is tried before the attempt is marked as failed, through our fault.
pub(crate) const TRIES: i64 = 3;
/// How long an attempt waits for a server that holds its version of the exercise.
pub(crate) const WAIT_FOR_VERSION: Duration = Duration::from_mins(1);

/// The limits that an operator can change.
#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Adjustable {
    /// Attempts that one person may send in a minute, all at once if they like
    #[arg(long, env = "PEGBOARD_ATTEMPTS_PER_MINUTE", value_name = "N", default_value = "60")]
    pub(crate) attempts_per_minute: NonZeroU32,

    /// Ungraded runs that one person may ask for in a minute
    #[arg(long, env = "PEGBOARD_RUNS_PER_MINUTE", value_name = "N", default_value = "240")]
    pub(crate) runs_per_minute: NonZeroU32,

    /// Attempts and runs that may wait for a worker on this server
    #[arg(long, env = "PEGBOARD_QUEUE_LIMIT", value_name = "N", default_value = "2000")]
    pub(crate) queue_limit: NonZeroU32,
}
