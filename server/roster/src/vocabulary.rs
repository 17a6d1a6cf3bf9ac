//! The words that school software puts in class lists, in English, German, French and Spanish.
//!
//! Each list holds keys (see [`key`]) separated by spaces.

use super::Role;
use super::table::Row;

/// What a heading says about its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Is(Role),
    /// "Name": the whole name, or whichever half no other column holds.
    Name,
    /// The second of a Spanish pair of family names.
    SecondFamily,
    /// Canvas's own id in a Canvas export, and the school's anywhere else.
    Id,
    Password,
}

/// Where two columns have the same heading kind, the word that stands earlier here wins.
const HEADINGS: [(Heading, &str); 16] = [
    (
        Heading::Is(Role::Given),
        "firstname firstnames givenname givennames forename forenames first given fname \
         studentfirstname legalfirstname preferredname preferredfirstname preferredforename \
         preferredgivenname chosenname chosenforename vorname vornamen rufname \
         prenom prenoms prenomeleve prenomdeleleve nombredepila primernombre",
    ),
    (
        Heading::Is(Role::Family),
        "lastname lastnames familyname surname surnames last family lname studentlastname \
         legalsurname legallastname preferredsurname preferredlastname preferredfamilyname \
         nachname familienname zuname langname nomdefamille nomdusage \
         apellidos apellido primerapellido apellido1 1erapellido apellidopaterno",
    ),
    (Heading::SecondFamily, "segundoapellido apellido2 2oapellido apellidomaterno"),
    (
        Heading::Name,
        "name names nom noms nombre nombres nomeleve nomdeleleve nombredelalumno \
         nombredelestudiante",
    ),
    (
        Heading::Is(Role::Name),
        "fullname studentname studentnames student students pupil pupils pupilname learner \
         displayname firstnamelastname firstnamesurname vollstandigername schuler schulerin \
         schulerinnen schulername studentin studierende studierender teilnehmer teilnehmerin \
         kursteilnehmer vornamenachname nomcomplet eleve eleves etudiant etudiante etudiants \
         prenomnom nombrecompleto nombreyapellidos nombreapellidos alumno alumna alumnos alumnoa \
         estudiante estudiantes",
    ),
    (
        Heading::Is(Role::FamilyFirst),
        "lastnamefirstname lastfirst surnameforename namevorname nachnamevorname nomprenom \
         nometprenom apellidosynombre apellidosynombres apellidosnombre",
    ),
    (
        Heading::Is(Role::Email),
        "emailaddress email mail studentemail emailadresse mailadresse adressedecourriel courriel \
         adressecourriel adresseemail adressemail direcciondecorreo correo correoelectronico \
         direcciondecorreoelectronico",
    ),
    (
        Heading::Is(Role::Username),
        "sisloginid username login anmeldename benutzername sisanmeldeid sisloginkennung \
         nomdutilisateur iddeconnexionsis identifiantdeconnexionsis nombredeusuario usuario \
         iddeiniciodesesiondelsis iddeiniciodesesiondesis iddeiniciodesesionsis",
    ),
    (
        Heading::Is(Role::SchoolId),
        "sisuserid idnumber studentid studentnumber identifier sourcedid orgdefinedid admissionnumber upn \
         sisbenutzerid idnummer schulernummer schulerid matrikelnummer idutilisateursis \
         iddutilisateursis identifiantutilisateursis numerodidentification ine numerodeid \
         iddeusuariodelsis iddeusuariodesis iddeusuariosis nia schoolid",
    ),
    (Heading::Is(Role::CanvasId), "canvasid canvasuserid"),
    (Heading::Id, "id identifiant identificacion"),
    (
        Heading::Is(Role::Section),
        "section groups group class form abschnitt klasse gruppen gruppe classe groupes groupe \
         seccion grupos grupo clase",
    ),
    (Heading::Is(Role::Kind), "role roles rolle rollen rol"),
    (Heading::Is(Role::Status), "status enableduser"),
    (Heading::Is(Role::Suspended), "suspended gesperrt suspendu suspendido"),
    (Heading::Password, "password passwort kennwort motdepasse contrasena"),
];

/// Words that leave a heading's meaning as it is, as in "Student's first name (required)".
const FILLERS: &str = "student students pupil learner child s legal required optional des der \
    schulers schulerin kindes de l eleve etudiant del la alumno alumna a estudiante";

/// Headings that are people's names too.
const NAMES: &str = "first given last family nom";

/// What a gradebook's rows of points, dates or averages have in the name column.
const LABELS: &str = "points date duedate total totals sum average classaverage overallaverage \
    punkte punktzahl datum summe gesamt durchschnitt kursdurchschnitt moyenne moyennedelaclasse \
    puntos fecha promedio mediadelaclase";

/// Canvas's label for its row of points.
const POINTS_POSSIBLE: &str =
    "pointspossible moglichepunkte punktemoglich moglichepunktzahl pointspossibles puntosposibles";

