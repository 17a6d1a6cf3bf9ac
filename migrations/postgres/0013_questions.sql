-- Which variant an attempt answers, what chance decided in it (JSON), and which try at it this is.
ALTER TABLE attempts ADD COLUMN variant TEXT;
ALTER TABLE attempts ADD COLUMN drawn TEXT;
ALTER TABLE attempts ADD COLUMN try_number BIGINT;
-- Two answers that arrive together cannot both be the first try.
CREATE UNIQUE INDEX attempts_by_try ON attempts (student_id, exercise, variant, try_number) WHERE try_number IS NOT NULL;

-- The counter from which a person's variant is drawn. It is 0 until they ask for another.
CREATE TABLE variants (
    person_id TEXT NOT NULL,
    exercise TEXT NOT NULL,
    number BIGINT NOT NULL,
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE,
    PRIMARY KEY (person_id, exercise),
    CHECK (person_id = COALESCE(student_id, teacher_id, ''))
);
CREATE INDEX variants_by_student ON variants (student_id);

-- 0 where the author has not said.
ALTER TABLE listings ADD COLUMN points BIGINT NOT NULL DEFAULT 0;
ALTER TABLE listings ADD COLUMN has_rubric BIGINT NOT NULL DEFAULT 0;
