//! Pages and the API. A handler extracts who is asking, calls the school, and renders the answer.
//! One that only reads or deletes a row may call the store itself.

mod access;
pub(crate) mod address;
mod api;
mod assets;
pub(crate) mod connections;
mod cookie;
mod download;
mod enrolment;
mod error;
mod exam_gate;
mod extract;
mod framing;
mod health;
mod layers;
mod openapi;
mod page;
mod pages;
mod pictures;
pub(crate) mod routes;
mod sign_out;
mod unread_body;

use std::ops::Deref;
use std::sync::Arc;

use crate::jobs::Permits;
use crate::limits;
use crate::school::School;
use access::{Admin, Taught};
use address::Address;
use api::Created;
use error::render_form;
use extract::{BaseUrl, LastInPath, MarkedSlug, PathExercise, Slug};
use page::{Page, render};

/// The handlers' state. It dereferences to the school.
#[derive(Clone)]
pub(crate) struct App {
    school: Arc<School>,
    pub(crate) address: Arc<Address>,
    /// One permit for each open event stream.
    streams: Arc<Permits>,
    /// One permit for each export, because an export holds a database connection while it is sent.
    exports: Arc<Permits>,
    /// Whether people who are not signed in may run code.
    guests: bool,
    is_demo: bool,
}

impl App {
    pub(crate) fn new(school: Arc<School>, address: Address, guests: bool) -> Self {
        let refusal = "Too many live pages are open. Close some tabs.";
        let streams = Permits::new(limits::STREAMS, limits::STREAMS_EACH, refusal);
        let refusal = "Other exports are still being sent. Try again in a moment.";
        let exports = Permits::new(limits::EXPORTS, limits::EXPORTS_EACH, refusal).into();
        Self {
            school,
            address: address.into(),
            streams: streams.into(),
            exports,
            guests,
            is_demo: false,
        }
    }
}

impl Deref for App {
    type Target = Arc<School>;

    fn deref(&self) -> &Arc<School> {
        &self.school
    }
}
