-- Sign-in with OpenID Connect, and LTI.

-- An OpenID provider or an LTI platform.
CREATE TABLE registrations (
    id TEXT PRIMARY KEY,
    protocol TEXT NOT NULL, -- oidc or lti
    name TEXT NOT NULL,
    issuer TEXT NOT NULL,
    client_id TEXT NOT NULL,
    settings TEXT NOT NULL, -- JSON
    refused_deployment TEXT, -- of the latest launch that had no other fault
    UNIQUE (issuer, client_id)
) STRICT;

-- Kept only while it is a teacher's, is tied to a student, or asks to be.
CREATE TABLE identities (
    id TEXT PRIMARY KEY,
    registration_id TEXT NOT NULL REFERENCES registrations (id) ON DELETE CASCADE,
    subject TEXT NOT NULL,
    name TEXT,
    email TEXT,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE,
    UNIQUE (registration_id, subject)
) STRICT;
CREATE INDEX identities_by_teacher ON identities (teacher_id);

CREATE TABLE student_identities (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    registration_id TEXT NOT NULL,
    identity_id TEXT NOT NULL REFERENCES identities (id) ON DELETE CASCADE,
    tied_by TEXT NOT NULL, -- address, card, course or teacher
    tied_at INTEGER NOT NULL,
    PRIMARY KEY (student_id, registration_id)
) STRICT;
CREATE INDEX student_identities_by_identity ON student_identities (identity_id);

CREATE TABLE join_requests (
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    identity_id TEXT NOT NULL REFERENCES identities (id) ON DELETE CASCADE,
    asked_at INTEGER NOT NULL,
    PRIMARY KEY (class_id, identity_id)
) STRICT;
CREATE INDEX join_requests_by_identity ON join_requests (identity_id);

ALTER TABLE tokens ADD COLUMN identity_id TEXT REFERENCES identities (id) ON DELETE CASCADE;
CREATE INDEX tokens_by_identity ON tokens (identity_id);

-- What one step of a sign-in leaves for the next, and the nonces that have been used.
CREATE TABLE tickets (
    hash TEXT PRIMARY KEY,
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    content TEXT NOT NULL, -- JSON
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX tickets_by_student ON tickets (student_id);

CREATE TABLE signing_keys (
    id TEXT PRIMARY KEY,
    private_key TEXT NOT NULL, -- PEM
    public_key TEXT NOT NULL, -- PEM
    retired_at INTEGER
) STRICT;

-- A class that is tied to a platform's course. Whoever has the lease sends its marks.
CREATE TABLE lti_courses (
    class_id TEXT PRIMARY KEY REFERENCES classes (id) ON DELETE CASCADE,
    registration_id TEXT NOT NULL REFERENCES registrations (id) ON DELETE CASCADE,
    deployment_id TEXT NOT NULL,
    context_id TEXT NOT NULL,
    title TEXT NOT NULL,
    line_items_url TEXT,
    members_url TEXT,
    members_read_at INTEGER, -- the latest try
    members_problem TEXT,
    lease_holder TEXT,
    lease_until INTEGER NOT NULL DEFAULT 0,
    UNIQUE (registration_id, deployment_id, context_id)
) STRICT;

CREATE TABLE lti_links (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES lti_courses (class_id) ON DELETE CASCADE,
    item TEXT NOT NULL, -- an exercise's slug, lessons/SLUG or units/SLUG
    resource_link_id TEXT, -- null until the platform has told it
    line_items_url TEXT,
    line_item_url TEXT,
    UNIQUE (class_id, resource_link_id)
) STRICT;

-- Marks that may have changed. A null stands for all of the class's students, or exercises.
CREATE TABLE outbox (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES lti_courses (class_id) ON DELETE CASCADE,
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    exercise TEXT
) STRICT;

CREATE TABLE lti_scores (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    link_id TEXT NOT NULL REFERENCES lti_links (id) ON DELETE CASCADE,
    score REAL, -- null for a mark that has been taken back
    submitted_at INTEGER,
    state TEXT NOT NULL, -- waiting, sent or refused
    problem TEXT,
    failures INTEGER NOT NULL DEFAULT 0,
    tried_at INTEGER NOT NULL DEFAULT 0,
    next_try_at INTEGER,
    PRIMARY KEY (student_id, link_id)
) STRICT;
CREATE INDEX lti_scores_by_link ON lti_scores (link_id, state);
CREATE INDEX lti_scores_due ON lti_scores (next_try_at) WHERE next_try_at IS NOT NULL;
