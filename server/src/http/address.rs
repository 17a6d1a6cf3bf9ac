//! Where this server can be reached, which is not always where it listens.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use anyhow::ensure;
use axum::http::HeaderMap;
use axum::http::header::HOST;
use tokio::net::{TcpListener, TcpSocket};
use url::{Host, Url};

/// Room for a year group that connects in the same instant.
const BACKLOG: u32 = 2048;

/// Name prefixes of the network interfaces of containers, virtual machines and VPNs.
const VIRTUAL_NETWORKS: [&str; 11] =
    ["docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tailscale", "wg"];

pub(crate) fn bind(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // Lets a restart have its port back at once. On Windows it would let two servers share one.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// A scheme, a host and perhaps a port, with no slash at the end.
#[derive(Clone)]
pub(crate) struct PublicUrl(pub(crate) String);

impl FromStr for PublicUrl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        ensure!(
            text.starts_with("https://") || text.starts_with("http://"),
            "it must start with https:// or http://"
        );
        let url = Url::parse(text)?;
        ensure!(
            url.path() == "/" && url.query().is_none(),
            "Pegboard needs a host name of its own, with no path after it"
        );
        Ok(Self(url.origin().ascii_serialization()))
    }
}

pub(crate) struct Address {
    pub(crate) bound: SocketAddr,
    pub(crate) public: Option<PublicUrl>,
    /// A container's own addresses cannot be reached from other computers.
    pub(crate) in_container: bool,
}

impl Address {
    pub(crate) fn is_https(&self) -> bool {
        self.public.as_ref().is_some_and(|url| url.0.starts_with("https:"))
    }

    /// The URLs that work from other computers, likeliest first. Not cached, because a laptop's addresses change.
    pub(crate) fn reachable(&self) -> Vec<String> {
        match (&self.public, self.bound.ip()) {
            (Some(url), _) => vec![url.0.clone()],
            (None, ip) if ip.is_loopback() || self.in_container => Vec::new(),
            (None, ip) if ip.is_unspecified() => {
                let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
                let up = interfaces.filter(|it| it.oper_status != if_addrs::IfOperStatus::Down);
                let ranked = likeliest_first(up.map(|it| (it.ip(), it.name)).collect());
                ranked.into_iter().map(|ip| format!("http://{ip}:{}", self.bound.port())).collect()
            }
            (None, _) => vec![format!("http://{}", self.bound)],
        }
    }

    /// A URL for whoever is reading this server's output.
    pub(crate) fn for_operator(&self) -> String {
        match &self.public {
            Some(url) => url.0.clone(),
            None if self.bound.ip().is_unspecified() => {
                format!("http://127.0.0.1:{}", self.bound.port())
            }
            None => format!("http://{}", self.bound),
        }
    }

    /// The base URL to give other people: the public URL if there is one, and otherwise the request's host.
    /// If that host is local, this computer's network address takes its place.
    pub(crate) fn for_others(&self, headers: &HeaderMap) -> String {
        let asked = headers
            .get(HOST)
            .and_then(|host| Url::parse(&format!("http://{}", host.to_str().ok()?)).ok());
        let origin = |url: Url| url.origin().ascii_serialization();
        let is_local =
            |url: &Url| ip(url).is_some_and(|ip| ip.is_loopback() || ip.is_unspecified());
        match asked {
            Some(url) if self.public.is_none() && !is_local(&url) => origin(url),
            _ => {
                let likeliest = self.reachable().into_iter().next();
                likeliest.or(asked.map(origin)).unwrap_or_else(|| self.for_operator())
            }
        }
    }

    /// Who sent a request. Behind a proxy, that is the last address that the proxy has added.
    pub(crate) fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let forwarded =
            self.public.as_ref().and(headers.get_all("x-forwarded-for").iter().next_back());
        forwarded
            .and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok())
            .unwrap_or(peer)
    }
}

/// The IP address of a URL's host, if that is known without a look-up.
pub(super) fn ip(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Domain(name) => (name == "localhost").then_some(Ipv4Addr::LOCALHOST.into()),
        Host::Ipv4(ip) => Some(ip.into()),
        Host::Ipv6(ip) => Some(ip.into()),
    }
}

fn likeliest_first(mut interfaces: Vec<(IpAddr, String)>) -> Vec<Ipv4Addr> {
    interfaces.sort_by_key(|(_, name)| {
        VIRTUAL_NETWORKS.iter().any(|start| name.to_lowercase().starts_with(start))
    });
    let usable = |(ip, _)| match ip {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some(ip),
        _ => None,
    };
    interfaces.into_iter().filter_map(usable).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(bound: &str, public: Option<&str>) -> Address {
        let public = public.map(|url| url.parse().unwrap());
        Address { bound: bound.parse().unwrap(), public, in_container: false }
    }

    fn header(name: &str, value: &str) -> HeaderMap {
        HeaderMap::from_iter([(name.parse().unwrap(), value.parse().unwrap())])
    }

    #[test]
    fn the_wifi_comes_before_a_containers_network() {
        let all = [
            ("127.0.0.1", "lo"),
            ("172.17.0.1", "docker0"),
            ("169.254.3.4", "eth0"),
            ("fe80::1", "wlan0"),
            ("10.1.2.3", "wlan0"),
        ];
        let ranked =
            likeliest_first(all.map(|(ip, name)| (ip.parse().unwrap(), name.into())).into());
        assert_eq!(ranked, [Ipv4Addr::new(10, 1, 2, 3), Ipv4Addr::new(172, 17, 0, 1)]);
    }

    #[test]
    fn a_link_for_others_avoids_localhost_when_it_can() {
        let link = |bound, public, host| address(bound, public).for_others(&header("host", host));
        assert_eq!(link("10.1.2.3:8080", None, "localhost:8080"), "http://10.1.2.3:8080");
        assert_eq!(link("10.1.2.3:8080", None, "laptop.test:8080"), "http://laptop.test:8080");
        assert_eq!(link("127.0.0.1:8080", None, "localhost:8080"), "http://localhost:8080");
        assert_eq!(
            link("127.0.0.1:8080", Some("https://Peg.example/"), "inner.test"),
            "https://peg.example"
        );
    }

    #[test]
    fn a_forwarded_address_is_believed_only_behind_a_proxy() {
        let (peer, headers) =
            (IpAddr::from([10, 0, 0, 1]), header("x-forwarded-for", "192.0.2.1, 192.0.2.2"));
        assert_eq!(address("127.0.0.1:1", None).client(peer, &headers), peer);
        assert_eq!(
            address("127.0.0.1:1", Some("https://peg.example")).client(peer, &headers),
            IpAddr::from([192, 0, 2, 2])
        );
    }

    #[test]
    fn a_public_url_has_a_scheme_and_no_path() {
        for text in ["peg.example", "ftp://peg.example", "https://school.example/pegboard"] {
            assert!(text.parse::<PublicUrl>().is_err(), "{text}");
        }
    }
}
