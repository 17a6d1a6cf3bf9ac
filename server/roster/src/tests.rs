//! Class lists of every kind that schools bring.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rust_xlsxwriter::{Format, Workbook};

use super::ids::Identity;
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

/// One of the IDs of each student.
#[track_caller]
fn ids(file: impl AsRef<[u8]>, role: Role) -> Vec<String> {
    let field = ID_ROLES.iter().position(|other| *other == role).unwrap();
    let students = read(file.as_ref()).unwrap().students;
    students.into_iter().map(|student| student.identity.ids[field].clone()).collect()
}

/// The names that may not be students'.
fn doubted(file: &str) -> Vec<String> {
    let students = read(file.as_bytes()).unwrap().students;
    students.into_iter().filter_map(|student| student.doubt.map(|_| student.name)).collect()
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
        "Preferred Forename,Preferred Surname",
        "First,Last",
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
    let identity = Identity { ids: ["", "", "007", ""].map(String::from), section: String::new() };
    let (given, family) = ("Ada".into(), "Okafor".into());
    assert_eq!(
        roster.students,
        [Entry { row: 3, name: "Ada Okafor".into(), given, family, identity, doubt: None }]
    );
    assert_eq!(roster.skipped.iter().map(|skipped| skipped.row).collect::<Vec<_>>(), [2, 4, 5]);
}

#[test]
fn an_id_counts_as_canvass_only_in_a_canvas_export() {
    assert_eq!(ids("Student,ID,SIS User ID\nAda,501,001", Role::CanvasId), ["501"]);
    assert_eq!(ids("Student,ID\nAda,501", Role::CanvasId), [""]);
    assert_eq!(ids("Name,ID,Class\nAda,501,8B", Role::CanvasId), [""]);
    let without_sis = "Student,ID,Section,Quiz (12)\n,,,Manual Posting\nPoints Possible,,,10\n\
        Ada,77,8C,9\n\"Student, Test\",99,8C,";
    assert_eq!([Role::CanvasId, Role::SchoolId].map(|role| ids(without_sis, role)), [["77"], [""]]);
    assert_eq!(ids("Name,ID,Class,Quiz\nPoints,,,10\nAda,501,8B,9", Role::CanvasId), [""]);
    for file in ["Student,ID,Section\nAda,77,8C", "Name,ID,SIS code\nAda,77,A1"] {
        assert!(refusal(file).contains("Canvas's IDs or the school's"));
    }
}

#[test]
fn values_that_identify_nobody_are_not_ids() {
    for (values, kept) in [
        (["1", "2", "3"], ["", "", ""]),
        (["5", "2", "3."], ["", "", ""]),
        (["1.0", "2.0", "3.0"], ["", "", ""]),
        (["001", "002", "003"], ["001", "002", "003"]),
        (["41", "42", "43"], ["41", "42", "43"]),
        (["N/A", "-", "4101"], ["", "", "4101"]),
        (["#N/A", "0", "tbc"], ["", "", ""]),
        (["2.02601E+11", "2,03E+11", "2E5"], ["", "", "2E5"]),
        (["2.02601e11", "202601000000", "202601000400"], ["", "", "202601000400"]),
        (["not set", "(blank)", "AB 123"], ["", "", "AB 123"]),
        (["#1", "#2", "3)"], ["", "", ""]),
        (["0815", "815", "4101"], ["", "", "4101"]),
    ] {
        let [a, b, c] = values;
        let file = format!("Name;School ID\nAda;{a}\nBen;{b}\nCy;{c}");
        assert_eq!(ids(&file, Role::SchoolId), kept);
        assert_eq!(read(file.as_bytes()).unwrap().notes.is_empty(), values == kept, "{file}");
    }
    assert_eq!(ids("Name;ID\nAda;4101.0\nBen;4102,00", Role::SchoolId), ["4101", "4102"]);
    assert_eq!(ids("Name,Username\nNia Abe,na\nBen,N/A", Role::Username), ["na", ""]);
    assert!(check_id(Role::Username, "").is_err());
    let siblings = "Name,Email\nAda Sy,home@a.example\nBen Sy,HOME@a.example\nCy,none";
    assert_eq!(ids(siblings, Role::Email), ["", "", ""]);
    assert_eq!(ids("Name,School ID,ID\nAda,900,41\nBen,900,42", Role::SchoolId), ["41", "42"]);
    assert_eq!(ids("Student,ID,SIS Login ID\nAda,1,a\nBen,2,b", Role::CanvasId), ["1", "2"]);
}

#[test]
fn what_an_export_puts_around_an_id_is_no_part_of_it() {
    for cell in [r#""=""004101""""#, "'004101", "#004101", "004101"] {
        let file = format!("First name,Last name,Student ID\nIda,Brandt,{cell}");
        assert_eq!(ids(file, Role::SchoolId), ["004101"], "{cell}");
    }
    let brightspace = "OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator\n\
                       #004102,#osy,Sy,Omar,omar@s.example,#\n";
    assert_eq!(
        [Role::SchoolId, Role::Username].map(|it| ids(brightspace, it)),
        [["004102"], ["osy"]]
    );
}

