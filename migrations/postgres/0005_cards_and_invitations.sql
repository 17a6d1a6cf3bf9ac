-- What keeps a card working through a change to the class list, and who made an invitation.

-- Tells students of one name apart, from 1. Null until the class's list next changes.
ALTER TABLE students ADD COLUMN namesake BIGINT;
-- The name on the student's card, where an import has renamed them since it was printed.
ALTER TABLE students ADD COLUMN former_name TEXT;
-- Attempts before this were judged late or on time by another class's due dates.
ALTER TABLE students ADD COLUMN moved_at BIGINT NOT NULL DEFAULT 0;

-- When the student last had a page open, whether or not they did anything.
ALTER TABLE presence ADD COLUMN seen_at BIGINT NOT NULL DEFAULT 0;

-- Null for the first teacher's link, and for links older than this column.
ALTER TABLE invites ADD COLUMN created_by TEXT REFERENCES teachers (id) ON DELETE CASCADE;
-- The one address that can accept it, in lower case.
ALTER TABLE invites ADD COLUMN email TEXT;