/// The pretend student that Canvas adds to a course.
const TEST_STUDENTS: &str = "studenttest teststudent teststudentin testteilnehmer teilnehmertest \
    testschuler schulertest etudianttest testetudiant elevetest testeleve estudiantedeprueba \
    pruebaestudiantede depruebaestudiante estudianteprueba alumnodeprueba pruebaalumnode";

const STUDENT_KINDS: &str = "student students pupil learner studentenrollment schuler schulerin \
    studentin studierende teilnehmer teilnehmerin eleve etudiant etudiante estudiante alumno alumna";

const LEFT: &str = "tobedeleted inactive false deleted suspended withdrawn left leaver offroll \
    dropped notcurrent inaktiv gesperrt inactif suspendu inactivo suspendido";

const TITLE_STARTS: &str = "class year grade period form group total klasse kurs gruppe classe \
    groupe clase grupo curso";

const YES: &str = "yes y 1 true x ja wahr oui vrai si verdadero suspended gesperrt suspendu \
    suspendido";
const NO: &str = "no n 0 false active nein falsch non faux falso";

/// What is typed where there is no ID, and what a spreadsheet shows for a failed formula.
const PLACEHOLDERS: &str = "na none null nil nan unknown missing pending new tba tbc tbd ref value \
    name div0 blank undefined ka nv keine unbekannt nd nc aucun inconnu sd ninguno desconocido";

/// Words that start a footer, in a cell that also has a number. Some of them are names as well.
const FOOTER_WORDS: &str = "page total count students pupils records rows seite stand anzahl gesamt \
    eleves effectif pagina alumnos estudiantes";

/// Words of a title or a footer that are in nobody's name.
const REPORT_WORDS: &str = "of report printed generated exported created updated powered \
    confidential signature roster register gedruckt erstellt vertraulich klassenliste imprime \
    genere confidentiel impreso generado confidencial";

/// A word without its case, accents, spaces and punctuation: `Prénom(s)` gives `prenoms`.
pub(super) fn key(text: &str) -> String {
    let letters = deunicode::deunicode(text).to_ascii_lowercase();
    letters.chars().filter(char::is_ascii_alphanumeric).collect()
}

/// A heading's kind, and its rank among the headings of that kind.
pub(super) fn heading(cell: &str) -> Option<(Heading, usize)> {
    let find = |key: String| {
        HEADINGS.iter().find_map(|(heading, words)| Some((*heading, rank(words, &key)?)))
    };
    find(key(cell)).or_else(|| find(without_fillers(cell)))
}

/// Whether a heading could as well be somebody's name, as "Last" and "Given" can.
pub(super) fn is_also_a_name(cell: &str) -> bool {
    rank(NAMES, &without_fillers(cell)).is_some()
}

fn without_fillers(cell: &str) -> String {
    words(cell).filter(|word| rank(FILLERS, word).is_none()).collect()
}

fn words(cell: &str) -> impl Iterator<Item = String> {
    cell.split(|c: char| !c.is_alphanumeric()).map(key)
}

pub(super) fn is_one_roster(headings: &Row) -> bool {
    headings.filled().any(|cell| key(cell) == "sourcedid")
}

pub(super) fn is_placeholder(cell: &str) -> bool {
    let key = key(cell);
    key.is_empty() || rank(PLACEHOLDERS, &key).is_some()
}

/// "Page 1 of 1", "28 students" or "Printed on 3 May". Without the number, Page is a name.
pub(super) fn is_footer(cell: &str) -> bool {
    let first = words(cell).find(|word| word.contains(char::is_alphabetic)).unwrap_or_default();
    cell.contains(char::is_numeric)
        && (rank(FOOTER_WORDS, &first).is_some() || has_report_word(cell))
}

pub(super) fn has_report_word(cell: &str) -> bool {
    words(cell).any(|word| rank(REPORT_WORDS, &word).is_some())
}

/// An empty cell says no.
pub(super) fn yes_or_no(cell: &str) -> Option<bool> {
    let key = key(cell);
    if rank(YES, &key).is_some() {
        return Some(true);
    }
    (key.is_empty() || rank(NO, &key).is_some()).then_some(false)
}

pub(super) fn is_label(cell: &str) -> bool {
    rank(LABELS, &key(cell)).is_some() || is_points_possible(cell)
}

pub(super) fn is_points_possible(cell: &str) -> bool {
    rank(POINTS_POSSIBLE, &key(cell)).is_some()
}

pub(super) fn starts_like_a_title(cell: &str) -> bool {
    cell.split(' ').next().is_some_and(|word| rank(TITLE_STARTS, &key(word)).is_some())
}

pub(super) fn is_test_student(cell: &str) -> bool {
    rank(TEST_STUDENTS, &key(cell)).is_some()
}

pub(super) fn is_student_kind(cell: &str) -> bool {
    cell.split(',').any(|kind| rank(STUDENT_KINDS, &key(kind)).is_some())
}

pub(super) fn has_left(cell: &str) -> bool {
    rank(LEFT, &key(cell)).is_some()
}

fn rank(words: &str, key: &str) -> Option<usize> {
    words.split(' ').position(|word| word == key)
}