#[test]
fn a_workbooks_ids_are_read_as_the_sheet_shows_them() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["Name", "Student ID"]).unwrap();
    let cells = [
        (4101.0, "000000"),
        (4102.0, "\"S\"00\\-000"),
        (4103.0, "#,##0"),
        (2.026_010_004_17e11, "0"),
    ];
    for ((number, format), row) in cells.into_iter().zip(1..) {
        sheet.write(row, 0, "Ada").unwrap();
        sheet
            .write_number_with_format(row, 1, number, &Format::new().set_num_format(format))
            .unwrap();
    }
    let shown = ["004101", "S04-102", "4103", "202601000417"];
    assert_eq!(ids(workbook.save_to_buffer().unwrap(), Role::SchoolId), shown);
}

#[test]
fn a_footer_is_left_out_and_what_only_may_be_one_is_doubted() {
    for footer in ["Page 1 of 1", "Seite 1 von 2", "Printed on 3 May", "2 students", "Total: 2"] {
        assert_eq!(names(format!("Zoë Müller\nJosé María Peña\n{footer}")), BOTH);
        assert_eq!(names(format!("ID;Name\n41;Zoë Müller\n42;José María Peña\n{footer};")), BOTH);
    }
    let list = "Jimmy Page\nSam 2\nAda\nBen\nCy\nDi\nEnd of report\nTutor: Mrs Lee\nAutumn 2026";
    assert_eq!(doubted(list), ["End of report", "Tutor: Mrs Lee", "Autumn 2026"]);
    for footer in ["End of list", "Powered by Arbor", "*** END ***", "www.school.example"] {
        assert_eq!(doubted(&format!("Ada\nBen\n{footer}")), [footer]);
    }
    assert_eq!(
        doubted("Name,ID\nAda,41\nBen,42\n,\nMrs Lee,\nRiverside"),
        ["Mrs Lee", "Riverside"]
    );
    assert_eq!(doubted("Name,ID\nAda,41\nBen,\n\nCy,"), [""; 0]);
    let pages =
        "1. Page Lee\nPage, Jo (2)\nPage Sy <ps12@school.example>\nJimmy Page 2\nNia\nAda\nBen";
    assert_eq!((names(pages).len(), doubted(pages).len()), (7, 0));
    assert_eq!(doubted("Child 10\nChild 11"), [""; 0]);
}

#[test]
fn a_name_that_is_also_a_heading_is_not_taken_for_one() {
    assert_eq!(names("Sy, Omar\nLast, Tom\nMoyo, Given"), ["Omar Sy", "Tom Last", "Given Moyo"]);
    assert_eq!(names("Omar Sy\nS Last\nGiven\nAda"), ["Omar Sy", "S Last", "Given", "Ada"]);
    assert_eq!(names("Sy, Omar\nLast, Given\nWu, Li"), ["Omar Sy", "Given Last", "Li Wu"]);
    assert_eq!(names("Class 8B\nLast, Given\nWu, Li"), ["Li Wu"]);
    for title in ["Class,Computing", "Mrs Lee,Autumn 2026"] {
        assert_eq!(names(format!("{title}\nFirst,Last\nLi,Wu")), ["Li Wu"]);
    }
    assert_eq!(doubted("Given\nAda"), ["Given"]);
}

#[test]
fn moodles_suspended_students_and_single_names_are_understood() {
    let file =
        "First name,Last name,Suspended\nDewi,.,\nOmar,Sy,0\nOld,Pupil,Yes\nShut,Out,1\nAda,-,soon";
    assert_eq!(names(file), ["Dewi", "Omar Sy", "Ada"]);
    assert_eq!(doubted(file), ["Ada"]);
    assert_eq!(
        names("First,Last,Email,Quiz\nDewi,.,,7\nOmar,Sy,o@a.example,8"),
        ["Dewi", "Omar Sy"]
    );
    assert_eq!(names("Name\n\"., Dewi\""), ["Dewi"]);
}

#[test]
fn a_file_that_does_not_say_enough_raises_a_doubt() {
    assert!(
        refusal("sourcedId,givenName,familyName\nu1,Ida,Brandt").contains("roles in another file")
    );
    assert_eq!(doubted("Ji?í Dvo?ák\nAda"), ["Ji?í Dvo?ák"]);
    let central = |text| encoding_rs::WINDOWS_1250.encode(text).0.into_owned();
    for name in ["Łukasz Wójcik", "Jiří Dvořák", "Győző Szűcs"] {
        assert!(refusal(central(name)).contains("CSV UTF-8"));
    }
    assert!(
        refusal(encoding_rs::WINDOWS_1254.encode("Ayşe Yıldız\nDoğan Çelik").0)
            .contains("CSV UTF-8")
    );
    assert!(read(&central("Name\nZoë Müller")).unwrap().notes[0].contains("CSV UTF-8"));
}

#[test]
fn namesakes_are_two_students_unless_their_ids_agree() {
    assert_eq!(names("Sam Lee\nSam Lee").len(), 2);
    assert_eq!(names("Name,ID\nSam Lee,1\nSam Lee,2\nSam Lee,1").len(), 2);
    assert_eq!(names("Name,ID\nSam Lee,N/A\nSam Lee,N/A").len(), 2);
    assert_eq!(names("Name,ID\nSam Lee,900\nSam Lee,900\nAda,900").len(), 3);
    assert_eq!(ids("Name,ID,Email\nSam,41,\nSam,41,s@a.example", Role::Email), ["s@a.example"]);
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
