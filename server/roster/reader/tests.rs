//! Class lists of every kind that schools bring.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rust_xlsxwriter::Workbook;

use super::students::Identity;
use super::*;

const BOTH: [&str; 2] = ["Zoë Müller", "José María Peña"];

#[track_caller]
fn names(file: impl AsRef<[u8]>) -> Vec<String> {
    let roster = read(file.as_ref()).unwrap_or_else(|refusal| {
        panic!("{refusal}\n{}", String::from_utf8_lossy(file.as_ref()));
    });
    roster.students.into_iter().map(|student| student.name).collect()
}

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> String {
    read(file.as_ref()).expect_err("the list was read").to_string()
}

fn workbook(sheets: &[&[(u32, u16, &str)]]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for cells in sheets {
        let sheet = workbook.add_worksheet();
        for (row, column, text) in *cells {
            sheet.write_string(*row, *column, *text).unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn headings_are_known_in_four_languages() {
    for headings in [
        "First name,Surname",
        "FIRST_NAME,LAST_NAME",
        "Vorname,Nachname",
        "Vorname,Name",
        "Prénom,Nom",
        "Prénom,Nom de famille",
        "Nombre,Apellido(s)",
        "Nombre del alumno,Apellidos del alumno",
        "Student's first name (required),Student's last name (required)",
        "Vorname des Schülers,Name des Schülers",
    ] {
        assert_eq!(names(format!("{headings}\nZoë,Müller\nJosé María,Peña")), BOTH, "{headings}");
    }
    let two_family_names = "Primer apellido;Segundo apellido;Nombre\nPeña;Ruiz;José";
    assert_eq!(names(two_family_names), ["José Peña Ruiz"]);
}

#[test]
fn rows_about_marks_are_skipped_in_four_languages() {
    for top in [
        "Last Name,First Name,Email Address,Quiz\nDate,,,1-Sep\nPoints,,,10",
        "Nachname,Vorname,E-Mail-Adresse,Quiz\nDatum,,,1.9.\nPunkte,,,10",
        "Nachname,Vorname,E-Mail-Adresse,Quiz\nFällig am,,,1.9.\nMax. Punktzahl,,,10",
        "Nom,Prénom,Adresse e-mail,Quiz\nDate,,,1/9\nPoints,,,10",
        "Apellidos,Nombre,Dirección de correo electrónico,Quiz\nFecha,,,1/9\nPuntos,,,10",
    ] {
        assert_eq!(names(format!("{top}\nMüller,Zoë,a@b.example,\nPeña,José María,,\n")), BOTH);
    }
    for (headings, points, test) in [
        ("Teilnehmer;ID;SIS-Benutzer-ID", "Mögliche Punkte", "Testteilnehmer"),
        ("Étudiant;ID;ID utilisateur SIS", "Points possibles", "Test, Étudiant"),
        ("Estudiante;ID;ID de usuario del SIS", "Puntos posibles", "prueba, Estudiante de"),
    ] {
        let file =
            format!("{headings}\n{points};;\nMüller, Zoë;1;\nPeña, José María;2;\n{test};9;");
        assert_eq!(names(file), BOTH);
    }
}

#[test]
fn canvass_test_student_is_known_under_any_name() {
    let login = "5f0c1d9e2a".repeat(4);
    let file =
        format!("Student,ID,SIS User ID,SIS Login ID\nAda,1,001,ada\nStudente di prova,9,,{login}");
    assert_eq!(names(file), ["Ada"]);
}

#[test]
fn a_child_whose_family_name_is_a_label_is_still_a_student() {
    assert_eq!(names("Last Name,First Name\nDate,\nDate,Mei"), ["Mei Date"]);
}

#[test]
fn typed_lists_come_in_many_shapes() {
    for list in [
        "Müller, Zoë\nPeña, José María",
        "Zoë Müller\nPeña, José María",
        "Name\nMüller, Zoë\nPeña, José María",
        "\"Müller, Zoë\"\n\"Peña, José María\"",
        "1 Zoë Müller\n02 José María Peña",
        "8B\n\nZoë Müller\nJosé María Peña",
        "Mrs Lee's class\n\nZoë Müller\nJosé María Peña",
        "Zoë Müller\n\nJosé María Peña",
        "Student,Student,Class\nFirst name,Last name,\nZoë,Müller,8B\nJosé María,Peña,8B",
        "name,role\nZoë Müller,student\nPat Lee,teacher\nJosé María Peña,student",
        "Zoë Müller <zoe@school.example>;\nJosé María Peña <jose@school.example>",
        "1. Zoë Müller\n2) José María Peña",
        "• Zoë\u{a0}Müller\r• José  María Peña\r",
        "Class 8B\n\nZoë Müller,\nJosé María Peña,",
        "1\tZoë Müller\tzoe@school.example\n2\tJosé María Peña\tjose@school.example",
        "Zoë Müller, 8B\nJosé María Peña, 8B",
        "Zoe\u{308} Mu\u{308}ller\n \nJosé María Peña\0",
        "sep=;\nName;Vorname\nMüller;Zoë\nPeña;José María\nStand: 1.9.2026",
        "Name,First name\nZoë Müller,Zoë\nJosé María Peña,José María",
    ] {
        assert_eq!(names(list), BOTH, "{list}");
    }
    assert_eq!(names("King, Martin, Jr.\nSam O’Neill"), ["Martin King Jr.", "Sam O'Neill"]);
    assert_eq!(names("Élève\nLE GALL Anne\nPEÑA José María"), ["Anne LE GALL", "José María PEÑA"]);
    assert_eq!(names("AJ Lee\nAda Okafor"), ["AJ Lee", "Ada Okafor"]);
}

#[test]
fn excels_encodings_give_the_same_names() {
    let text = "Vorname\tNachname\r\nZoë\tMüller\r\nJosé María\tPeña\r\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(names(utf16), BOTH);
    for name in ["Zoë Müller", "Íñigo Peña", "François Lefèvre", "Søren Åberg", "João Sá", "Chloë"]
    {
        assert_eq!(names(encoding_rs::WINDOWS_1252.encode(name).0), [name]);
    }
}

#[test]
fn one_roster_gives_only_enrolled_students_and_no_password() {
    let file = "sourcedId,status,enabledUser,role,givenName,familyName,identifier,password\n\
        p1,active,true,guardian,Pat,Lee,,\nu1,active,true,student,Ada,Okafor,007,hunter2\n\
        u2,tobedeleted,true,student,Old,Pupil,,\nu3,active,false,student,Shut,Out,,";
    let roster = read(file.as_bytes()).unwrap();
    let identity = Identity { school_id: "007".into(), ..Identity::default() };
    let (given, family) = ("Ada".into(), "Okafor".into());
    assert_eq!(roster.students, [Entry { name: "Ada Okafor".into(), given, family, identity }]);
    assert_eq!(roster.skipped.iter().map(|skipped| skipped.row).collect::<Vec<_>>(), [2, 4, 5]);
}

#[test]
fn an_id_counts_as_canvass_only_in_a_canvas_export() {
    let identity = |file: &str| read(file.as_bytes()).unwrap().students.remove(0).identity;
    assert_eq!(identity("Student,ID,SIS User ID\nAda,501,001").canvas_id, "501");
    assert_eq!(identity("Student,ID\nAda,501").canvas_id, "");
}

#[test]
fn namesakes_are_two_students_unless_their_ids_agree() {
    assert_eq!(names("Sam Lee\nSam Lee").len(), 2);
    assert_eq!(names("Name,ID\nSam Lee,1\nSam Lee,2\nSam Lee,1").len(), 2);
}

#[test]
fn faults_are_named_by_row_and_column() {
    assert_eq!(
        refusal("Email,First name,Surname\n\n\na@b.example,,\nc@d.example,Ada,#REF!"),
        "Row 4, column B: the name is missing.\nRow 5, column C: “#REF!” is not a name."
    );
    assert!(refusal("Student,ID\nOkafor, Ada,4").starts_with("Row 2, column C: the row has more"));
    assert!(refusal("Ada\n\"Sam\nZoë\n").starts_with("Row 2 opens a quotation mark"));
    assert!(refusal("Ada\nSa\u{1b}m").starts_with("Row 2, column A: the name has an unreadable"));
    assert!(
        refusal("sourcedId,role,givenName\nt1,teacher,Pat")
            .contains("Row 2, like others, was left out: its role")
    );
    assert!(refusal("Surname,Email\nOkafor,a@b.example").contains("no given names"));
}

#[test]
fn an_ambiguous_list_is_refused_until_its_columns_are_assigned() {
    assert!(refusal("Ada Okafor, Sam Lee, Zoë Müller").contains("several names"));
    let file = "Cognome;Nome\nMüller;Zoë";
    assert!(refusal(file).contains("Assign the columns"));
    let layout = Layout { heading_row: 1, columns: vec![Role::Family, Role::Given] };
    let roster = Roster::from_table(&Table::read(file.as_bytes()).unwrap(), &layout).unwrap();
    assert_eq!(roster.students[0].name, "Zoë Müller");
}

#[test]
fn the_sheet_with_the_names_is_found_and_two_are_ambiguous() {
    let list: &[_] = &[(2, 1, "Name"), (3, 1, "Ada Okafor")];
    let notes: &[_] = &[(0, 0, "Notes"), (1, 0, "Bring pens"), (2, 0, "Book the room")];
    assert_eq!(names(workbook(&[notes, list])), ["Ada Okafor"]);
    assert!(refusal(workbook(&[list, list])).contains("“Sheet1” and “Sheet2”"));
}

#[test]
fn a_cell_in_the_far_corner_of_a_sheet_costs_nothing() {
    let cells = [(0, 0, "Name"), (1, 0, "Ada Okafor"), (1_048_575, 16_383, "stray")];
    assert_eq!(names(workbook(&[&cells])), ["Ada Okafor"]);
}

#[test]
fn files_past_a_limit_are_refused() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    archive.start_file("xl/sharedStrings.xml", options).unwrap();
    archive.write_all(&vec![b' '; MAX_UNPACKED_BYTES as usize + 1]).unwrap();
    assert_eq!(read(archive.finish().unwrap().get_ref()), Err(Refusal::UnpacksTooLarge));
    assert_eq!(read(&vec![b'a'; MAX_FILE_BYTES + 1]), Err(Refusal::TooLarge));
    assert_eq!(read("Ada\n".repeat(MAX_ROWS + 1).as_bytes()), Err(Refusal::TooManyRows));
    assert_eq!(read("Ada\n".repeat(1001).as_bytes()), Err(Refusal::TooManyStudents(1001)));
    assert!(refusal("%PDF-1.7").starts_with("This is a PDF."));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn names_survive_any_separator_and_column_order(
        people in prop::collection::vec(("Q[a-zéñ]{1,8}", "X[a-zü';,]{0,8}[a-z]"), 1..8),
        separator in prop::sample::select(b",;\t".to_vec()),
        reversed: bool,
    ) {
        let mut file = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        let rows = people.iter().map(|(given, family)| [given.as_str(), family, "8B"]);
        for mut row in [["First name", "Last name", "Groups"]].into_iter().chain(rows) {
            if reversed {
                row.reverse();
            }
            file.write_record(row).unwrap();
        }
        let expected: Vec<_> = people.iter().map(|(given, family)| format!("{given} {family}")).collect();
        prop_assert_eq!(names(file.into_inner().unwrap()), expected);
    }

    #[test]
    fn whatever_is_read_is_a_usable_name(file in "(Name|ID|Vorname|[a-cA-C1é@.,;\"\t\n\r\0 -]){0,40}") {
        for student in read(file.as_bytes()).map_or(Vec::new(), |roster| roster.students) {
            prop_assert_eq!(name::check(&student.name), Ok(()));
        }
    }
}
