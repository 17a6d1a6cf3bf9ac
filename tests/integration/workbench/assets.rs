use crate::harness::TestApp;

fn stylesheet(app: &TestApp) -> String {
    let page = app.nobody().get("/exercises/which-disk").expect(200).text();
    page.split('"')
        .find(|part| part.ends_with("/site.css"))
        .expect("the page links its stylesheet")
        .to_owned()
}

#[test]
fn a_file_of_this_build_may_be_kept_for_good() {
    let app = TestApp::start();
    let reply = app.nobody().get(&stylesheet(&app)).expect(200);
    assert_eq!(reply.header("content-type"), "text/css; charset=utf-8");
    assert_eq!(reply.header("cache-control"), "public, max-age=31536000, immutable");
    assert!(reply.text().contains("--paper"));
}

#[test]
fn a_file_asked_for_by_another_builds_page_is_served_but_not_kept() {
    let reply = TestApp::start().nobody().get("/assets/another/site.css").expect(200);
    assert_eq!(reply.header("cache-control"), "no-store");
}

#[test]
fn a_file_is_compressed_only_for_a_client_that_accepts_it() {
    let app = TestApp::start();
    let path = stylesheet(&app);
    let fetch =
        |codings| app.nobody().send("GET", &path, &[("accept-encoding", codings)], b"").expect(200);
    let (packed, plain) = (fetch("br, gzip"), fetch("gzip;q=0"));
    assert_eq!((packed.header("content-encoding"), plain.header("content-encoding")), ("gzip", ""));
    assert!(packed.body.len() < plain.body.len() / 2);
}

#[test]
fn nothing_outside_the_bundle_is_served() {
    let app = TestApp::start();
    for name in ["missing.js", "..%2Fversion", "blockly"] {
        app.nobody().get(&format!("/assets/any/{name}")).expect(404);
    }
}

#[test]
fn the_bundled_libraries_licences_come_with_them() {
    let notices = TestApp::start().nobody().get("/assets/any/licences.txt").expect(200).text();
    for wanted in
        ["blockly 13.", "Apache License", "@codemirror/view", "Permission is hereby granted"]
    {
        assert!(notices.contains(wanted), "{wanted}");
    }
}
