-- Which edit a draft came from, drafts whose owner has yet to choose, the scratch pad's files,
-- and the texts that lose a conflict between authors.

ALTER TABLE drafts ADD COLUMN edit TEXT; -- the sender's name for the save
ALTER TABLE earlier_drafts ADD COLUMN unsettled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE earlier_drafts ADD COLUMN step INTEGER NOT NULL DEFAULT 0; -- orders the texts sent under one id

-- A run that asks for input is made again from its start, so the files are kept as it found them too.
CREATE TABLE scratch_folders (
    person_id TEXT PRIMARY KEY,
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE,
    run TEXT NOT NULL, -- tells the latest run from others
    CHECK (person_id = COALESCE(student_id, teacher_id, ''))
) STRICT;
CREATE INDEX scratch_folders_by_student ON scratch_folders (student_id);

CREATE TABLE scratch_files (
    person_id TEXT NOT NULL REFERENCES scratch_folders (person_id) ON DELETE CASCADE,
    name TEXT NOT NULL, -- an empty folder's ends in a slash
    is_before_run INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (person_id, name, is_before_run)
) STRICT;

CREATE TABLE set_aside (
    item TEXT NOT NULL REFERENCES working_copies (item) ON DELETE CASCADE,
    hash TEXT NOT NULL, -- of the label and the content, so that sending it again adds nothing
    label TEXT NOT NULL, -- what the form calls the field
    content BLOB NOT NULL,
    kept_at INTEGER NOT NULL,
    kept_by TEXT NOT NULL,
    PRIMARY KEY (item, hash)
) STRICT;
