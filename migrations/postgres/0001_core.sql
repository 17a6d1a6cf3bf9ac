-- Accounts, classes and attempts. Times are milliseconds since 1970, and flags are 0 or 1.
-- Source code is bytes, because Postgres refuses a NUL in text.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE teachers (
    id TEXT PRIMARY KEY,
    email TEXT NOT NULL UNIQUE, -- in lower case
    name TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    is_admin BIGINT NOT NULL DEFAULT 0,
    failed_sign_ins BIGINT NOT NULL DEFAULT 0,
    locked_until BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL
);

CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    time_zone TEXT NOT NULL DEFAULT 'UTC',
    late_counts BIGINT NOT NULL DEFAULT 1,
    archived_at BIGINT,
    created_at BIGINT NOT NULL
);

CREATE TABLE class_teachers (
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    teacher_id TEXT NOT NULL REFERENCES teachers (id) ON DELETE CASCADE,
    PRIMARY KEY (class_id, teacher_id)
);
CREATE INDEX class_teachers_by_teacher ON class_teachers (teacher_id);

CREATE TABLE students (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- What the school's own systems know the student by, kept to be written back on export.
    given_name TEXT,
    family_name TEXT,
    email TEXT,
    username TEXT,
    school_id TEXT,
    canvas_id TEXT,
    section TEXT,
    secret_hash TEXT NOT NULL,
    failed_sign_ins BIGINT NOT NULL DEFAULT 0,
    locked_until BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL
);
CREATE INDEX students_by_class ON students (class_id);

-- Sign-ins, which expire, and teachers' API tokens, which do not.
CREATE TABLE tokens (
    id TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE,
    label TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT,
    CHECK ((student_id IS NULL) <> (teacher_id IS NULL))
);
CREATE INDEX tokens_by_student ON tokens (student_id);
CREATE INDEX tokens_by_teacher ON tokens (teacher_id);

-- One-time links.
CREATE TABLE invites (
    id TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    purpose TEXT NOT NULL, -- first_teacher, new_teacher or new_password
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE, -- whose password it sets
    class_id TEXT REFERENCES classes (id) ON DELETE CASCADE, -- which class the new teacher joins
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);

-- An exercise with no row here is open and has no due date.
CREATE TABLE class_exercises (
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    is_open BIGINT NOT NULL DEFAULT 1,
    due_at BIGINT,
    PRIMARY KEY (class_id, exercise)
);

-- An attempt is also the job of grading it. A guest's has neither student nor teacher.
CREATE TABLE attempts (
    id TEXT PRIMARY KEY,
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    late BIGINT NOT NULL DEFAULT 0,
    idempotency_key TEXT, -- a hash of the sender and their key
    status TEXT NOT NULL, -- queued, graded or failed
    tries BIGINT NOT NULL DEFAULT 0,
    lease_holder TEXT,
    lease_until BIGINT NOT NULL DEFAULT 0,
    version TEXT NOT NULL,
    seed BIGINT NOT NULL, -- the 64 bits, read as a signed number
    graded_at BIGINT,
    verdict TEXT,
    score DOUBLE PRECISION,
    mistake TEXT,
    source BYTEA NOT NULL,
    report TEXT, -- JSON
    hidden_failures TEXT -- JSON
);
CREATE INDEX attempts_by_student ON attempts (student_id, exercise, id);
CREATE INDEX attempts_by_teacher ON attempts (teacher_id, exercise, id) WHERE teacher_id IS NOT NULL;
CREATE INDEX attempts_by_guests ON attempts (created_at) WHERE student_id IS NULL AND teacher_id IS NULL;
CREATE INDEX attempts_queued ON attempts (lease_until) WHERE status = 'queued';
CREATE UNIQUE INDEX attempts_by_key ON attempts (idempotency_key) WHERE idempotency_key IS NOT NULL;

-- Results that a regrade replaced.
CREATE TABLE earlier_results (
    id TEXT PRIMARY KEY,
    attempt_id TEXT NOT NULL REFERENCES attempts (id) ON DELETE CASCADE,
    replaced_at BIGINT NOT NULL,
    version TEXT NOT NULL,
    seed BIGINT NOT NULL,
    graded_at BIGINT NOT NULL,
    verdict TEXT NOT NULL,
    score DOUBLE PRECISION NOT NULL,
    mistake TEXT,
    report TEXT NOT NULL,
    hidden_failures TEXT NOT NULL
);
CREATE INDEX earlier_results_by_attempt ON earlier_results (attempt_id);

-- The sum of a student's graded attempts at one exercise, so that no class view reads them all.
CREATE TABLE standings (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    attempts BIGINT NOT NULL,
    best_score DOUBLE PRECISION NOT NULL,
    best_attempt_id TEXT NOT NULL, -- the latest of the best
    best_on_time_score DOUBLE PRECISION, -- null when every attempt was late
    first_at BIGINT NOT NULL,
    solved_at BIGINT,
    last_at BIGINT NOT NULL,
    last_attempt_id TEXT NOT NULL,
    last_verdict TEXT NOT NULL,
    last_mistake TEXT,
    PRIMARY KEY (student_id, exercise)
);

-- In the next two, person_id repeats whichever of student_id and teacher_id is set.
CREATE TABLE drafts (
    person_id TEXT NOT NULL,
    exercise TEXT NOT NULL,
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE,
    saved_at BIGINT NOT NULL,
    source BYTEA NOT NULL,
    PRIMARY KEY (person_id, exercise),
    CHECK (person_id = COALESCE(student_id, teacher_id, ''))
);
CREATE INDEX drafts_by_student ON drafts (student_id);

CREATE TABLE hints_opened (
    person_id TEXT NOT NULL,
    exercise TEXT NOT NULL,
    hint BIGINT NOT NULL, -- counted from 1
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE,
    opened_at BIGINT NOT NULL,
    PRIMARY KEY (person_id, exercise, hint),
    CHECK (person_id = COALESCE(student_id, teacher_id, ''))
);
CREATE INDEX hints_opened_by_student ON hints_opened (student_id);
