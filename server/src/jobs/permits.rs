//! A bounded number of places, with a smaller bound for each person.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::locked;
use crate::error::{Error, Result};

pub(crate) struct Places {
    total: usize,
    each: usize,
    refusal: &'static str,
    taken: Arc<Mutex<Taken>>,
}

#[derive(Default)]
struct Taken {
    total: usize,
    by: HashMap<String, usize>,
}

/// Given back when it is dropped.
pub(crate) struct Place {
    pub(super) owner: String,
    taken: Arc<Mutex<Taken>>,
}

impl Places {
    pub(crate) fn new(total: usize, each: usize, refusal: &'static str) -> Self {
        Self { total, each, refusal, taken: Arc::default() }
    }

    pub(crate) fn open(&self, owner: &str) -> Result<Place> {
        let mut taken = locked(&self.taken);
        if taken.total >= self.total || taken.by.get(owner).is_some_and(|&own| own >= self.each) {
            return Err(Error::TooMany {
                message: self.refusal.into(),
                retry_after: Duration::from_secs(3),
            });
        }
        taken.total += 1;
        *taken.by.entry(owner.to_owned()).or_default() += 1;
        Ok(Place { owner: owner.to_owned(), taken: self.taken.clone() })
    }

    pub(crate) fn in_use(&self) -> usize {
        locked(&self.taken).total
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut taken = locked(&self.taken);
        taken.total -= 1;
        match taken.by.get_mut(&self.owner) {
            Some(own) if *own > 1 => *own -= 1,
            _ => drop(taken.by.remove(&self.owner)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_bounds_hold_and_places_come_back() {
        let places = Places::new(3, 2, "full");
        let adas = [places.open("ada").unwrap(), places.open("ada").unwrap()];
        assert!(places.open("ada").is_err());
        let bens = places.open("ben").unwrap();
        assert!(places.open("cy").is_err());
        drop((adas, bens));
        assert_eq!(places.in_use(), 0);
        assert!(locked(&places.taken).by.is_empty());
    }
}
