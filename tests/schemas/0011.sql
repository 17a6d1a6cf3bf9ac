PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE _sqlx_migrations (
    version BIGINT PRIMARY KEY,
    description TEXT NOT NULL,
    installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    success BOOLEAN NOT NULL,
    checksum BLOB NOT NULL,
    execution_time BIGINT NOT NULL
);
INSERT INTO _sqlx_migrations VALUES(1,'core','2026-12-25 10:56:37',1,X'fb9079f234434271fdd7b128d3a99a88369db9be4e14b77b15c92036413cc9d7172a987e1303d82936dbf27aee57205f',5546097);
INSERT INTO _sqlx_migrations VALUES(2,'classroom','2026-12-25 10:56:37',1,X'490c1ba155dafbe261525d81f524e32ca633db1da79f5778340fb026d5087380e053c23b2139112a911c703ab152537a',6697081);
INSERT INTO _sqlx_migrations VALUES(3,'puzzles','2026-12-25 10:56:37',1,X'53eece2d44d2dc08b122534d0265f3878421491d70b635e75e49eac54096b9a4defa1787d0a61566f1678a0ecf3cc1f6',1177205);
INSERT INTO _sqlx_migrations VALUES(4,'draft revisions','2026-12-25 19:22:35',1,X'792b7f1678b5b68fb13067dc23a09a4337cf9f86793d1a27bb0f45120ac5dbfa7f58d682fd5128407ca430cfad032cdf',5219954);
INSERT INTO _sqlx_migrations VALUES(5,'cards and invitations','2026-12-26 09:29:52',1,X'62bc7e6b85c86b4f643dbf32251a0144d2dfd27b57c17827f348e0ca8f4947885abab895cf7c3b1a7d4501e2c4a27fa5',7179268);
INSERT INTO _sqlx_migrations VALUES(6,'units and set work','2026-12-29 02:39:09',1,X'd6ad8b22f3f28ab2b0c25b8873a9e87ef6d1a42a661a4c750fbb9dcd03a8437284c2ea1d7a408161fa930396f9a78353',2254851);
INSERT INTO _sqlx_migrations VALUES(7,'feedback','2026-12-30 00:57:46',1,X'36481d8f6b51f68fa165b0840bcfc28b6701e5de948c91b8530a7e28c7b1d71ac3764afbd8fa89210bdada417b0beb43',2856276);
INSERT INTO _sqlx_migrations VALUES(8,'authoring','2026-12-30 07:02:36',1,X'f5a8aca35d9caf711d2f9201c621fbb6bbfdc08661bd15a25084d8102479c9dcefdd8cc3aaf2fa57e91261554c56d18e',1061031);
INSERT INTO _sqlx_migrations VALUES(9,'integrations','2026-12-30 09:45:35',1,X'6da5dcce56527029f694c44eb2141d4b282676a5bd147cb10618baee4fc827e82e960a53e0e185e8050a29e91f605e3e',2394442);
INSERT INTO _sqlx_migrations VALUES(10,'work that is kept','2027-01-02 06:19:24',1,X'd124f4ce1a738be9dd98738750cdc0b23bfdf7a7d275c844f2fbe733c112098d9f92830605606903f2a7790c55166ddb',1606650);
INSERT INTO _sqlx_migrations VALUES(11,'windows and lasting marks','2027-01-02 10:26:42',1,X'e4dd8fc869094aeb88e4387bc0fa5b27fdb98b17c637b3777cf3798dde1d47452369a60b3e0b68fb0bd47ddfd8532add',3396925);
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
INSERT INTO settings VALUES('secret','0c3941abdded8ec762c8949a542b705e352ede4a02937769a3da5b01254d42eb');
INSERT INTO settings VALUES('retention','{"days":365,"chosen_at":1798511952332}');
CREATE TABLE teachers (
    id TEXT PRIMARY KEY,
    email TEXT NOT NULL UNIQUE, -- in lower case
    name TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    is_admin INTEGER NOT NULL DEFAULT 0,
    failed_sign_ins INTEGER NOT NULL DEFAULT 0,
    locked_until INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL
) STRICT;
INSERT INTO teachers VALUES('01a2acd876dc73dea50398c4276256ad','teacher1@school.example','Teacher 1','$argon2id$v=19$m=19456,t=2,p=1$V/ObWuZBkoh8L6XOl9Q9Gw$NsXP2AJSemZceSPVXuraW9Ubq3S+biFG/t3NeLXlHNA',1,0,0,1798196197084);
INSERT INTO teachers VALUES('01a2bfaa816973d196f1fbca4f5009cc','teacher2@school.example','Teacher 2','$argon2id$v=19$m=19456,t=2,p=1$OZhzfNuD5GYNVH4mxgZJ9Q$igkWWGff5veUayJgn30aekL74AC99GYLg2avludeaJo',0,0,0,1798511952233);
CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    time_zone TEXT NOT NULL DEFAULT 'UTC',
    late_counts INTEGER NOT NULL DEFAULT 1,
    archived_at INTEGER,
    created_at INTEGER NOT NULL
) STRICT;
INSERT INTO classes VALUES('01a2acd879ee76fea823cad0bdde0553','7B','HMPFRCN','UTC',1,NULL,1798196197876);
CREATE TABLE class_teachers (
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    teacher_id TEXT NOT NULL REFERENCES teachers (id) ON DELETE CASCADE,
    PRIMARY KEY (class_id, teacher_id)
) STRICT;
INSERT INTO class_teachers VALUES('01a2acd879ee76fea823cad0bdde0553','01a2acd876dc73dea50398c4276256ad');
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
    failed_sign_ins INTEGER NOT NULL DEFAULT 0,
    locked_until INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL
