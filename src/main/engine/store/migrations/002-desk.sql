-- Rows that belong to a lot are keyed by UUID, so that they can travel to another station.

ALTER TABLE lots ADD COLUMN grower TEXT NOT NULL DEFAULT '';
ALTER TABLE lots ADD COLUMN plot TEXT NOT NULL DEFAULT '';
-- The lot's ids in other systems. They are addresses and not findings, so they are neither signed nor frozen.
ALTER TABLE lots ADD COLUMN external_ids TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(external_ids));
CREATE INDEX lots_of_variety ON lots (variety COLLATE NOCASE);

-- Set when `ripeness` is a person's call. The machine's is then in `corrections`, and follows from the colour too.
ALTER TABLE grades ADD COLUMN given_ripeness TEXT CHECK (given_ripeness IN ('unripe', 'half-ripe', 'ripe'));

ALTER TABLE corrections ADD COLUMN id TEXT;
CREATE UNIQUE INDEX corrections_by_id ON corrections (id);
CREATE INDEX corrections_of_fruit ON corrections (fruit_id);
-- An added column cannot have a random default.
CREATE TRIGGER name_correction AFTER INSERT ON corrections WHEN NEW.id IS NULL BEGIN
  UPDATE corrections SET id = lower(hex(randomblob(16))) WHERE sequence = NEW.sequence;
END;

-- What was done to a lot as a whole. Only ever appended to.
CREATE TABLE lot_events (
  id TEXT PRIMARY KEY,
  lot_id TEXT NOT NULL REFERENCES lots (id),
  kind TEXT NOT NULL,
  made_at TEXT NOT NULL,
  made_by TEXT,
  reason TEXT,
  body TEXT NOT NULL CHECK (json_valid(body))
) STRICT;
CREATE INDEX events_of_lot ON lot_events (lot_id);

-- A person's blind scoring of a sample. `sample` holds each fruit's id and the station's calls when it was drawn.
CREATE TABLE rescorings (
  id TEXT PRIMARY KEY,
  lot_id TEXT NOT NULL REFERENCES lots (id),
  made_at TEXT NOT NULL,
  made_by TEXT NOT NULL,
  sample TEXT NOT NULL CHECK (json_valid(sample))
) STRICT;
CREATE INDEX rescorings_of_lot ON rescorings (lot_id);

-- `fruit_id` is no foreign key, because a tray can move to a lot that does not travel with this one.
CREATE TABLE rescores (
  id TEXT PRIMARY KEY,
  rescoring_id TEXT NOT NULL REFERENCES rescorings (id),
  fruit_id TEXT NOT NULL,
  note INTEGER CHECK (note BETWEEN 1 AND 5),
  ripeness TEXT CHECK (ripeness IN ('unripe', 'half-ripe', 'ripe')),
  made_at TEXT NOT NULL,
  UNIQUE (rescoring_id, fruit_id)
) STRICT;

-- The same fruit placed again, into another lot. `body` copies both readings, so that lot need not travel too.
CREATE TABLE repeats (
  id TEXT PRIMARY KEY,
  lot_id TEXT NOT NULL REFERENCES lots (id),
  other_lot_id TEXT NOT NULL,
  made_at TEXT NOT NULL,
  made_by TEXT NOT NULL,
  body TEXT NOT NULL CHECK (json_valid(body))
) STRICT;
CREATE INDEX repeats_of_lot ON repeats (lot_id);

CREATE VIEW standing_repeats AS SELECT * FROM repeats WHERE NOT EXISTS (
  SELECT 1 FROM lot_events
  WHERE lot_events.lot_id = repeats.lot_id AND kind = 'withdraw-repeat' AND lot_events.body ->> 'repeatId' = repeats.id
);

-- `signature` is Ed25519 over `statement`, which names the hashes of the records and reports that `body` holds.
CREATE TABLE revisions (
  id TEXT PRIMARY KEY,
  lot_id TEXT NOT NULL REFERENCES lots (id),
  number INTEGER NOT NULL,
  statement TEXT NOT NULL CHECK (json_valid(statement)),
  signature TEXT NOT NULL,
  public_key TEXT NOT NULL,
  body BLOB NOT NULL,
  UNIQUE (lot_id, number)
) STRICT;

-- Signed evidence: these photos never expire.
CREATE TABLE revision_photos (
  revision_id TEXT NOT NULL REFERENCES revisions (id),
  photo_sha256 TEXT NOT NULL,
  PRIMARY KEY (revision_id, photo_sha256)
) STRICT, WITHOUT ROWID;
CREATE INDEX revisions_of_photo ON revision_photos (photo_sha256);

-- Signed too, or a forged row would excuse any change to a signed lot.
CREATE TABLE reopenings (
  revision_id TEXT PRIMARY KEY REFERENCES revisions (id),
  statement TEXT NOT NULL CHECK (json_valid(statement)),
  signature TEXT NOT NULL,
  public_key TEXT NOT NULL
) STRICT;

CREATE VIEW signed_lots AS
  SELECT lot_id, number FROM revisions WHERE NOT EXISTS (SELECT 1 FROM reopenings WHERE revision_id = revisions.id);

-- The next three belong to the station, and do not travel with a lot.
CREATE TABLE known_keys (
  public_key TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  added_at TEXT NOT NULL,
  added_by TEXT
) STRICT;

-- A signed lot keeps the name that it was signed under, and is still found under the variety's present one.
CREATE TABLE former_varieties (
  name TEXT PRIMARY KEY COLLATE NOCASE,
  present TEXT NOT NULL COLLATE NOCASE
) STRICT;

