-- Units, exercises and lessons that teachers write in the browser.
-- The row of `sources` named browser changes its hash whenever they change what is served.

CREATE TABLE units (
    slug TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    manifest TEXT NOT NULL, -- unit.toml as it was last uploaded, for the sake of its comments
    default_for TEXT UNIQUE REFERENCES teachers (id) ON DELETE SET NULL -- whose new items go here
) STRICT;

CREATE TABLE unit_authors (
    unit TEXT NOT NULL REFERENCES units (slug) ON DELETE CASCADE,
    teacher_id TEXT NOT NULL REFERENCES teachers (id) ON DELETE CASCADE,
    PRIMARY KEY (unit, teacher_id)
) STRICT;

-- Names are kept, here and below, because accounts may go.
CREATE TABLE working_copies (
    item TEXT PRIMARY KEY, -- an exercise's slug, or lessons/SLUG
    unit TEXT NOT NULL REFERENCES units (slug) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    title TEXT NOT NULL,
    hash TEXT NOT NULL, -- of its files
    saved_at INTEGER NOT NULL,
    saved_by TEXT NOT NULL,
    revision_id TEXT, -- what is served. Null until it is published
    published_hash TEXT, -- of its files when that revision was made of them
    uploaded_hash TEXT -- of its files when an upload last replaced them
) STRICT;
CREATE INDEX working_copies_by_unit ON working_copies (unit);

CREATE TABLE working_files (
    item TEXT NOT NULL REFERENCES working_copies (item) ON DELETE CASCADE,
    name TEXT NOT NULL,
    hash TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (item, name)
) STRICT;
CREATE INDEX working_files_by_hash ON working_files (hash);

CREATE TABLE publications (
    id TEXT PRIMARY KEY,
    item TEXT NOT NULL REFERENCES working_copies (item) ON DELETE CASCADE,
    revision_id TEXT NOT NULL,
    published_at INTEGER NOT NULL,
    published_by TEXT NOT NULL
) STRICT;
CREATE INDEX publications_by_item ON publications (item);
