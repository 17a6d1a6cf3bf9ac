-- A student's best solution of each size of a puzzle that the lesson lets them play.

CREATE TABLE puzzle_bests (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    puzzle TEXT NOT NULL,
    size BIGINT NOT NULL,
    moves BIGINT NOT NULL,
    fewest BIGINT NOT NULL, -- the fewest moves that this size can take
    helped BIGINT NOT NULL, -- 1 when the page played any move for the student
    achieved_at BIGINT NOT NULL,
    PRIMARY KEY (student_id, puzzle, size)
);
