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

/// Like [`stop`], but also ends when the command's terminal is closed. Under `nohup` it has no terminal.
pub(crate) fn interrupt() -> std::io::Result<impl Future<Output = ()>> {
    let stop = stop()?;
    #[cfg(unix)]
    let stop = {
        use std::io::IsTerminal;

        use tokio::signal::unix::{SignalKind, signal};
        let hang_up = std::io::stderr().is_terminal().then(|| signal(SignalKind::hangup()));
        let hang_up = hang_up.transpose()?;
        async move {
            tokio::select! {
                () = stop => {}
                Some(()) = async { hang_up?.recv().await } => {}
            }
        }
    };
    Ok(stop)
}
