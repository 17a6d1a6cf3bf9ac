-- Closing times, marks that outlast their exercise, and what Moodle and Canvas need.

ALTER TABLE class_exercises ADD COLUMN closes_at BIGINT;
ALTER TABLE class_exercises ADD COLUMN closed_at BIGINT; -- when a teacher closed it by hand
ALTER TABLE class_exercises ADD COLUMN late_counts BIGINT; -- null: as the class
-- From here on, `extensions.exercise` may also hold units/SLUG.

-- An extension no longer makes a date earlier, and a private unit is postponed with its items. Only
-- the server knows each item's unit, so this row asks it to bring plans into line as it starts.
INSERT INTO settings SELECT 'upgrade_plans', '' FROM class_exercises UNION SELECT 'upgrade_plans', '' FROM extensions;

-- How each exercise was last served, so that its marks keep their column when it is removed.
CREATE TABLE listings (
    exercise TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    stars BIGINT NOT NULL, -- 0 in a row that this migration has guessed
    unit TEXT NOT NULL,
    unit_title TEXT NOT NULL,
    is_private BIGINT NOT NULL,
    position BIGINT NOT NULL, -- among the unit's exercises, from 0
    revision_id TEXT
);

-- The server replaces these rows as it starts, except for exercises that are gone already.
INSERT INTO listings
SELECT exercise, exercise, 0, 'more-exercises', 'More exercises', 1, 0,
    (SELECT id FROM revisions WHERE item = marked.exercise ORDER BY created_at DESC, id LIMIT 1)
FROM (SELECT exercise FROM standings UNION SELECT exercise FROM overrides UNION SELECT exercise FROM comments) marked;

-- Columns that a teacher has taken out of a class's marks. The work itself is kept.
CREATE TABLE dropped_columns (
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    dropped_at BIGINT NOT NULL,
    PRIMARY KEY (class_id, exercise)
);

-- The version that graded all of the standing's attempts. Empty if they differ.
ALTER TABLE standings ADD COLUMN version TEXT NOT NULL DEFAULT '';
UPDATE standings SET version = (
    SELECT CASE WHEN MIN(a.version) = MAX(a.version) THEN MIN(a.version) ELSE '' END FROM attempts a
    WHERE a.student_id = standings.student_id AND a.exercise = standings.exercise AND a.status = 'graded');

-- The hints of a teacher from whom a class was handed over. They reach that class alone.
CREATE TABLE kept_hints (
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    group_name TEXT NOT NULL,
    about TEXT NOT NULL,
    text TEXT NOT NULL,
    teacher_name TEXT NOT NULL,
    saved_at BIGINT NOT NULL,
    PRIMARY KEY (class_id, exercise, group_name)
);

-- When its author last opened it with a teacher's hint.
ALTER TABLE attempts ADD COLUMN hint_seen_at BIGINT;

-- A child who was carried into next year's class has one card in both.
CREATE INDEX students_by_card ON students (secret_hash);

ALTER TABLE identities ADD COLUMN given_name TEXT;
ALTER TABLE identities ADD COLUMN family_name TEXT;

-- People whom the platform has called teachers of a course, whether or not they have an account here.
CREATE TABLE lti_instructors (
    class_id TEXT NOT NULL REFERENCES lti_courses (class_id) ON DELETE CASCADE,
    account TEXT NOT NULL, -- a hash of their registration and subject
    PRIMARY KEY (class_id, account)
);

-- 1 where the student has made an attempt, and 0 for a change by a teacher.
ALTER TABLE outbox ADD COLUMN is_submission BIGINT NOT NULL DEFAULT 0;
ALTER TABLE lti_scores ADD COLUMN is_submission BIGINT NOT NULL DEFAULT 0;

-- Canvas sends this in place of an ID that it does not have.
UPDATE students SET school_id = NULL WHERE school_id = '$Person.sourcedId';
