//! Who a row is taken for, and the laws that hold for any list and class.

use ::pegboard_roster as reader;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::plan::{Choice, Choices, Plan, RowStatus};
use crate::store::Member;

fn plan(class: &[Member], list: &str, choices: &Choices) -> Plan {
    Plan::new(&reader::read(list.as_bytes()).unwrap().students, class, choices)
}

/// The class after a plan. A new student's id is what `name` says of their row.
fn carry_out(class: &[Member], plan: Plan, name: impl Fn(usize) -> String) -> Vec<Member> {
    let mut class = class.to_vec();
    for row in plan.rows {
        let Some(after) = row.after else { continue };
        let after = Member { label: after.name.clone(), ..after };
        match class.iter_mut().find(|member| member.id == after.id) {
            Some(member) => *member = after,
            None => class.push(Member { id: name(row.row).into(), ..after }),
        }
    }
    class
}

/// For each row of the second list: the row of the first that it is, or `new` or `unsure`.
#[track_caller]
fn taken_for(first: &str, second: &str) -> String {
    let list = |rows: &str| {
        format!("Name;Student ID;Email;Username;Canvas ID\n{}", rows.replace(" | ", "\n"))
    };
    let class =
        carry_out(&[], plan(&[], &list(first), &Choices::new()), |row| (row - 1).to_string());
    let rows = plan(&class, &list(second), &Choices::new()).rows;
    let words = rows.into_iter().map(|row| match row.status {
        RowStatus::New => "new".into(),
        RowStatus::Unsure => "unsure".into(),
        _ => row.id.unwrap().to_string(),
    });
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn what_is_clear_is_paired() {
    for (first, second, expected) in [
        ("Zoë Müller;4101", "ZOE MULLER", "1"),
        ("Ida Brandt;4101", "Ida Brandt;S-77", "1"),
        ("Ida Brandt;4101;a@s | Omar Sy;4102;b@s", "Omar Sy;82;y@t | Ida Brandt;81;x@t", "2 1"),
        ("Ida Brandt;4101 | Omar Sy;4102", "Ida Brandt;4102 | Omar Sy;4101", "1 2"),
        ("Ida Brandt;31 | Omar Sy;32", "Abe Adler;31 | Ida Brandt;32 | Omar Sy;33", "new 1 2"),
        ("Sam Lee;007", "Samuel Lee;7", "1"),
        ("Ida Brandt;4101;ib@s;ib", "Ida Novak;4101;in@s;in", "1"),
        ("Ida Brandt;;ida@s", "Ida Novak;;IDA@s", "1"),
        ("Ida Brandt;;s4101@k12", "Ida Novak;;s4101@k12", "1"),
        ("Ida Brandt;;;ibrandt", "Ida Novak;;;ibrandt", "1"),
        ("Bob Smith;;;;77", "Robert Smith;;;;77", "1"),
        ("Sam Lee;51 | Sam Lee;52", "Sam Lee;52 | Sam Lee;51 | Sam Lee;53", "2 1 new"),
        ("Sam Lee;51 | Sam Lee", "Sam Lee;52 | Sam Lee;51", "2 1"),
        ("Sam Lee", "Sam Lee | Sam Lee", "1 new"),
        ("Sam Lee | Sam Lee", "Sam Lee | Sam Lee (2)", "1 2"),
        ("Sam Lee | Samuel Lee", "Samuel Lee | Sam Lee", "2 1"),
        ("Sam Lee;4101 | Child 1", "Samuel Lee;4102 | Child 2 | Tom Lee", "new new new"),
    ] {
        assert_eq!(taken_for(first, second), expected, "{first}, then {second}");
    }
}

#[test]
fn what_is_not_clear_is_asked() {
    for (first, second, expected) in [
        ("Sam Lee | Sam Lee", "Sam Lee;;;;77 | Sam Lee;;;;78", "unsure unsure"),
        ("Sam Lee | Sam Lee", "Sam Lee | Sam Lee;;;;78", "unsure unsure"),
        ("Sam Lee", "Sam Lee;51 | Sam Lee;52", "unsure unsure"),
        ("Sam Lee;51 | Sam Lee;52", "Sam Lee;51 | Sam Lee;53", "1 unsure"),
        ("Sam Lee;;;;77", "Sam Lee;;;;78", "unsure"),
        ("Sam Lee;4101;a@s", "Sam Lee;4999;b@s", "unsure"),
        ("Ida Brandt;4101", "Omar Sy;4101", "unsure"),
        ("Ida Brandt;31", "Ida Costa;31", "unsure"),
        ("Ida Brandt;XXXX | Li Wu;9999", "Ida Costa;XXXX | Li Sy;9999", "unsure unsure"),
        ("Ida Brandt;;office@k12", "Ida Costa;;office@k12", "unsure"),
        ("Jiří Dvořák | Zoë Müller", "Ji?í Dvo?ák | ZoÃ« MÃ¼ller", "unsure unsure"),
        ("Zoë Müller;4101", "ZoÃ« MÃ¼ller;4101", "unsure"),
        ("李伟 Li;F123 | Оля Ким;F456", "李薇 Li;F123 | Юля Ким;F456", "unsure unsure"),
        ("Sam Lee | Sam Lee", "Sam Lee", "unsure"),
        ("Sam Lee;51 | Sam Lee;52 | Sam Lee;53", "Sam Lee | Sam Lee (3)", "unsure unsure"),
        ("John Smith;;;jsmith", "Jane Smith;;;jsmith", "unsure"),
        ("Ida Brandt;4101;ida@s", "Ida Costa;4999;ida@s", "unsure"),
        (
            "Li Wu;31 | Li Wu;32 | Ada;33 | Ben;34",
            "Li Wu;32 | Li Wu;33 | Ada;34 | Ben;35",
            "unsure unsure 3 4",
        ),
        ("Ida Brandt;F123;home@s", "Tom Brandt;F123;home@s", "unsure"),
        ("María José Peña;;home@s", "María Luisa Peña;;home@s", "unsure"),
        ("Ida Brandt;4101", "Ida Novak;4101 | Ida Brandt;4999", "unsure unsure"),
        ("Ada | Zoe Mueller | Li Wei", "Ada Okafor | Zoë Müller | Wei Li", "unsure unsure unsure"),
    ] {
        assert_eq!(taken_for(first, second), expected, "{first}, then {second}");
    }
}

fn class_of(list: &str) -> Vec<Member> {
    carry_out(&[], plan(&[], list, &Choices::new()), |row| row.to_string())
}

#[test]
fn the_section_says_which_namesake_is_no_longer_listed() {
    let class = class_of("Name;Class\nSam Lee;8B\nSam Lee;8C");
    let plan = plan(&class, "Name;Class\nSam Lee;8C", &Choices::new());
    assert_eq!(plan.rows[0].id, Some(class[1].id.clone()));
}

#[test]
fn what_excel_has_spoilt_replaces_nothing() {
    let class = class_of("Name;Student ID\nJiří Dvořák;202601000417");
    let choices = [(2, Choice::Student(class[0].id.clone()))].into();
    let plan = plan(&class, "Name;Student ID\nJi?í Dvo?ák;202601000000", &choices);
    assert_eq!(plan.rows[0].status, RowStatus::Same);
    assert!(plan.rows[0].after.is_none());
}

#[test]
fn a_row_with_an_id_is_paired_by_hand_and_its_namesake_follows() {
    let class = class_of("Sam Lee\nSam Lee");
    let list = "Name;Canvas ID\nSam Lee;77\nSam Lee;78";
    let student = |id: &str| Choice::Student(id.to_owned().into());
    let after =
        carry_out(&class, plan(&class, list, &[(2, student("2"))].into()), |_| unreachable!());
    assert_eq!(
        after.iter().map(|it| it.canvas_id.as_deref().unwrap()).collect::<Vec<_>>(),
        ["78", "77"]
    );

    let refusal = |choices: Choices| plan(&class, list, &choices).refusal().unwrap();
    assert_eq!(
        refusal([(2, student("1")), (3, student("1"))].into()),
        "Rows 2 and 3 cannot both be Sam Lee."
    );
    assert!(refusal([(2, student("9"))].into()).contains("not in the class"));
    assert!(refusal([(9, Choice::New)].into()).contains("Row 9 is not"));
    assert!(refusal([(2, Choice::Skip)].into()).starts_with("Row 3, “Sam Lee”"));
}

/// Few names and IDs, so that they often collide.
fn any_rows() -> impl Strategy<Value = Vec<String>> {
    let row =
        "(Sam|Samuel|Ida) (Lee|Sy);(|N/A|1|2|41|4101|4102|04102);(|[abc]@s);(|7[789]);(|8B|8C)";
    prop::collection::vec(row, 1..6)
}

fn list_of(rows: &[String]) -> String {
    format!("Name;Student ID;Email;Canvas ID;Class\n{}", rows.join("\n"))
}

/// Imports a list, answering every question with "a new student". One answer may raise another.
/// A list that would give two students one ID changes nothing.
fn import(class: &[Member], rows: &[String]) -> Vec<Member> {
    let (list, mut choices) = (list_of(rows), Choices::new());
    loop {
        let plan = plan(class, &list, &choices);
        let Some(unsure) = plan.rows.iter().find(|row| row.status == RowStatus::Unsure) else {
            if let Some(refusal) = plan.refusal() {
                assert!(refusal.contains("cannot share an ID"), "{refusal}");
                return class.to_vec();
            }
            return carry_out(class, plan, |row| format!("{}.{row}", class.len()));
        };
        assert_eq!(choices.insert(unsure.row, Choice::New), None, "asked twice");
    }
}

/// What a plan leaves stored, or whom it asks about, in an order that owes nothing to the list's.
fn effect(class: &[Member], rows: &[String]) -> Vec<String> {
    let plan = plan(class, &list_of(rows), &Choices::new());
    let unsure = plan.rows.iter().filter(|row| row.status == RowStatus::Unsure);
    let mut effect: Vec<_> = unsure.map(|row| row.name.clone()).collect();
    for member in carry_out(class, plan, |_| "new".into()) {
        let ids = member.ids().map(|id| id.map(reader::id_key));
        effect.push(format!("{} {} {ids:?} {:?}", member.id, member.name, member.section));
    }
    effect.sort();
    effect
}

/// Children who have a number and an account of their own, and may share all else with another.
fn school() -> impl Strategy<Value = Vec<(String, bool, [bool; 3])>> {
    let child = ("(Sam|Samuel|Ida|Tom) (Lee|Sy)", any::<bool>(), any::<[bool; 3]>());
    prop::collection::vec(child, 2..7)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn importing_a_list_again_changes_nothing(earlier in any_rows(), rows in any_rows()) {
        let class = import(&import(&[], &earlier), &rows);
        let again = plan(&class, &list_of(&rows), &Choices::new());
        prop_assert!(again.refusal().is_some() || again.rows.iter().all(|row| row.after.is_none()));
    }

    #[test]
    fn no_two_students_come_to_share_an_id(earlier in any_rows(), rows in any_rows()) {
        let class = import(&import(&[], &earlier), &rows);
        let ids = class.iter().flat_map(|member| member.ids().into_iter().enumerate());
        let ids: Vec<_> = ids.filter_map(|(field, id)| Some((field, reader::id_key(id?)))).collect();
        prop_assert_eq!(ids.iter().collect::<std::collections::HashSet<_>>().len(), ids.len());
    }

    #[test]
    fn a_classs_first_list_raises_no_question_when_it_is_imported_again(rows in any_rows()) {
        let again = plan(&import(&[], &rows), &list_of(&rows), &Choices::new());
        prop_assert_eq!(again.count(RowStatus::Same), again.rows.len());
    }

    #[test]
    fn the_order_of_the_rows_does_not_matter(
        earlier in any_rows(),
        (rows, shuffled) in any_rows().prop_flat_map(|rows| (Just(rows.clone()), Just(rows).prop_shuffle())),
    ) {
        let class = import(&[], &earlier);
        prop_assert_eq!(effect(&class, &rows), effect(&class, &shuffled));
    }

    /// Everybody in the class is listed again, beside newcomers, and either list may lack any ID.
    #[test]
    fn no_child_is_given_anothers_details_unasked(school in school(), first_has: [bool; 3]) {
        let row = |child: usize, has: [bool; 3]| {
            let name = &school[child].0;
            let family = name.split(' ').next_back().unwrap();
            // Namesakes are not siblings.
            let home = school[..child].iter().filter(|other| other.0 == *name).count();
            let cells = [format!("410{child}"), format!("{family}{home}@home"), format!("7{child}")];
            let cells = cells.iter().zip(has).map(|(cell, has)| if has { cell.as_str() } else { "" });
            format!("{name};{}", cells.collect::<Vec<_>>().join(";"))
        };
        let early: Vec<_> = (0..school.len()).filter(|&child| child == 0 || school[child].1).collect();
        let first: Vec<_> = early.iter().map(|&child| row(child, first_has)).collect();
        let class = carry_out(&[], plan(&[], &list_of(&first), &Choices::new()), |row| early[row - 2].to_string());
        prop_assume!(class.len() == early.len());

        let second: Vec<_> = (0..school.len()).map(|child| row(child, school[child].2)).collect();
        let plan = plan(&class, &list_of(&second), &Choices::new());
        prop_assume!(plan.rows.len() == school.len());
        for row in plan.rows.iter().filter(|row| row.status == RowStatus::Changed) {
            prop_assert_eq!(&row.id, &Some((row.row - 2).to_string().into()), "{:?} {:?}", first, second);
        }
    }
}
