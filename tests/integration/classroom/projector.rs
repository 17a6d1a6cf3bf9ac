//! Wherever a teacher goes in projector mode, no student's name reaches the wall.

use std::collections::BTreeSet;

use serde_json::json;

use crate::harness::{TestApp, WRONG};

#[test]
fn every_link_in_a_class_keeps_projector_mode_and_no_page_shows_a_name() {
    let app = TestApp::with(&["--exercises", "server/demo"]);
    let class = app.teacher().new_class("7B");
    let ada = class.student("Ada Quillfeather");
    ada.submit("which-disk", WRONG);
    class
        .teacher
        .put(&ada.route("/units/hanoi/extension"), json!({"due_at": "2100-01-01"}))
        .expect(200);

    let root = format!("/classes/{}", class.id);
    let mut waiting = vec![format!("{root}?projector"), format!("{root}/set?unit=lists&projector")];
    let mut seen = BTreeSet::new();
    while let Some(address) = waiting.pop() {
        if !seen.insert(address.clone()) {
            continue;
        }
        let page =
            class.teacher.in_browser().get(&address).expect(200).text().replace("&#38;", "&");
        assert!(!page.contains("Quillfeather"), "{address}");
        let page = page.replace("&amp;", "&");
        let body = page.split_once("<body").unwrap().1;
        for link in ["href=\"", "data-then=\""].iter().flat_map(|start| body.split(start).skip(1)) {
            let (to, rest) = link.split_once('"').unwrap();
            let to = match to.starts_with('?') {
                true => address.split('?').next().unwrap().to_owned() + to,
                false => to.to_owned(),
            };
            let is_page = to.starts_with('/') && !to.starts_with("/assets");
            let opens_a_tab = rest.starts_with(" target=");
            if is_page && !opens_a_tab && !rest.starts_with(">Show names") {
                assert!(to.ends_with("projector"), "{address} leads to {to}");
                waiting.extend(to.starts_with("/classes").then_some(to));
            }
        }
    }
    assert!(seen.contains(&format!("{root}/marks?totals&projector")), "{seen:?}");
}
