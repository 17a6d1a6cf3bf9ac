-- Marking by hand, accepted answers, and work that is set for some students only.

-- A class's own rubric for an exercise, in place of its author's.
CREATE TABLE rubrics (
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    rubric TEXT NOT NULL, -- JSON: what the tests earn, and the rows
    PRIMARY KEY (class_id, exercise)
);

-- The author's rubric, as JSON, so that its points outlast the exercise. The server fills it in as it starts.
-- An exercise that is gone already had one mark for the whole of it.
ALTER TABLE listings ADD COLUMN rubric TEXT NOT NULL DEFAULT '';
UPDATE listings SET rubric = CASE has_rubric
    WHEN 1 THEN '{"tests":0,"rows":[{"name":"The whole answer","points":' || COALESCE(NULLIF(points, 0), 100) || '}]}'
    ELSE '{"tests":' || COALESCE(NULLIF(points, 0), 100) || ',"rows":[]}' END;
ALTER TABLE listings DROP COLUMN has_rubric;

-- What a teacher has given one attempt.
CREATE TABLE rubric_points (
    attempt_id TEXT PRIMARY KEY REFERENCES attempts (id) ON DELETE CASCADE,
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    given TEXT NOT NULL DEFAULT '[]', -- JSON: each row of the rubric as it then was, with its points
    released TEXT NOT NULL DEFAULT '[]', -- `given`, as the student may know it
    is_apart BIGINT NOT NULL DEFAULT 0, -- taken out of its group
    edit TEXT, -- names the change that last wrote `given`
    teacher_id TEXT REFERENCES teachers (id) ON DELETE SET NULL,
    saved_at BIGINT
);
CREATE INDEX rubric_points_by_student ON rubric_points (student_id);

-- A comment from the marking page is about one attempt, and waits for the release.
ALTER TABLE comments ADD COLUMN attempt_id TEXT;
ALTER TABLE comments ADD COLUMN line BIGINT;
ALTER TABLE comments ADD COLUMN quote TEXT; -- that line's text
ALTER TABLE comments ADD COLUMN edit TEXT; -- shared by the copies that a group of students got
ALTER TABLE comments ADD COLUMN is_held BIGINT NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX comments_by_edit ON comments (edit, attempt_id) WHERE edit IS NOT NULL;
CREATE INDEX comments_by_teacher ON comments (teacher_id);

-- The latest attempt that came within the student's tries, and the latest of those that was on time.
ALTER TABLE standings ADD COLUMN answer_id TEXT NOT NULL DEFAULT '';
ALTER TABLE standings ADD COLUMN on_time_answer_id TEXT NOT NULL DEFAULT '';
UPDATE standings SET (answer_id, on_time_answer_id) = (
    SELECT COALESCE(MAX(a.id), ''), COALESCE(MAX(CASE a.late WHEN 0 THEN a.id END), '') FROM attempts a
    WHERE a.student_id = standings.student_id AND a.exercise = standings.exercise AND a.status = 'graded'
        AND a.counts = 1 AND (a.try_number IS NULL OR a.report NOT LIKE '%"practice":true%'));

CREATE TABLE accepted_answers (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    variant TEXT NOT NULL,
    is_withdrawn BIGINT NOT NULL DEFAULT 0,
    source BYTEA NOT NULL
);
CREATE INDEX accepted_answers_by_class ON accepted_answers (class_id, exercise);

-- Exercises that are set for a student, though not for their class.
CREATE TABLE student_exercises (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    PRIMARY KEY (student_id, exercise)
);

-- 1 while the work is handed in, and its mark has yet to be given or released.
ALTER TABLE lti_scores ADD COLUMN is_pending BIGINT NOT NULL DEFAULT 0;
