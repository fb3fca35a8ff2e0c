-- Times are ISO 8601 in UTC. Order comes from rowids, which a clock set back cannot disturb.

CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL CHECK (json_valid(value))
) STRICT;

CREATE TABLE lots (
  sequence INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  code TEXT NOT NULL,
  variety TEXT NOT NULL,
  simulated INTEGER NOT NULL CHECK (simulated IN (0, 1)),
  created_at TEXT NOT NULL,
  UNIQUE (code, simulated)
) STRICT;

CREATE TABLE captures (
  sequence INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  lot_id TEXT NOT NULL REFERENCES lots (id),
  source TEXT NOT NULL CHECK (source IN ('camera', 'photo', 'simulator')),
  source_name TEXT NOT NULL,
  taken_at TEXT NOT NULL,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  photo_sha256 TEXT NOT NULL,
  model_sha256 TEXT NOT NULL,
  convention TEXT NOT NULL,
  mm_per_px REAL,
  -- An undone capture counts nowhere, but is kept so that it can be restored.
  undone_at TEXT
) STRICT;

CREATE INDEX captures_of_lot ON captures (lot_id, undone_at);

CREATE TABLE fruit (
  sequence INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  capture_id TEXT NOT NULL REFERENCES captures (id),
  position INTEGER NOT NULL,
  presentation TEXT NOT NULL CHECK (presentation IN ('whole', 'cut')),
  score REAL NOT NULL,
  -- Pose, contacts, and size, colour and shape, each of those three a value or the reason for none.
  measurements TEXT NOT NULL CHECK (json_valid(measurements)),
  UNIQUE (capture_id, position)
) STRICT;

-- Apart from the measurements, so that scanning a lot does not read through pictures.
CREATE TABLE fruit_pictures (
  fruit_id TEXT PRIMARY KEY REFERENCES fruit (id),
  -- x and y of each point, as little-endian 32-bit floats, in pixels of the capture.
  outline BLOB NOT NULL,
  thumbnail BLOB NOT NULL
) STRICT;

CREATE TABLE grades (
  fruit_id TEXT PRIMARY KEY REFERENCES fruit (id),
  ripeness TEXT CHECK (ripeness IN ('unripe', 'half-ripe', 'ripe')),
  note INTEGER CHECK (note BETWEEN 1 AND 5),
  blossom_score REAL,
  confidence REAL,
  forest_sha256 TEXT NOT NULL,
  given_note INTEGER CHECK (given_note BETWEEN 1 AND 5)
) STRICT, WITHOUT ROWID;

-- Only ever appended to. `before` keeps what a correction replaced.
CREATE TABLE corrections (
  sequence INTEGER PRIMARY KEY,
  fruit_id TEXT NOT NULL REFERENCES fruit (id),
  kind TEXT NOT NULL,
  before TEXT NOT NULL CHECK (json_valid(before)),
  made_at TEXT NOT NULL
) STRICT;

CREATE TABLE forests (
  sequence INTEGER PRIMARY KEY,
  sha256 TEXT NOT NULL UNIQUE,
  created_at TEXT NOT NULL,
  labelled_fruit INTEGER NOT NULL,
  trial TEXT NOT NULL CHECK (json_valid(trial)),
  body TEXT NOT NULL
) STRICT;

-- The last row names the forest in use. NULL is the default forest.
CREATE TABLE forest_adoptions (
  sequence INTEGER PRIMARY KEY,
  sha256 TEXT REFERENCES forests (sha256),
  adopted_at TEXT NOT NULL
) STRICT;
