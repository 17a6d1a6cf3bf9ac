-- What a teacher sees of a lesson in progress, and what they add to a student's work.

CREATE TABLE presence (
    student_id TEXT PRIMARY KEY REFERENCES students (id) ON DELETE CASCADE,
    place TEXT NOT NULL, -- such as exercises/peg-of or lessons/play#three-disks; may be empty
    active_at BIGINT NOT NULL, -- the last key press, touch or scroll
    hand_raised_at BIGINT
);

CREATE TABLE comments (
    id TEXT PRIMARY KEY,
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE SET NULL,
    created_at BIGINT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX comments_by_student ON comments (student_id, exercise);

-- A teacher's score, which stands in place of the best attempt's.
CREATE TABLE overrides (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE SET NULL,
    created_at BIGINT NOT NULL,
    score DOUBLE PRECISION NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (student_id, exercise)
);

-- The latest regrade of an exercise in a class. The row is also the job, and is leased.
CREATE TABLE regrades (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    version TEXT NOT NULL,
    status TEXT NOT NULL, -- previewing, ready, applying or applied
    never_lower BIGINT NOT NULL DEFAULT 0,
    lease_holder TEXT,
    lease_until BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    UNIQUE (class_id, exercise)
);
CREATE INDEX regrades_running ON regrades (lease_until) WHERE status IN ('previewing', 'applying');

-- What each attempt's result would become. The report is dropped once it has been applied.
CREATE TABLE regrade_results (
    regrade_id TEXT NOT NULL REFERENCES regrades (id) ON DELETE CASCADE,
    attempt_id TEXT NOT NULL REFERENCES attempts (id) ON DELETE CASCADE,
    status TEXT NOT NULL, -- waiting, then graded or failed; a graded one is then applied or kept
    old_verdict TEXT NOT NULL,
    old_score DOUBLE PRECISION NOT NULL,
    verdict TEXT,
    score DOUBLE PRECISION,
    report TEXT, -- JSON
    hidden_failures TEXT, -- JSON
    PRIMARY KEY (regrade_id, attempt_id)
);
CREATE INDEX regrade_results_by_attempt ON regrade_results (attempt_id);
CREATE INDEX regrade_results_by_status ON regrade_results (regrade_id, status, attempt_id);
