-- An exercise's version is now the hash that `versions` calls its fingerprint.
CREATE INDEX versions_by_version ON versions (version);

UPDATE attempts SET version = (SELECT MAX(fingerprint) FROM versions v WHERE v.version = attempts.version)
WHERE version IN (SELECT version FROM versions);

UPDATE earlier_results SET version = (SELECT MAX(fingerprint) FROM versions v WHERE v.version = earlier_results.version)
WHERE version IN (SELECT version FROM versions);

UPDATE standings SET version = (SELECT MAX(fingerprint) FROM versions v WHERE v.version = standings.version)
WHERE version IN (SELECT version FROM versions);

UPDATE regrades SET version = (SELECT MAX(fingerprint) FROM versions v WHERE v.version = regrades.version)
WHERE version IN (SELECT version FROM versions);

DROP TABLE versions;