-- The last row of a variety and presentation is in force.
CREATE TABLE variety_references (
  sequence INTEGER PRIMARY KEY,
  variety TEXT NOT NULL COLLATE NOCASE,
  presentation TEXT NOT NULL CHECK (presentation IN ('whole', 'cut')),
  body TEXT NOT NULL CHECK (json_valid(body))
) STRICT;

-- A cache. Triggers drop a lot's row when the lot changes, and the history fills it in when next asked.
CREATE TABLE lot_summaries (
  lot_id TEXT PRIMARY KEY REFERENCES lots (id) ON DELETE CASCADE,
  fruit INTEGER NOT NULL,
  verdict TEXT,
  doubtful INTEGER NOT NULL,
  operators TEXT NOT NULL,
  first_at TEXT NOT NULL,
  last_at TEXT NOT NULL,
  -- All that a search looks through, in lower case.
  words TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Apart from the summaries, so that searching does not read through them.
CREATE TABLE lot_figures (
  lot_id TEXT PRIMARY KEY REFERENCES lot_summaries (lot_id) ON DELETE CASCADE,
  tallies TEXT NOT NULL,
  moments TEXT NOT NULL
) STRICT;

-- A check speaks for the lots that were graded since the last one that passed.
CREATE TRIGGER stale_after_check AFTER INSERT ON checks BEGIN
  DELETE FROM lot_summaries WHERE (doubtful OR NOT NEW.passed)
    AND last_at >= coalesce((SELECT max(checked_at) FROM checks
      WHERE calibration_id = NEW.calibration_id AND place = NEW.place AND passed AND checked_at < NEW.checked_at), '')
    AND EXISTS (SELECT 1 FROM captures WHERE lot_id = lot_summaries.lot_id AND calibration_id = NEW.calibration_id);
END;

-- Each of the rest refuses a change to a signed lot, whoever writes it, and drops the summary of an open one.
-- Writing to this view does both for the lot that it names.
CREATE VIEW changing_lot (lot_id) AS SELECT NULL;
CREATE TRIGGER change_lot INSTEAD OF INSERT ON changing_lot BEGIN
  SELECT RAISE(ABORT, 'This lot is signed. QA must reopen it before it can change.')
    FROM signed_lots WHERE lot_id = NEW.lot_id;
  DELETE FROM lot_summaries WHERE lot_id = NEW.lot_id;
END;

CREATE TRIGGER lots_update BEFORE UPDATE OF code, variety, grower, plot, simulated, created_at ON lots
WHEN (OLD.code, OLD.variety, OLD.grower, OLD.plot, OLD.simulated, OLD.created_at)
  IS NOT (NEW.code, NEW.variety, NEW.grower, NEW.plot, NEW.simulated, NEW.created_at) BEGIN
  INSERT INTO changing_lot VALUES (OLD.id);
END;
CREATE TRIGGER captures_insert BEFORE INSERT ON captures BEGIN
  INSERT INTO changing_lot VALUES (NEW.lot_id);
END;
CREATE TRIGGER captures_update BEFORE UPDATE ON captures BEGIN
  INSERT INTO changing_lot VALUES (OLD.lot_id), (NEW.lot_id);
END;
CREATE TRIGGER captures_delete BEFORE DELETE ON captures BEGIN
  INSERT INTO changing_lot VALUES (OLD.lot_id);
END;
CREATE TRIGGER fruit_insert BEFORE INSERT ON fruit BEGIN
  INSERT INTO changing_lot SELECT lot_id FROM captures WHERE id = NEW.capture_id;
END;
CREATE TRIGGER fruit_update BEFORE UPDATE ON fruit BEGIN
  INSERT INTO changing_lot SELECT lot_id FROM captures WHERE id IN (OLD.capture_id, NEW.capture_id);
END;
CREATE TRIGGER fruit_delete BEFORE DELETE ON fruit BEGIN
  INSERT INTO changing_lot SELECT lot_id FROM captures WHERE id = OLD.capture_id;
END;
CREATE TRIGGER grades_insert BEFORE INSERT ON grades BEGIN
  INSERT INTO changing_lot SELECT lot_id FROM fruit JOIN captures ON captures.id = capture_id WHERE fruit.id = NEW.fruit_id;
END;
CREATE TRIGGER grades_update BEFORE UPDATE ON grades BEGIN
  INSERT INTO changing_lot SELECT lot_id FROM fruit JOIN captures ON captures.id = capture_id WHERE fruit.id = OLD.fruit_id;
END;
CREATE TRIGGER fruit_pictures_update BEFORE UPDATE ON fruit_pictures BEGIN
  INSERT INTO changing_lot SELECT lot_id FROM fruit JOIN captures ON captures.id = capture_id WHERE fruit.id = OLD.fruit_id;
END;
CREATE TRIGGER corrections_insert BEFORE INSERT ON corrections BEGIN
  INSERT INTO changing_lot SELECT lot_id FROM fruit JOIN captures ON captures.id = capture_id WHERE fruit.id = NEW.fruit_id;
END;
CREATE TRIGGER lot_events_insert BEFORE INSERT ON lot_events BEGIN
  INSERT INTO changing_lot VALUES (NEW.lot_id);
END;
CREATE TRIGGER rescorings_insert BEFORE INSERT ON rescorings BEGIN
  INSERT INTO changing_lot VALUES (NEW.lot_id);
END;
CREATE TRIGGER repeats_insert BEFORE INSERT ON repeats BEGIN
  INSERT INTO changing_lot VALUES (NEW.lot_id);
END;
CREATE TRIGGER rescores_insert BEFORE INSERT ON rescores BEGIN
  INSERT INTO changing_lot SELECT lot_id FROM rescorings WHERE id = NEW.rescoring_id;
END;
