//! Now and then gives back all of an instance's memory.
//!
//! Wasmtime resets a slot's written pages in place, up to a limit, and takes those for written ever after. Once many
//! different programs have run, pages that none of them still uses fill that limit. Every later job then pays for
//! copying those, and for faulting in its own.

use std::sync::atomic::{AtomicUsize, Ordering};

use wasmtime::Store;

use crate::host::Host;

/// The next job in the slot takes a millisecond or two longer. This is prime, so that no rhythm of jobs spares a slot.
const EVERY: usize = 251;

/// Ends an instance.
pub(crate) fn release(store: Store<Host>) -> Host {
    static ENDED: AtomicUsize = AtomicUsize::new(0);
    let is_due = ENDED.fetch_add(1, Ordering::Relaxed).is_multiple_of(EVERY);
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    let memory = store.data().addresses.memory.filter(|_| is_due);
    #[cfg(target_os = "linux")]
    if let Some(memory) = memory {
        use rustix::mm::{Advice, madvise};
        let (start, length) = (memory.data_ptr(&store).cast(), memory.data_size(&store));
        // SAFETY: The range is this instance's private mapping. The store is owned here, so nothing refers to the
        // memory or runs in it again. Its pages go back to the snapshot's, as wasmtime's own reset leaves them.
        #[expect(unsafe_code)]
        let _ = unsafe { madvise(start, length, Advice::LinuxDontNeed) };
    }
    store.into_data()
}
