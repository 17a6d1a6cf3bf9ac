//! The signals that tell the process to stop.

/// Listens from the moment of the call. The future ends on Ctrl-C or SIGTERM.
#[cfg(unix)]
pub(crate) fn stop() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Listens from the moment of the call. The future ends on Ctrl-C.
#[cfg(windows)]
pub(crate) fn stop() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}

/// Like [`stop`], but also ends when the command's terminal is closed. With no terminal, as under `nohup`,
/// the command carries on.
pub(crate) fn interrupt() -> std::io::Result<impl Future<Output = ()>> {
    let stop = stop()?;
    #[cfg(unix)]
    let stop = {
        use std::io::IsTerminal;

        use tokio::signal::unix::{SignalKind, signal};
        let (mut hang_up, has_terminal) =
            (signal(SignalKind::hangup())?, std::io::stderr().is_terminal());
        async move {
            tokio::select! {
                () = stop => {}
                _ = hang_up.recv(), if has_terminal => {}
            }
        }
    };
    Ok(stop)
}
