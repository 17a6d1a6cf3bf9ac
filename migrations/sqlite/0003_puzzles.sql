-- A student's best solution of each size of a puzzle that the lesson lets them play.

CREATE TABLE puzzle_bests (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    puzzle TEXT NOT NULL,
    size INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    fewest INTEGER NOT NULL, -- the fewest moves that this size can take
    helped INTEGER NOT NULL, -- 1 when the page played any move for the student
    achieved_at INTEGER NOT NULL,
    PRIMARY KEY (student_id, puzzle, size)
) STRICT;
