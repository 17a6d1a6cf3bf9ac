//! A bounded number of permits, with a smaller bound for each person.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Busy, locked};

pub(crate) struct Permits {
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
pub(crate) struct Permit {
    pub(super) owner: String,
    taken: Arc<Mutex<Taken>>,
}

impl Permits {
    pub(crate) fn new(total: usize, each: usize, refusal: &'static str) -> Self {
        Self { total, each, refusal, taken: Arc::default() }
    }

    pub(crate) fn acquire(&self, owner: &str) -> Result<Permit, Busy> {
        let mut taken = locked(&self.taken);
        if taken.total >= self.total || taken.by.get(owner).is_some_and(|&own| own >= self.each) {
            return Err(Busy { message: self.refusal, retry_after: Duration::from_secs(3) });
        }
        taken.total += 1;
        *taken.by.entry(owner.to_owned()).or_default() += 1;
        Ok(Permit { owner: owner.to_owned(), taken: self.taken.clone() })
    }

    pub(crate) fn in_use(&self) -> usize {
        locked(&self.taken).total
    }
}

impl Drop for Permit {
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
    fn both_bounds_hold_and_permits_come_back() {
        let permits = Permits::new(3, 2, "full");
        let adas = [permits.acquire("ada").unwrap(), permits.acquire("ada").unwrap()];
        assert!(permits.acquire("ada").is_err());
        let bens = permits.acquire("ben").unwrap();
        assert!(permits.acquire("cy").is_err());
        drop((adas, bens));
        assert_eq!(permits.in_use(), 0);
        assert!(locked(&permits.taken).by.is_empty());
    }
}