, namesake INTEGER, former_name TEXT, moved_at INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO students VALUES('01a2acd87a05779badb7f2d5006b7721','01a2acd879ee76fea823cad0bdde0553','Ada',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'$argon2id$v=19$m=2048,t=1,p=1$+KXZJOkb4pjltbhDi12TwQ$cI8ZIVmfaUglRFPmxEndtCt4JFJmSefkxVZDe1ITvUc',0,0,1798196197893,1,'Ada Byron',1798196197900);
CREATE TABLE tokens (
    id TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE,
    label TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER, identity_id TEXT REFERENCES identities (id) ON DELETE CASCADE,
    CHECK ((student_id IS NULL) <> (teacher_id IS NULL))
) STRICT;
INSERT INTO tokens VALUES('01a2acd87720776db874a1bf8d54ceeb','3b3a99b915f611ae95e8461f6fb3a23538176fd4e735676403e15e8f5d3ad134',NULL,'01a2acd876dc73dea50398c4276256ad','Made on the command line',1798196197152,NULL,NULL);
INSERT INTO tokens VALUES('01a2acd87a23716d9acf12af46bd9c26','b24dc1ebfa13ef1a52c24d13ede02254353be5d34e4b603cdadcd8345cd1245c','01a2acd87a05779badb7f2d5006b7721',NULL,'Sign-in',1798196197923,32503680000000,NULL);
INSERT INTO tokens VALUES('01a2bfaa814975299c17daa00b6aaa33','c09fac0d876e9b5efafded23c94bef142462972360f66b435850a972d504c133',NULL,'01a2acd876dc73dea50398c4276256ad','Made on the command line',1798511952201,NULL,NULL);
INSERT INTO tokens VALUES('01a2c4740f3a7598adc03bb3f70508d1','08a7ebc7c47f6f0c0ac3f860a2ec5c4b1bf5c15ba263f25f653609beaa98f83d',NULL,'01a2acd876dc73dea50398c4276256ad','Sign-in',1798592270138,1798635470138,NULL);
INSERT INTO tokens VALUES('01a2c4740f40714a8f5092e094715403','2c3286a797fe18cdb1b4f084a79546264fd74bbd3465fc4005b4a147b2a5ea6c','01a2acd87a05779badb7f2d5006b7721',NULL,'Sign-in',1798592270144,1798621070144,'01a2c65a00007000800000000000bb01');
CREATE TABLE invites (
    id TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    purpose TEXT NOT NULL, -- first_teacher, new_teacher or new_password
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE, -- whose password it sets
    class_id TEXT REFERENCES classes (id) ON DELETE CASCADE, -- which class the new teacher joins
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
, created_by TEXT REFERENCES teachers (id) ON DELETE CASCADE, email TEXT) STRICT;
INSERT INTO invites VALUES('01a2acd87bfc719882bfd177521231b7','a4ef21a9b4ceee29d30b6b3939a16d8fc1d454378afcc2cb12c7de829b57bc57','new_teacher',NULL,NULL,1798196198396,32503680000000,'01a2acd876dc73dea50398c4276256ad','oak@school.example');
CREATE TABLE class_exercises (
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    is_open INTEGER NOT NULL DEFAULT 1,
    due_at INTEGER, is_set INTEGER, set_at INTEGER, opens_at INTEGER, locates INTEGER NOT NULL DEFAULT 1, closes_at INTEGER, closed_at INTEGER, late_counts INTEGER,
    PRIMARY KEY (class_id, exercise)
) STRICT;
INSERT INTO class_exercises VALUES('01a2acd879ee76fea823cad0bdde0553','peg-of',0,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO class_exercises VALUES('01a2acd879ee76fea823cad0bdde0553','units/sums',1,7227273599000,1,1798511952282,7226582400000,1,NULL,NULL,NULL);
INSERT INTO class_exercises VALUES('01a2acd879ee76fea823cad0bdde0553','four-pegs',1,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL);
CREATE TABLE attempts (
    id TEXT PRIMARY KEY,
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    late INTEGER NOT NULL DEFAULT 0,
    idempotency_key TEXT, -- a hash of the sender and their key
    status TEXT NOT NULL, -- queued, graded or failed
    tries INTEGER NOT NULL DEFAULT 0,
    lease_holder TEXT,
    lease_until INTEGER NOT NULL DEFAULT 0,
    version TEXT NOT NULL,
    seed INTEGER NOT NULL, -- the 64 bits, read as a signed number
    graded_at INTEGER,
    verdict TEXT,
    score REAL,
    mistake TEXT,
    source BLOB NOT NULL,
    report TEXT, -- JSON
    hidden_failures TEXT -- JSON
, revision_id TEXT, behaviour TEXT, hint_seen_at INTEGER) STRICT;
INSERT INTO attempts VALUES('01a2acd87a2c7693849ef2c9c55525e5','01a2acd87a05779badb7f2d5006b7721',NULL,'which-disk',1798196197932,0,NULL,'graded',1,NULL,1798196205933,'b42747904f8dcd5e',1192419597740989393,1798196198721,'syntax_error',0.0,NULL,X'6772c3b6c39f65203d203100','{"verdict":"syntax_error","score":0.0,"message":"Line 1 has an invisible character that Python cannot read. These come from pasting.","line":1,"block":null,"traceback":"SyntaxError: source code string cannot contain null bytes","repair":{"label":"Fix it for me","source":"größe = 1"},"notes":[],"mistake":null,"counterexample":null,"groups":[{"name":"Examples","hidden":false,"passed":0,"total":5,"weight":0.0},{"name":"Moves up to 1,000","hidden":true,"passed":0,"total":40,"weight":0.2},{"name":"Trillions of moves","hidden":true,"passed":0,"total":50,"weight":0.4},{"name":"64 disks","hidden":true,"passed":0,"total":111,"weight":0.4}],"examples":[]}','[]',NULL,NULL,NULL);
INSERT INTO attempts VALUES('01a2acd87a67725d930836ec48d3b549','01a2acd87a05779badb7f2d5006b7721',NULL,'which-disk',1798196197991,0,NULL,'graded',1,NULL,1798196205992,'b42747904f8dcd5e',-676481190504081143,1798196198192,'wrong_answer',0.0,'counts-from-zero',X'6465662077686963685f6469736b286d293a0a2020202072657475726e20286d2026202d6d292e6269745f6c656e6774682829202d20310a','{"verdict":"wrong_answer","score":0.0,"message":"`which_disk(1)` gave `0`, but disk 1 moves on move 1.","line":null,"block":null,"traceback":null,"repair":null,"notes":[],"mistake":{"name":"counts-from-zero","title":"Counts from zero","hint":"Every one of your answers is 1 too small. Python often counts from 0, but the disks are numbered from 1."},"counterexample":{"call":"which_disk(1)","args":["1"],"expected":"1","got":"0","passed":false,"output":"","picture":{"kind":"tower","caption":"Just after move 1: disk 1 went from A to C.","data":{"disk":1,"move":{"from":"A","to":"C"},"pegs":"CAA"}},"row":{"caption":"The disk that moves, for the first 15 moves","heading":"m","cells":[{"label":"1","expected":"1","got":"0","passed":false},{"label":"2","expected":"2","got":"1","passed":false},{"label":"3","expected":"1","got":"0","passed":false},{"label":"4","expected":"3","got":"2","passed":false},{"label":"5","expected":"1","got":"0","passed":false},{"label":"6","expected":"2","got":"1","passed":false},{"label":"7","expected":"1","got":"0","passed":false},{"label":"8","expected":"4","got":"3","passed":false},{"label":"9","expected":"1","got":"0","passed":false},{"label":"10","expected":"2","got":"1","passed":false},{"label":"11","expected":"1","got":"0","passed":false},{"label":"12","expected":"3","got":"2","passed":false},{"label":"13","expected":"1","got":"0","passed":false},{"label":"14","expected":"2","got":"1","passed":false},{"label":"15","expected":"1","got":"0","passed":false}]}},"groups":[{"name":"Examples","hidden":false,"passed":0,"total":5,"weight":0.0},{"name":"Moves up to 1,000","hidden":true,"passed":0,"total":40,"weight":0.2},{"name":"Trillions of moves","hidden":true,"passed":0,"total":50,"weight":0.4},{"name":"64 disks","hidden":true,"passed":0,"total":111,"weight":0.4}],"examples":[{"call":"which_disk(1)","args":["1"],"expected":"1","got":"0","passed":false,"output":""},{"call":"which_disk(2)","args":["2"],"expected":"2","got":"1","passed":false,"output":""},{"call":"which_disk(6)","args":["6"],"expected":"2","got":"1","passed":false,"output":""},{"call":"which_disk(8)","args":["8"],"expected":"4","got":"3","passed":false,"output":""},{"call":"which_disk(12)","args":["12"],"expected":"3","got":"2","passed":false,"output":""}]}','[{"group":"Moves up to 1,000","call":"which_disk(1)","expected":"1","got":"0"},{"group":"Moves up to 1,000","call":"which_disk(2)","expected":"2","got":"1"},{"group":"Moves up to 1,000","call":"which_disk(3)","expected":"1","got":"0"},{"group":"Moves up to 1,000","call":"which_disk(4)","expected":"3","got":"2"},{"group":"Moves up to 1,000","call":"which_disk(5)","expected":"1","got":"0"},{"group":"Trillions of moves","call":"which_disk(1000000000000)","expected":"13","got":"12"},{"group":"Trillions of moves","call":"which_disk(755142594502513)","expected":"1","got":"0"},{"group":"Trillions of moves","call":"which_disk(12263969694850)","expected":"2","got":"1"},{"group":"Trillions of moves","call":"which_disk(494845843808260)","expected":"3","got":"2"},{"group":"Trillions of moves","call":"which_disk(536809406712664)","expected":"4","got":"3"},{"group":"64 disks","call":"which_disk(14663720386718334976)","expected":"56","got":"55"},{"group":"64 disks","call":"which_disk(18014398509481986)","expected":"2","got":"1"},{"group":"64 disks","call":"which_disk(2305843009213693952)","expected":"62","got":"61"},{"group":"64 disks","call":"which_disk(2097152)","expected":"22","got":"21"},{"group":"64 disks","call":"which_disk(9223372036854775809)","expected":"1","got":"0"}]',NULL,NULL,NULL);
INSERT INTO attempts VALUES('01a2acd87b3a738b8678a2dddb8dd5c7','01a2acd87a05779badb7f2d5006b7721',NULL,'which-disk',1798196198202,0,NULL,'graded',1,NULL,1798196206204,'b42747904f8dcd5e',-4945982507442824880,1798196198235,'passed',1.0,NULL,X'6465662077686963685f6469736b286d293a0a2020202072657475726e20286d2026202d6d292e6269745f6c656e67746828290a','{"verdict":"passed","score":1.0,"message":"All 206 tests passed. Well done!","line":null,"block":null,"traceback":null,"repair":null,"notes":[],"mistake":null,"counterexample":null,"groups":[{"name":"Examples","hidden":false,"passed":5,"total":5,"weight":0.0},{"name":"Moves up to 1,000","hidden":true,"passed":40,"total":40,"weight":0.2},{"name":"Trillions of moves","hidden":true,"passed":50,"total":50,"weight":0.4},{"name":"64 disks","hidden":true,"passed":111,"total":111,"weight":0.4}],"examples":[{"call":"which_disk(1)","args":["1"],"expected":"1","got":"1","passed":true,"output":""},{"call":"which_disk(2)","args":["2"],"expected":"2","got":"2","passed":true,"output":""},{"call":"which_disk(6)","args":["6"],"expected":"2","got":"2","passed":true,"output":""},{"call":"which_disk(8)","args":["8"],"expected":"4","got":"4","passed":true,"output":""},{"call":"which_disk(12)","args":["12"],"expected":"3","got":"3","passed":true,"output":""}]}','[]',NULL,NULL,NULL);
INSERT INTO attempts VALUES('01a2bfaa81b872148452ed86dfd879ef',NULL,'01a2acd876dc73dea50398c4276256ad','add-up',1798511952312,0,NULL,'graded',1,NULL,1798511960312,'5347b9264a2f76a4',3936249093667182394,1798511952318,'runtime_error',0.0,NULL,X'78','{"format":1,"verdict":"runtime_error","score":0.0,"message":"The tests need a function called `add_up`, and there is none. Start one with `def add_up(`.","line":null,"block":null,"traceback":null,"repair":null,"notes":[],"mistake":null,"counterexample":null,"groups":[{"name":"Examples","hidden":false,"passed":0,"total":3,"weight":0.0},{"name":"Up to 1,000","hidden":true,"passed":0,"total":33,"weight":1.0}],"examples":[]}','[]','1277332a4292cf90d7be994540f5b832',NULL,NULL);
INSERT INTO attempts VALUES('01a2c4740f4275aa8af8eb439cff9252','01a2acd87a05779badb7f2d5006b7721',NULL,'fewest-moves',1798592270146,0,NULL,'graded',1,NULL,1798592278146,'c7ab16ae83361d14',229933422167938771,1798592270185,'wrong_answer',0.0,NULL,X'646566206665776573745f6d6f766573286e293a0a2020202072657475726e2032202a206e202d20310a','{"format":1,"verdict":"wrong_answer","score":0.0,"message":"`fewest_moves(3)` gave `5`, but a tower of 3 disks takes 7 moves.","line":null,"block":null,"traceback":null,"repair":null,"notes":[],"mistake":null,"counterexample":{"call":"fewest_moves(3)","args":["3"],"expected":"7","got":"5","passed":false,"output":"","picture":null,"row":{"caption":"Your answers for small towers","heading":"disks","cells":[{"label":"1","expected":"1","got":"1","passed":true},{"label":"2","expected":"3","got":"3","passed":true},{"label":"3","expected":"7","got":"5","passed":false},{"label":"4","expected":"15","got":"7","passed":false},{"label":"5","expected":"31","got":"9","passed":false},{"label":"6","expected":"63","got":"11","passed":false},{"label":"7","expected":"127","got":"13","passed":false},{"label":"8","expected":"255","got":"15","passed":false}]}},"groups":[{"name":"Examples","hidden":false,"passed":1,"total":3,"weight":0.0},{"name":"1 to 10 disks","hidden":true,"passed":2,"total":10,"weight":0.25},{"name":"11 to 53 disks","hidden":true,"passed":0,"total":43,"weight":0.25},{"name":"54 to 64 disks","hidden":true,"passed":0,"total":11,"weight":0.25},{"name":"65 to 200 disks","hidden":true,"passed":0,"total":136,"weight":0.25}],"examples":[{"call":"fewest_moves(1)","args":["1"],"expected":"1","got":"1","passed":true,"output":""},{"call":"fewest_moves(3)","args":["3"],"expected":"7","got":"5","passed":false,"output":""},{"call":"fewest_moves(4)","args":["4"],"expected":"15","got":"7","passed":false,"output":""}]}','[{"group":"1 to 10 disks","call":"fewest_moves(9)","expected":"511","got":"17"},{"group":"1 to 10 disks","call":"fewest_moves(4)","expected":"15","got":"7"},{"group":"1 to 10 disks","call":"fewest_moves(7)","expected":"127","got":"13"},{"group":"1 to 10 disks","call":"fewest_moves(10)","expected":"1023","got":"19"},{"group":"1 to 10 disks","call":"fewest_moves(5)","expected":"31","got":"9"},{"group":"11 to 53 disks","call":"fewest_moves(52)","expected":"4503599627370495","got":"103"},{"group":"11 to 53 disks","call":"fewest_moves(11)","expected":"2047","got":"21"},{"group":"11 to 53 disks","call":"fewest_moves(50)","expected":"1125899906842623","got":"99"},{"group":"11 to 53 disks","call":"fewest_moves(13)","expected":"8191","got":"25"},{"group":"11 to 53 disks","call":"fewest_moves(38)","expected":"274877906943","got":"75"},{"group":"54 to 64 disks","call":"fewest_moves(55)","expected":"36028797018963967","got":"109"},{"group":"54 to 64 disks","call":"fewest_moves(56)","expected":"72057594037927935","got":"111"},{"group":"54 to 64 disks","call":"fewest_moves(64)","expected":"18446744073709551615","got":"127"},{"group":"54 to 64 disks","call":"fewest_moves(63)","expected":"9223372036854775807","got":"125"},{"group":"54 to 64 disks","call":"fewest_moves(61)","expected":"2305843009213693951","got":"121"},{"group":"65 to 200 disks","call":"fewest_moves(80)","expected":"1208925819614629174706175","got":"159"},{"group":"65 to 200 disks","call":"fewest_moves(159)","expected":"730750818665451459101842416358141509827966271487","got":"317"},{"group":"65 to 200 disks","call":"fewest_moves(165)","expected":"46768052394588893382517914646921056628989841375231","got":"329"},{"group":"65 to 200 disks","call":"fewest_moves(185)","expected":"49039857307708443467467104868809893875799651909875269631","got":"369"},{"group":"65 to 200 disks","call":"fewest_moves(108)","expected":"324518553658426726783156020576255","got":"215"}]','323a145ca3e8ecff6d0c7af2ae952b27','a23bb2f678f0978cd22c75afecbfdec4',NULL);
CREATE TABLE earlier_results (
    id TEXT PRIMARY KEY,
    attempt_id TEXT NOT NULL REFERENCES attempts (id) ON DELETE CASCADE,
    replaced_at INTEGER NOT NULL,
    version TEXT NOT NULL,
    seed INTEGER NOT NULL,
    graded_at INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    score REAL NOT NULL,
    mistake TEXT,
    report TEXT NOT NULL,
    hidden_failures TEXT NOT NULL
) STRICT;
INSERT INTO earlier_results VALUES('01a2acd87d4071c78f7613cd0432ddfa','01a2acd87a2c7693849ef2c9c55525e5',1798196198720,'0000000000000000',1192419597740989393,1798196197980,'syntax_error',0.0,NULL,'{"verdict":"syntax_error","score":0.0,"message":"Line 1 has an invisible character that Python cannot read. These come from pasting.","line":1,"block":null,"traceback":"SyntaxError: source code string cannot contain null bytes","repair":{"label":"Fix it for me","source":"größe = 1"},"notes":[],"mistake":null,"counterexample":null,"groups":[{"name":"Examples","hidden":false,"passed":0,"total":5,"weight":0.0},{"name":"Moves up to 1,000","hidden":true,"passed":0,"total":40,"weight":0.2},{"name":"Trillions of moves","hidden":true,"passed":0,"total":50,"weight":0.4},{"name":"64 disks","hidden":true,"passed":0,"total":111,"weight":0.4}],"examples":[]}','[]');
CREATE TABLE standings (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    best_score REAL NOT NULL,
    best_attempt_id TEXT NOT NULL, -- the latest of the best
    best_on_time_score REAL, -- null when every attempt was late
    first_at INTEGER NOT NULL,
    solved_at INTEGER,
    last_at INTEGER NOT NULL,
    last_attempt_id TEXT NOT NULL,
    last_verdict TEXT NOT NULL,
    last_mistake TEXT, last_behaviour TEXT, version TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (student_id, exercise)
) STRICT;
INSERT INTO standings VALUES('01a2acd87a05779badb7f2d5006b7721','which-disk',3,1.0,'01a2acd87b3a738b8678a2dddb8dd5c7',1.0,1798196197932,1798196198202,1798196198202,'01a2acd87b3a738b8678a2dddb8dd5c7','passed',NULL,NULL,'b42747904f8dcd5e');
INSERT INTO standings VALUES('01a2acd87a05779badb7f2d5006b7721','fewest-moves',1,0.0,'01a2c4740f4275aa8af8eb439cff9252',0.0,1798592270146,NULL,1798592270146,'01a2c4740f4275aa8af8eb439cff9252','wrong_answer',NULL,'a23bb2f678f0978cd22c75afecbfdec4','c7ab16ae83361d14');
CREATE TABLE drafts (
    person_id TEXT NOT NULL,
    exercise TEXT NOT NULL,
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE,
    saved_at INTEGER NOT NULL,
    source BLOB NOT NULL, revision INTEGER NOT NULL DEFAULT 1, edit TEXT,
    PRIMARY KEY (person_id, exercise),
    CHECK (person_id = COALESCE(student_id, teacher_id, ''))
) STRICT;
INSERT INTO drafts VALUES('01a2acd87a05779badb7f2d5006b7721','peg-of','01a2acd87a05779badb7f2d5006b7721',NULL,1798196198262,X'646566207065675f6f66286e2c206d2c206b293a0a20202020706173730a',1,'1x1');
INSERT INTO drafts VALUES('01a2acd87a05779badb7f2d5006b7721','lessons/python/cell-76c12913','01a2acd87a05779badb7f2d5006b7721',NULL,1798226570525,X'7072696e742831290a',1,'1x1');
CREATE TABLE hints_opened (
    person_id TEXT NOT NULL,
    exercise TEXT NOT NULL,
    hint INTEGER NOT NULL, -- counted from 1
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE,
    opened_at INTEGER NOT NULL,
    PRIMARY KEY (person_id, exercise, hint),
    CHECK (person_id = COALESCE(student_id, teacher_id, ''))
) STRICT;
INSERT INTO hints_opened VALUES('01a2acd87a05779badb7f2d5006b7721','peg-of',1,'01a2acd87a05779badb7f2d5006b7721',NULL,1798196198276);
CREATE TABLE presence (
    student_id TEXT PRIMARY KEY REFERENCES students (id) ON DELETE CASCADE,
    place TEXT NOT NULL, -- such as exercises/peg-of or lessons/play#three-disks; may be empty
    active_at INTEGER NOT NULL, -- the last key press, touch or scroll
    hand_raised_at INTEGER
, seen_at INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO presence VALUES('01a2acd87a05779badb7f2d5006b7721','exercises/peg-of',1798196198307,1798196198307,1798196198307);
CREATE TABLE comments (
    id TEXT PRIMARY KEY,
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE SET NULL,
    created_at INTEGER NOT NULL,
    text TEXT NOT NULL
, is_new INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO comments VALUES('01a2acd87bc1744f9fd6795969c70740','01a2acd87a05779badb7f2d5006b7721','which-disk','01a2acd876dc73dea50398c4276256ad',1798196198337,'Well spotted.',0);
CREATE TABLE overrides (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE SET NULL,
    created_at INTEGER NOT NULL,
    score REAL NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (student_id, exercise)
) STRICT;
INSERT INTO overrides VALUES('01a2acd87a05779badb7f2d5006b7721','peg-of','01a2acd876dc73dea50398c4276256ad',1798196198356,0.5,'Worked on paper');
CREATE TABLE regrades (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    version TEXT NOT NULL,
    status TEXT NOT NULL, -- previewing, ready, applying or applied
    never_lower INTEGER NOT NULL DEFAULT 0,
    lease_holder TEXT,
    lease_until INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    UNIQUE (class_id, exercise)
) STRICT;
INSERT INTO regrades VALUES('01a2acd87c247515b15da1d9392b8e1d','01a2acd879ee76fea823cad0bdde0553','which-disk','b42747904f8dcd5e','applied',1,NULL,1798196206705,1798196198444);
CREATE TABLE regrade_results (
    regrade_id TEXT NOT NULL REFERENCES regrades (id) ON DELETE CASCADE,
    attempt_id TEXT NOT NULL REFERENCES attempts (id) ON DELETE CASCADE,
    status TEXT NOT NULL, -- waiting, then graded or failed; a graded one is then applied or kept
    old_verdict TEXT NOT NULL,
    old_score REAL NOT NULL,
    verdict TEXT,
    score REAL,
    report TEXT, -- JSON
    hidden_failures TEXT, behaviour TEXT, -- JSON
    PRIMARY KEY (regrade_id, attempt_id)
) STRICT;
INSERT INTO regrade_results VALUES('01a2acd87c247515b15da1d9392b8e1d','01a2acd87a2c7693849ef2c9c55525e5','applied','syntax_error',0.0,'syntax_error',0.0,NULL,NULL,NULL);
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
INSERT INTO puzzle_bests VALUES('01a2acd87a05779badb7f2d5006b7721','tower',2,3,3,0,1798196198320);
CREATE TABLE earlier_drafts (
    person_id TEXT NOT NULL,
    exercise TEXT NOT NULL,
    id TEXT NOT NULL, -- chosen by the sender, so that sending it again adds nothing
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE,
    saved_at INTEGER NOT NULL,
    source BLOB NOT NULL, unsettled INTEGER NOT NULL DEFAULT 0, step INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (person_id, exercise, id),
    CHECK (person_id = COALESCE(student_id, teacher_id, ''))
) STRICT;
INSERT INTO earlier_drafts VALUES('01a2acd87a05779badb7f2d5006b7721','peg-of','1','01a2acd87a05779badb7f2d5006b7721',NULL,1798226570509,X'2320616e206561726c6965722064726166740a',1,2);
CREATE TABLE files (
    hash TEXT PRIMARY KEY,
    content BLOB NOT NULL
) STRICT;
INSERT INTO files VALUES('1f0faaea1c4bede01a3dd973a2cefbf7',X'646566206164645f7570286e293a0a2020202072657475726e2073756d2872616e676528312c206e29290a');
INSERT INTO files VALUES('32323ec9d705ff801f5908dff14887e8',X'666f726d6174203d20310a7469746c65203d2022416464207468656d20616c6c207570220a73756d6d617279203d202241646420757020746865206e756d626572732066726f6d203120746f206e2e220a7374617273203d20310a66756e6374696f6e203d20226164645f7570220a68696e7473203d205b224b656570206120746f74616c20746861742073746172747320617420302e205768696368206e756d6265727320646f657320612060666f7260206c6f6f70206861766520746f2061646420746f2069743f225d0a0a232053747564656e7473207365652074686573652063617365732e2057697468206120776569676874206f6620302074686579206561726e206e6f7468696e672c20627574206d75737420706173732e0a5b5b67726f7570735d5d0a6e616d65203d20224578616d706c6573220a68696464656e203d2066616c73650a776569676874203d20300a6361736573203d205b5b315d2c205b335d2c205b345d5d0a0a23206067656e657261746560206e616d657320612066756e6374696f6e20696e2063617365732e70792e207265666572656e63652e70792067697665732074686520616e73776572732e0a5b5b67726f7570735d5d0a6e616d65203d2022557020746f20312c303030220a67656e6572617465203d202275705f746f5f31303030220a0a2320436f646520746861742062656861766573206c696b65206d697374616b65732f73746f70732d6561726c792e7079206765747320746869732068696e742c20686f7765766572206974206973207370656c742e0a5b5b6d697374616b65735d5d0a6e616d65203d202273746f70732d6561726c79220a7469746c65203d20224c6561766573206f757420746865206c617374206e756d626572220a68696e74203d2022596f757220746f74616c206c6561766573206f757420746865206c617374206e756d6265722e206072616e676528312c2034296020676976657320312c203220616e6420332c20627574206e6f7420342e220a');
INSERT INTO files VALUES('4c1eedac0e9bc74b48b974e87e409b8d',X'46696e697368207468652066756e6374696f6e20606164645f7570286e29602e2049742073686f756c64202a2a72657475726e2a2a207468652073756d206f66207468652077686f6c65206e756d626572732066726f6d203120746f20606e602e0a0a2d20606164645f757028332960206973206036602c20626563617573652031202b2032202b2033203d20360a0a5468652074657374732075736520606e602066726f6d203120746f20312c3030302e0a');
INSERT INTO files VALUES('97bac2246458bb96eb99e056cfc30954',X'646566206164645f7570286e293a0a2020202072657475726e20300a0a0a7072696e74286164645f7570283329290a');
INSERT INTO files VALUES('b24ce07d73e52cda1770f18b893e0ddb',X'646566206164645f7570286e3a20696e7429202d3e20696e743a0a20202020746f74616c203d20300a20202020666f72206e756d62657220696e2072616e676528312c206e202b2031293a0a2020202020202020746f74616c202b3d206e756d6265720a2020202072657475726e20746f74616c0a');
INSERT INTO files VALUES('c35d1174c6f4cc61c47ee237083bf094',X'696d706f72742072616e646f6d0a0a0a6465662075705f746f5f313030302829202d3e206c6973745b696e745d3a0a202020202222225468652065646765732065766572792074696d652c20616e6420646966666572656e74206e756d6265727320696e206265747765656e20666f72206561636820617474656d70742e2222220a2020202072657475726e205b312c20322c20313030302c202a72616e646f6d2e73616d706c652872616e676528332c2031303030292c203330295d0a0a0a64656620616c6c6f776564286e3a20696e7429202d3e20626f6f6c3a0a202020202222224c65747320506567626f617264206c6f6f6b20666f722074686520736d616c6c6573742063617365207468617420612077726f6e6720616e73776572206661696c732e2222220a2020202072657475726e2031203c3d206e203c3d20313030300a');
INSERT INTO files VALUES('d174eab86c0768ec304ffb6c26350aca',X'646566206164645f7570286e3a20696e7429202d3e20696e743a0a2020202072657475726e206e202a20286e202b203129202f2f20320a');
INSERT INTO files VALUES('6b966c207ba79e119fb4a1e7fdc109b9',X'64656620646f75626c65286e293a0a2020202072657475726e206e202a20320a');
INSERT INTO files VALUES('6bfbf4bba88fc4c51688a84befc5ec02',X'446f75626c652069742e');
INSERT INTO files VALUES('af1349b9f5f9a1a6a0404dea36dcc949',X'');
INSERT INTO files VALUES('c6dd1373d86ea397dd499daba2eecd4e',X'666f726d6174203d20310a7469746c65203d2022446f75626c696e67222023204f7572732e0a7374617273203d20310a66756e6374696f6e203d2022646f75626c65220a0a5b5b67726f7570735d5d0a6e616d65203d202241220a63616c6c73203d205b22646f75626c652828312c2929222c2022646f75626c65283229225d0a');
CREATE TABLE revisions (
    id TEXT PRIMARY KEY, -- a hash of the item and its files
    item TEXT NOT NULL, -- an exercise's slug, or lessons/SLUG
    created_at INTEGER NOT NULL
) STRICT;
INSERT INTO revisions VALUES('1277332a4292cf90d7be994540f5b832','add-up',1798511949531);
INSERT INTO revisions VALUES('090e6e5f251aa7e4b8d231016a4dee64','doubling',1798614159492);
CREATE TABLE revision_files (
    revision_id TEXT NOT NULL REFERENCES revisions (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    hash TEXT NOT NULL REFERENCES files (hash),
    PRIMARY KEY (revision_id, name)
) STRICT;
INSERT INTO revision_files VALUES('1277332a4292cf90d7be994540f5b832','mistakes/stops-early.py','1f0faaea1c4bede01a3dd973a2cefbf7');
INSERT INTO revision_files VALUES('1277332a4292cf90d7be994540f5b832','exercise.toml','32323ec9d705ff801f5908dff14887e8');
INSERT INTO revision_files VALUES('1277332a4292cf90d7be994540f5b832','statement.md','4c1eedac0e9bc74b48b974e87e409b8d');
INSERT INTO revision_files VALUES('1277332a4292cf90d7be994540f5b832','starter.py','97bac2246458bb96eb99e056cfc30954');
INSERT INTO revision_files VALUES('1277332a4292cf90d7be994540f5b832','solutions/loop.py','b24ce07d73e52cda1770f18b893e0ddb');
INSERT INTO revision_files VALUES('1277332a4292cf90d7be994540f5b832','cases.py','c35d1174c6f4cc61c47ee237083bf094');
INSERT INTO revision_files VALUES('1277332a4292cf90d7be994540f5b832','reference.py','d174eab86c0768ec304ffb6c26350aca');
INSERT INTO revision_files VALUES('090e6e5f251aa7e4b8d231016a4dee64','reference.py','6b966c207ba79e119fb4a1e7fdc109b9');
INSERT INTO revision_files VALUES('090e6e5f251aa7e4b8d231016a4dee64','statement.md','6bfbf4bba88fc4c51688a84befc5ec02');
INSERT INTO revision_files VALUES('090e6e5f251aa7e4b8d231016a4dee64','starter.py','af1349b9f5f9a1a6a0404dea36dcc949');
INSERT INTO revision_files VALUES('090e6e5f251aa7e4b8d231016a4dee64','exercise.toml','c6dd1373d86ea397dd499daba2eecd4e');
CREATE TABLE versions (
    exercise TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    version TEXT NOT NULL,
    PRIMARY KEY (exercise, fingerprint)
) STRICT;
INSERT INTO versions VALUES('which-disk','a4b6318edfed00e6','b42747904f8dcd5e');
INSERT INTO versions VALUES('add-up','6a537c1e7eaf2c7c','5347b9264a2f76a4');
INSERT INTO versions VALUES('fewest-moves','807530c32e0cb35b','c7ab16ae83361d14');
INSERT INTO versions VALUES('four-pegs','0a27d56d25f80c08','bb2fb9fa7df0e28d');
INSERT INTO versions VALUES('list-the-moves','de365a3b028255a8','32725943562fcccc');
INSERT INTO versions VALUES('moves-left','ee8accb8c630fd5c','891013ddb8fb5c02');
INSERT INTO versions VALUES('peg-of','cfcddcb86f3bf4a5','f24311c14a3129dc');
INSERT INTO versions VALUES('smallest-disk','d53fa00397cc56f9','74f65221413e3254');
INSERT INTO versions VALUES('doubling','cf7c5cc1c6a43d51','2db887e9c4ebc379');
CREATE TABLE sources (
    name TEXT PRIMARY KEY,
    hash TEXT NOT NULL, -- of the contents
    contents TEXT NOT NULL -- JSON: units, the ids of revisions, and problems
) STRICT;
INSERT INTO sources VALUES('folder','7062484c931d72e0c6729e18cbffa08b','{"units":[{"slug":"sums","title":"Sums","private":true,"items":["1277332a4292cf90d7be994540f5b832"]}],"loose":[],"problems":[]}');
INSERT INTO sources VALUES('browser','01a2c5c2108673378ea6949432ad5e88','');
CREATE TABLE extensions (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    due_at INTEGER NOT NULL,
    PRIMARY KEY (student_id, exercise)
) STRICT;
INSERT INTO extensions VALUES('01a2acd87a05779badb7f2d5006b7721','add-up',7227878399000);
CREATE TABLE handovers (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    created_at INTEGER NOT NULL,
    admin_name TEXT NOT NULL,
    from_name TEXT, -- null when the administrator joined
    to_name TEXT NOT NULL
) STRICT;
INSERT INTO handovers VALUES('01a2bfaa81e9764fac7621cb5c5c8c53','01a2acd879ee76fea823cad0bdde0553',1798511952361,'Teacher 1','Teacher 2','Teacher 1');
CREATE TABLE group_hints (
    teacher_id TEXT NOT NULL REFERENCES teachers (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    group_name TEXT NOT NULL, -- a mistake's name, or else a behaviour
    about TEXT NOT NULL, -- the mistake's title, or the call that fails
    text TEXT NOT NULL,
    saved_at INTEGER NOT NULL,
    PRIMARY KEY (teacher_id, exercise, group_name)
) STRICT;
INSERT INTO group_hints VALUES('01a2acd876dc73dea50398c4276256ad','fewest-moves','a23bb2f678f0978cd22c75afecbfdec4','Goes wrong on `fewest_moves(3)`','Count the moves for 3 disks by hand.',1798592270217);
CREATE TABLE locations (
    attempt_id TEXT PRIMARY KEY REFERENCES attempts (id) ON DELETE CASCADE,
    asked_at INTEGER NOT NULL,
    line INTEGER,
    block TEXT,
    message TEXT,
    fixed_source BLOB
) STRICT;
INSERT INTO locations VALUES('01a2c4740f4275aa8af8eb439cff9252',1798592270210,2,NULL,'Look at line 2. Think about the calculation. Work it out by hand for a test that goes wrong.',X'646566206665776573745f6d6f766573286e293a0a2020202072657475726e2032202a2a206e202d20310a');
CREATE TABLE units (
    slug TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    manifest TEXT NOT NULL, -- unit.toml as it was last uploaded, for the sake of its comments
    default_for TEXT UNIQUE REFERENCES teachers (id) ON DELETE SET NULL -- whose new items go here
) STRICT;
INSERT INTO units VALUES('exercises-by-teacher-1','Exercises by Teacher 1','','01a2acd876dc73dea50398c4276256ad');
CREATE TABLE unit_authors (
    unit TEXT NOT NULL REFERENCES units (slug) ON DELETE CASCADE,
    teacher_id TEXT NOT NULL REFERENCES teachers (id) ON DELETE CASCADE,
    PRIMARY KEY (unit, teacher_id)
) STRICT;
INSERT INTO unit_authors VALUES('exercises-by-teacher-1','01a2acd876dc73dea50398c4276256ad');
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
INSERT INTO working_copies VALUES('doubling','exercises-by-teacher-1',0,'Doubling','258abe7ae422a2136ebe6ca260235cc8',1798614159514,'Teacher 1','090e6e5f251aa7e4b8d231016a4dee64','090e6e5f251aa7e4b8d231016a4dee64',NULL);
CREATE TABLE working_files (
    item TEXT NOT NULL REFERENCES working_copies (item) ON DELETE CASCADE,
    name TEXT NOT NULL,
    hash TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (item, name)
) STRICT;
INSERT INTO working_files VALUES('doubling','exercise.toml','c6dd1373d86ea397dd499daba2eecd4e',X'666f726d6174203d20310a7469746c65203d2022446f75626c696e67222023204f7572732e0a7374617273203d20310a66756e6374696f6e203d2022646f75626c65220a0a5b5b67726f7570735d5d0a6e616d65203d202241220a63616c6c73203d205b22646f75626c652828312c2929222c2022646f75626c65283229225d0a');
INSERT INTO working_files VALUES('doubling','reference.py','6b966c207ba79e119fb4a1e7fdc109b9',X'64656620646f75626c65286e293a0a2020202072657475726e206e202a20320a');
INSERT INTO working_files VALUES('doubling','starter.py','af1349b9f5f9a1a6a0404dea36dcc949',X'');
INSERT INTO working_files VALUES('doubling','statement.md','1235ca80758e51eac85e51664adaa83b',X'4772c3b6c39f65');
INSERT INTO working_files VALUES('doubling','a.png','e7645220473c8ae27d6c36c8993d8409',X'ff00');
CREATE TABLE publications (
    id TEXT PRIMARY KEY,
    item TEXT NOT NULL REFERENCES working_copies (item) ON DELETE CASCADE,
    revision_id TEXT NOT NULL,
    published_at INTEGER NOT NULL,
    published_by TEXT NOT NULL
) STRICT;
INSERT INTO publications VALUES('01a2c5c2108777798ca607d084631247','doubling','090e6e5f251aa7e4b8d231016a4dee64',1798614159495,'Teacher 1');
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
INSERT INTO registrations VALUES('01a2c65a00007000800000000000aa01','oidc','Google','https://accounts.google.com','client','{"client_secret":"made up","domains":["school.example"],"discovered":{"issuer":"https://accounts.google.com","authorization_endpoint":"https://id.school.example/auth","token_endpoint":"https://id.school.example/token","jwks_uri":"https://id.school.example/keys","userinfo_endpoint":null,"token_endpoint_auth_methods_supported":["client_secret_post"]}}',NULL);
INSERT INTO registrations VALUES('01a2c65a00007000800000000000aa02','lti','Moodle','https://moodle.school.example','client','{"site":"https://moodle.school.example/","deployments":["1"],"authorization_endpoint":"https://moodle.school.example/auth","token_endpoint":"https://moodle.school.example/token","jwks_uri":"https://moodle.school.example/keys","authorization_server":null}','2');
CREATE TABLE identities (
    id TEXT PRIMARY KEY,
    registration_id TEXT NOT NULL REFERENCES registrations (id) ON DELETE CASCADE,
    subject TEXT NOT NULL,
    name TEXT,
    email TEXT,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE, given_name TEXT, family_name TEXT,
    UNIQUE (registration_id, subject)
) STRICT;
INSERT INTO identities VALUES('01a2c65a00007000800000000000bb01','01a2c65a00007000800000000000aa02','7','Ada','ada@school.example',NULL,NULL,NULL);
INSERT INTO identities VALUES('01a2c65a00007000800000000000bb02','01a2c65a00007000800000000000aa01','1080','Zoë',NULL,NULL,NULL,NULL);
INSERT INTO identities VALUES('01a2c65a00007000800000000000bb03','01a2c65a00007000800000000000aa02','2',NULL,NULL,'01a2acd876dc73dea50398c4276256ad',NULL,NULL);
CREATE TABLE student_identities (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    registration_id TEXT NOT NULL,
    identity_id TEXT NOT NULL REFERENCES identities (id) ON DELETE CASCADE,
    tied_by TEXT NOT NULL, -- address, card, course or teacher
    tied_at INTEGER NOT NULL,
    PRIMARY KEY (student_id, registration_id)
) STRICT;
INSERT INTO student_identities VALUES('01a2acd87a05779badb7f2d5006b7721','01a2c65a00007000800000000000aa02','01a2c65a00007000800000000000bb01','course',1798623900000);
CREATE TABLE join_requests (
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    identity_id TEXT NOT NULL REFERENCES identities (id) ON DELETE CASCADE,
    asked_at INTEGER NOT NULL,
    PRIMARY KEY (class_id, identity_id)
) STRICT;
INSERT INTO join_requests VALUES('01a2acd879ee76fea823cad0bdde0553','01a2c65a00007000800000000000bb02',1798623900000);
CREATE TABLE tickets (
    hash TEXT PRIMARY KEY,
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    content TEXT NOT NULL, -- JSON
    expires_at INTEGER NOT NULL
) STRICT;
INSERT INTO tickets VALUES('5c1e0b7d2f7a4c3e9d8b6a5f4e3d2c1b0a9f8e7d6c5b4a39281706f5e4d3c2b1',NULL,'null',1798624920000);
CREATE TABLE signing_keys (
    id TEXT PRIMARY KEY,
    private_key TEXT NOT NULL, -- PEM
    public_key TEXT NOT NULL, -- PEM
    retired_at INTEGER
) STRICT;
INSERT INTO signing_keys VALUES('01a2c65a00007000800000000000cc01','left out','left out',NULL);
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
INSERT INTO lti_courses VALUES('01a2acd879ee76fea823cad0bdde0553','01a2c65a00007000800000000000aa02','1','12','7B Computing','https://moodle.school.example/12/lineitems?type_id=1','https://moodle.school.example/12/memberships',1798623900000,NULL,'another server',32503680000000);
CREATE TABLE lti_links (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES lti_courses (class_id) ON DELETE CASCADE,
    item TEXT NOT NULL, -- an exercise's slug, lessons/SLUG or units/SLUG
    resource_link_id TEXT, -- null until the platform has told it
    line_items_url TEXT,
    line_item_url TEXT,
    UNIQUE (class_id, resource_link_id)
) STRICT;
INSERT INTO lti_links VALUES('01a2c65a00007000800000000000dd01','01a2acd879ee76fea823cad0bdde0553','which-disk','3','https://moodle.school.example/12/lineitems?type_id=1','https://moodle.school.example/12/lineitems/5/lineitem?type_id=1');
CREATE TABLE outbox (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES lti_courses (class_id) ON DELETE CASCADE,
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    exercise TEXT
, is_submission INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO outbox VALUES('01a2c65a00007000800000000000ee01','01a2acd879ee76fea823cad0bdde0553','01a2acd87a05779badb7f2d5006b7721','which-disk',0);
CREATE TABLE lti_scores (
    student_id TEXT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    link_id TEXT NOT NULL REFERENCES lti_links (id) ON DELETE CASCADE,
    score REAL, -- null for a mark that has been taken back
    submitted_at INTEGER,
    state TEXT NOT NULL, -- waiting, sent or refused
    problem TEXT,
    failures INTEGER NOT NULL DEFAULT 0,
    tried_at INTEGER NOT NULL DEFAULT 0,
    next_try_at INTEGER, is_submission INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (student_id, link_id)
) STRICT;
INSERT INTO lti_scores VALUES('01a2acd87a05779badb7f2d5006b7721','01a2c65a00007000800000000000dd01',1.0,1798196197991,'sent',NULL,0,1798623900000,NULL,0);
CREATE TABLE scratch_folders (
    person_id TEXT PRIMARY KEY,
    student_id TEXT REFERENCES students (id) ON DELETE CASCADE,
    teacher_id TEXT REFERENCES teachers (id) ON DELETE CASCADE,
    run TEXT NOT NULL, -- tells the latest run from others
    CHECK (person_id = COALESCE(student_id, teacher_id, ''))
) STRICT;
INSERT INTO scratch_folders VALUES('01a2acd87a05779badb7f2d5006b7721','01a2acd87a05779badb7f2d5006b7721',NULL,'1');
CREATE TABLE scratch_files (
    person_id TEXT NOT NULL REFERENCES scratch_folders (person_id) ON DELETE CASCADE,
    name TEXT NOT NULL, -- an empty folder's ends in a slash
    is_before_run INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (person_id, name, is_before_run)
) STRICT;
INSERT INTO scratch_files VALUES('01a2acd87a05779badb7f2d5006b7721','a.bin',0,X'ff00');
CREATE TABLE set_aside (
    item TEXT NOT NULL REFERENCES working_copies (item) ON DELETE CASCADE,
    hash TEXT NOT NULL, -- of the label and the content, so that sending it again adds nothing
    label TEXT NOT NULL, -- what the form calls the field
    content BLOB NOT NULL,
    kept_at INTEGER NOT NULL,
    kept_by TEXT NOT NULL,
    PRIMARY KEY (item, hash)
) STRICT;
INSERT INTO set_aside VALUES('doubling','1','Task',X'546869732e',1798000000000,'Teacher 1');
CREATE TABLE listings (
    exercise TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    stars INTEGER NOT NULL, -- 0 in a row that this migration has guessed
    unit TEXT NOT NULL,
    unit_title TEXT NOT NULL,
    is_private INTEGER NOT NULL,
    position INTEGER NOT NULL, -- among the unit's exercises, from 0
    revision_id TEXT
) STRICT;
INSERT INTO listings VALUES('fewest-moves','fewest-moves',0,'more-exercises','More exercises',1,0,NULL);
INSERT INTO listings VALUES('peg-of','peg-of',0,'more-exercises','More exercises',1,0,NULL);
INSERT INTO listings VALUES('which-disk','which-disk',0,'more-exercises','More exercises',1,0,NULL);
CREATE TABLE dropped_columns (
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    dropped_at INTEGER NOT NULL,
    PRIMARY KEY (class_id, exercise)
) STRICT;
INSERT INTO dropped_columns VALUES('01a2acd879ee76fea823cad0bdde0553','left-the-folder',1798000000000);
CREATE TABLE kept_hints (
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    group_name TEXT NOT NULL,
    about TEXT NOT NULL,
    text TEXT NOT NULL,
    teacher_name TEXT NOT NULL,
    saved_at INTEGER NOT NULL,
    PRIMARY KEY (class_id, exercise, group_name)
) STRICT;
INSERT INTO kept_hints VALUES('01a2acd879ee76fea823cad0bdde0553','peg-of','off-by-one','Counting from 1','Start at 0.','Teacher 3',1798000000000);
CREATE TABLE lti_instructors (
    class_id TEXT NOT NULL REFERENCES lti_courses (class_id) ON DELETE CASCADE,
    account TEXT NOT NULL, -- a hash of their registration and subject
    PRIMARY KEY (class_id, account)
) STRICT;
INSERT INTO lti_instructors VALUES('01a2acd879ee76fea823cad0bdde0553','5d41402abc4b2a76b9719d911017c592');
CREATE INDEX class_teachers_by_teacher ON class_teachers (teacher_id);
CREATE INDEX students_by_class ON students (class_id);
CREATE INDEX tokens_by_student ON tokens (student_id);
CREATE INDEX tokens_by_teacher ON tokens (teacher_id);
CREATE INDEX attempts_by_student ON attempts (student_id, exercise, id);
CREATE INDEX attempts_by_teacher ON attempts (teacher_id, exercise, id) WHERE teacher_id IS NOT NULL;
CREATE INDEX attempts_by_guests ON attempts (created_at) WHERE student_id IS NULL AND teacher_id IS NULL;
CREATE INDEX attempts_queued ON attempts (lease_until) WHERE status = 'queued';
CREATE UNIQUE INDEX attempts_by_key ON attempts (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX earlier_results_by_attempt ON earlier_results (attempt_id);
CREATE INDEX drafts_by_student ON drafts (student_id);
CREATE INDEX hints_opened_by_student ON hints_opened (student_id);
CREATE INDEX comments_by_student ON comments (student_id, exercise);
CREATE INDEX regrades_running ON regrades (lease_until) WHERE status IN ('previewing', 'applying');
CREATE INDEX regrade_results_by_attempt ON regrade_results (attempt_id);
CREATE INDEX regrade_results_by_status ON regrade_results (regrade_id, status, attempt_id);
CREATE INDEX earlier_drafts_by_student ON earlier_drafts (student_id);
CREATE INDEX revision_files_by_hash ON revision_files (hash);
CREATE INDEX handovers_by_class ON handovers (class_id);
CREATE INDEX working_copies_by_unit ON working_copies (unit);
CREATE INDEX working_files_by_hash ON working_files (hash);
CREATE INDEX publications_by_item ON publications (item);
CREATE INDEX identities_by_teacher ON identities (teacher_id);
CREATE INDEX student_identities_by_identity ON student_identities (identity_id);
CREATE INDEX join_requests_by_identity ON join_requests (identity_id);
CREATE INDEX tokens_by_identity ON tokens (identity_id);
CREATE INDEX tickets_by_student ON tickets (student_id);
CREATE INDEX lti_scores_by_link ON lti_scores (link_id, state);
CREATE INDEX lti_scores_due ON lti_scores (next_try_at) WHERE next_try_at IS NOT NULL;
CREATE INDEX scratch_folders_by_student ON scratch_folders (student_id);
CREATE INDEX students_by_card ON students (secret_hash);
COMMIT;
