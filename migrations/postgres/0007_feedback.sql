-- How wrong answers behave, teachers' hints for a behaviour, and the lines that students asked for.

-- A hash of what the program did on the probes. Null for attempts that are older than this column.
ALTER TABLE attempts ADD COLUMN behaviour TEXT;
ALTER TABLE regrade_results ADD COLUMN behaviour TEXT;
ALTER TABLE standings ADD COLUMN last_behaviour TEXT;

-- It holds nothing of any student, and reaches every class of its teacher.
CREATE TABLE group_hints (
    teacher_id TEXT NOT NULL REFERENCES teachers (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    group_name TEXT NOT NULL, -- a mistake's name, or else a behaviour
    about TEXT NOT NULL, -- the mistake's title, or the call that fails
    text TEXT NOT NULL,
    saved_at BIGINT NOT NULL,
    PRIMARY KEY (teacher_id, exercise, group_name)
);

-- "Where should I look?" was asked of an attempt. The rest is null if no place was found.
CREATE TABLE locations (
    attempt_id TEXT PRIMARY KEY REFERENCES attempts (id) ON DELETE CASCADE,
    asked_at BIGINT NOT NULL,
    line BIGINT,
    block TEXT,
    message TEXT,
    fixed_source BYTEA
);

-- 0 turns "Where should I look?" off.
ALTER TABLE class_exercises ADD COLUMN locates BIGINT NOT NULL DEFAULT 1;
