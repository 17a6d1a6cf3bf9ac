//! Accepting connections, and closing those that have gone silent.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use axum::serve::Listener;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;
use tower::ServiceExt;
use tower_http::timeout::TimeoutBody;

#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    /// The most connections open at once. Further ones wait to be accepted.
    pub(crate) connections: u32,
    pub(crate) silence: Duration,
}

/// Serves until `stopping`, and then until the requests in hand are answered.
pub(crate) async fn serve(
    mut listener: TcpListener,
    routes: Router,
    Bounds { connections, silence }: Bounds,
    stopping: CancellationToken,
) {
    let room = Arc::new(Semaphore::new(connections as usize));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(silence);
    loop {
        let next =
            async { (room.clone().acquire_owned().await, Listener::accept(&mut listener).await) };
        let Some((permit, (stream, peer))) = stopping.run_until_cancelled(next).await else {
            break;
        };
        // Without this, a small event can wait 40 ms for the one before it to be acknowledged.
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(silence));
        let service = routes.clone().map_request(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            request.map(|body| TimeoutBody::new(silence, body))
        });
        let connection = http
            .serve_connection(TokioIo::new(Box::pin(stream)), TowerToHyperService::new(service));
        let stopping = stopping.clone();
        tokio::spawn(async move {
            let (mut connection, _permit) = (pin!(connection), permit);
            if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
                connection.as_mut().graceful_shutdown();
                let _ = connection.await;
            }
        });
    }
    drop(listener);
    let _ = room.acquire_many(connections).await;
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use axum::body::Body;
    use axum::routing::{get, post};
    use futures_util::stream;

    use super::*;

    #[tokio::test(flavor = "multi_thread")]
    async fn a_client_that_goes_silent_at_any_point_makes_room_for_the_next() {
        let endless =
            || async { Body::from_stream(stream::repeat(Ok::<_, Infallible>(&[0; 9999][..]))) };
        let routes = Router::new()
            .route("/", post(async |body: String| body))
            .route("/endless", get(endless));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let bounds = Bounds { connections: 1, silence: Duration::from_millis(200) };
        tokio::spawn(serve(listener, routes, bounds, CancellationToken::new()));
        let send = |text: &str| {
            let mut stream = TcpStream::connect(address).unwrap();
            stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
            stream.write_all(text.as_bytes()).map(|()| stream).unwrap()
        };

        let head = "POST / HTTP/1.1\r\nhost: x\r\ncontent-length: 2\r\n\r\n";
        let (half_a_body, whole) = (format!("{head}h"), format!("{head}hi"));
        for said in
            ["", &head[..20], &half_a_body, &whole, "GET /endless HTTP/1.1\r\nhost: x\r\n\r\n"]
        {
            let (_silent, mut answer) = (send(said), String::new());
            send(&whole).read_to_string(&mut answer).expect(said);
            assert!(answer.ends_with("\r\n\r\nhi"), "after {said:?}: {answer}");
        }
    }
}
