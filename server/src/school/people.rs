//! The roles in which somebody can ask for something.

use std::net::IpAddr;

use crate::store::sittings::Running;
use crate::store::{TeacherId, Who};

#[derive(Clone, Debug)]
pub(crate) struct Teacher {
    pub(crate) id: TeacherId,
    pub(crate) name: String,
    pub(crate) is_admin: bool,
}

impl Teacher {
    pub(crate) fn of(who: &Who) -> Option<Self> {
        Some(Self { id: who.teacher_id()?, name: who.name.clone(), is_admin: who.is_admin })
    }
}

/// Somebody who may run code.
#[derive(Clone)]
pub(crate) enum Visitor {
    Person(Who),
    Guest(IpAddr),
}

impl Visitor {
    /// Whoever reads a page. Those who are not signed in share one turn in the queue.
    pub(crate) fn reader(who: Option<Who>) -> Self {
        who.map_or(Self::Guest([0, 0, 0, 0].into()), Self::Person)
    }

    pub(crate) fn who(&self) -> Option<&Who> {
        match self {
            Self::Person(who) => Some(who),
            Self::Guest(_) => None,
        }
    }

    /// The exam that the visitor is in the middle of.
    pub(crate) fn sitting(&self) -> Option<&Running> {
        self.who()?.sitting.as_deref()
    }

    /// The key under which the queue and the rate limits count the visitor's work.
    pub(crate) fn key(&self) -> String {
        match self {
            Self::Person(who) => who.id.to_string(),
            Self::Guest(address) => address.to_string(),
        }
    }
}
