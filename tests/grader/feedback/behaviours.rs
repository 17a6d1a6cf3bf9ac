use super::total;
use crate::{GRADER, parse};

#[test]
fn programs_that_go_wrong_alike_share_a_behaviour_whatever_their_code_and_seed() {
    let of = |body: &str, seed| {
        let source = format!("def total(marks):\n    {body}");
        GRADER.grade(&total(), &source, seed).unwrap().behaviour
    };
    let misses_the_first = of("return sum(marks[1:])", 1);
    assert_eq!(misses_the_first, of("return sum(m for i, m in enumerate(marks) if i)", 2));
    // Teachers' hints are stored under it, so a release must give the same.
    assert_eq!(misses_the_first.as_deref(), Some("c1af0ea1da2a70de204497ea82ad080f"));
    let wrong = GRADER.grade(&total(), "def total(marks):\n    return 0", 1).unwrap();
    assert!(wrong.behaviour.is_some() && wrong.former_behaviour.is_none());
    let mut others =
        ["return sum(marks[:-1])", "return marks[0]", "return summ", "return marks + 1"]
            .map(|it| of(it, 1))
            .to_vec();
    others.push(misses_the_first);
    others.sort();
    others.dedup();
    assert_eq!(others.iter().flatten().count(), 5);
    assert_eq!([of("return sum(marks)", 1), of("return (", 1)], [None, None]);
}

#[test]
fn programs_that_fail_only_listed_hidden_cases_are_told_apart_by_those() {
    let groups = "function = 'f'\n[[groups]]\nname = 'A'\nhidden = false\ncases = [[1]]\n[[groups]]\nname = 'B'\ncases = [[2], [3]]";
    let exercise = parse(groups, "def f(n):\n    return n", &[]).unwrap();
    let of = |value: &str| {
        GRADER
            .grade(&exercise, &format!("def f(n):\n    return {value}"), 0)
            .unwrap()
            .behaviour
            .unwrap()
    };
    assert_eq!(of("1"), of("n ** 0"));
    assert_ne!(of("1"), of("min(n, 2)"));
}
