-- Exams. A unit's row of a plan is an exam if it has a length, and its dates are then the window for starting.
ALTER TABLE class_exercises ADD COLUMN exam_minutes INTEGER;
ALTER TABLE class_exercises ADD COLUMN exam_can_run INTEGER NOT NULL DEFAULT 1;

ALTER TABLE students ADD COLUMN extra_time INTEGER NOT NULL DEFAULT 0; -- per cent

ALTER TABLE attempts ADD COLUMN purpose TEXT NOT NULL DEFAULT 'work'; -- or exam_test, exam_answer, practice
ALTER TABLE attempts ADD COLUMN counts INTEGER NOT NULL DEFAULT 1; -- whether it is part of the standing
CREATE INDEX attempts_unmarked ON attempts (student_id) WHERE status <> 'graded' AND purpose <> 'work';

-- One student at one exam. A row with no start holds only an absence or their own window.
CREATE TABLE sittings (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    unit TEXT NOT NULL,
    is_absent INTEGER NOT NULL DEFAULT 0,
    opens_at INTEGER,
    closes_at INTEGER,
    started_at INTEGER,
    ends_at INTEGER,
    is_cut_short INTEGER NOT NULL DEFAULT 0, -- before the rest of the class
    handed_in_at INTEGER,
    released_at INTEGER,
    seen_at INTEGER, -- when the student's page was last heard from
    sign_ins TEXT NOT NULL DEFAULT '[]', -- JSON: a short hash for each sign-in that was used
    questions TEXT NOT NULL DEFAULT '[]', -- JSON: the slugs of the student's paper
    pins TEXT NOT NULL DEFAULT '{}', -- JSON: each question's revision and values at the start
    PRIMARY KEY (student_id, unit)
) STRICT;
CREATE INDEX sittings_to_hand_in ON sittings (ends_at) WHERE handed_in_at IS NULL;

CREATE TABLE sitting_events (
    id TEXT PRIMARY KEY,
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    unit TEXT NOT NULL,
    happened_at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    other_at INTEGER -- a second time, which the kind explains
) STRICT;
CREATE INDEX sitting_events_by_student ON sitting_events (student_id, unit);

-- Drafts that arrived after a sitting had ended, until a teacher accepts them.
CREATE TABLE late_answers (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    unit TEXT NOT NULL,
    exercise TEXT NOT NULL,
    saved_at INTEGER NOT NULL,
    source BLOB NOT NULL,
    PRIMARY KEY (student_id, unit, exercise)
) STRICT;
