-- Revisions of content, the work that is set, extensions, and what an administrator did to a class.

-- A file is stored once, however many revisions hold it.
CREATE TABLE files (
    hash TEXT PRIMARY KEY,
    content BYTEA NOT NULL
);

-- The files of an exercise or a lesson at one time. A revision is never changed or deleted.
CREATE TABLE revisions (
    id TEXT PRIMARY KEY, -- a hash of the item and its files
    item TEXT NOT NULL, -- an exercise's slug, or lessons/SLUG
    created_at BIGINT NOT NULL
);

CREATE TABLE revision_files (
    revision_id TEXT NOT NULL REFERENCES revisions (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    hash TEXT NOT NULL REFERENCES files (hash),
    PRIMARY KEY (revision_id, name)
);
CREATE INDEX revision_files_by_hash ON revision_files (hash);

-- Revisions whose tests have one fingerprint share the version of the first of them.
CREATE TABLE versions (
    exercise TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    version TEXT NOT NULL,
    PRIMARY KEY (exercise, fingerprint)
);

-- What a source of content offers now. The one source is named folder.
CREATE TABLE sources (
    name TEXT PRIMARY KEY,
    hash TEXT NOT NULL, -- of the contents
    contents TEXT NOT NULL -- JSON: units, the ids of revisions, and problems
);

-- Null for attempts that are older than this column.
ALTER TABLE attempts ADD COLUMN revision_id TEXT;

-- Besides a slug, `exercise` may hold lessons/SLUG, units/SLUG, or * for all that is not private.
-- An item with no row follows its unit, and a class with no row for * has all of that set.
ALTER TABLE class_exercises ADD COLUMN is_set BIGINT; -- null: as the unit, or for a unit as *
ALTER TABLE class_exercises ADD COLUMN set_at BIGINT;
ALTER TABLE class_exercises ADD COLUMN opens_at BIGINT;

-- One student's own due date.
CREATE TABLE extensions (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    due_at BIGINT NOT NULL,
    PRIMARY KEY (student_id, exercise)
);

-- 1 until the student has opened the exercise.
ALTER TABLE comments ADD COLUMN is_new BIGINT NOT NULL DEFAULT 0;

-- An administrator has put a teacher into a class. Names are kept, because accounts may go.
CREATE TABLE handovers (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    created_at BIGINT NOT NULL,
    admin_name TEXT NOT NULL,
    from_name TEXT, -- null when the administrator joined
    to_name TEXT NOT NULL
);
CREATE INDEX handovers_by_class ON handovers (class_id);
