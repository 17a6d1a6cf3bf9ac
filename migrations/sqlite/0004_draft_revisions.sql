-- Revisions of drafts, and a short history of each.
-- For a lesson's cell, `exercise` holds lessons/LESSON/CELL in both tables.

ALTER TABLE drafts ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;

CREATE TABLE earlier_drafts (
    person_id TEXT NOT NULL,
    exercise TEXT NOT NULL,
    id TEXT NOT NULL, -- chosen by the sender, so that sending it again adds nothing
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE,
    saved_at INTEGER NOT NULL,
    source BLOB NOT NULL,
    PRIMARY KEY (person_id, exercise, id),
    CHECK (person_id = COALESCE(student_id, teacher_id, ''))
) STRICT;
CREATE INDEX earlier_drafts_by_student ON earlier_drafts (student_id);
