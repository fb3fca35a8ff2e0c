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

-- Rows of these two are never changed: a new step or an edit adds one.
CREATE TABLE calibrations (
  sequence INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  camera TEXT NOT NULL,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  created_at TEXT NOT NULL,
  body TEXT NOT NULL CHECK (json_valid(body)),
  -- One that came with another bench's lot is never this station's current one.
  imported INTEGER NOT NULL DEFAULT 0 CHECK (imported IN (0, 1))
) STRICT;

CREATE TABLE specifications (
  id TEXT PRIMARY KEY,
  variety TEXT NOT NULL COLLATE NOCASE,
  version INTEGER NOT NULL,
  created_at TEXT NOT NULL,
  body TEXT NOT NULL CHECK (json_valid(body)),
  imported INTEGER NOT NULL DEFAULT 0 CHECK (imported IN (0, 1))
) STRICT;

CREATE UNIQUE INDEX own_specifications ON specifications (variety, version) WHERE NOT imported;

CREATE TABLE checks (
  sequence INTEGER PRIMARY KEY,
  calibration_id TEXT NOT NULL REFERENCES calibrations (id),
  checked_at TEXT NOT NULL,
  place TEXT NOT NULL CHECK (place IN ('centre', 'corner')),
  true_mm REAL NOT NULL,
  measured_mm REAL NOT NULL,
  passed INTEGER NOT NULL CHECK (passed IN (0, 1))
) STRICT;

CREATE TABLE captures (
  sequence INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  lot_id TEXT NOT NULL REFERENCES lots (id),
  source TEXT NOT NULL CHECK (source IN ('camera', 'video', 'photo', 'simulator')),
  source_name TEXT NOT NULL,
  taken_at TEXT NOT NULL,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  photo_sha256 TEXT NOT NULL,
  model_sha256 TEXT NOT NULL,
  convention TEXT NOT NULL,
  mm_per_px REAL,
  calibration_id TEXT REFERENCES calibrations (id),
  specification_id TEXT REFERENCES specifications (id),
  -- Shared by the captures of one tray, as fruit are added to it or mended. NULL for a capture that stands alone.
  tray_id TEXT,
  -- Boxes of the fruit that the photo shows but other captures hold, as JSON: [[x, y, width, height], …].
  other_fruit TEXT CHECK (other_fruit IS NULL OR json_valid(other_fruit)),
  -- The name as it was then, so that it travels with the lot.
  operator TEXT,
  -- What the scale showed for these fruit together, and the line that it sent.
  weighed_g REAL,
  scale_line TEXT,
  -- The same fruit turned over.
  second_photo_sha256 TEXT,
  -- An undone capture counts nowhere, but is kept so that it can be restored.
  undone_at TEXT
) STRICT;

CREATE INDEX captures_of_lot ON captures (lot_id, undone_at);
CREATE INDEX captures_of_tray ON captures (tray_id) WHERE tray_id IS NOT NULL;

CREATE TABLE fruit (
  sequence INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  capture_id TEXT NOT NULL REFERENCES captures (id),
  position INTEGER NOT NULL,
  presentation TEXT NOT NULL CHECK (presentation IN ('whole', 'cut')),
  score REAL NOT NULL,
  -- Pose, contacts, and size, colour and shape, each of those three a value or the reason for none.
  measurements TEXT NOT NULL CHECK (json_valid(measurements)),
  defect TEXT CHECK (defect IN ('crack', 'blossom-end-rot', 'bruise', 'decay', 'other')),
  -- Such a fruit counts nowhere. A person removed it, or a later capture holds a better view of it.
  left_out TEXT CHECK (left_out IN ('removed', 'replaced')),
  -- The first record of the same fruit, if this is a better view of it.
  same_as TEXT,
  UNIQUE (capture_id, position)
) STRICT;

CREATE INDEX later_views ON fruit (same_as) WHERE same_as IS NOT NULL;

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
  usda_class TEXT,
  conformity TEXT CHECK (conformity IS NULL OR json_valid(conformity)),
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
  made_at TEXT NOT NULL,
  made_by TEXT,
  reason TEXT
) STRICT;

CREATE TABLE people (
  name TEXT NOT NULL COLLATE NOCASE,
  role TEXT NOT NULL CHECK (role IN ('operator', 'qa')),
  PRIMARY KEY (name, role)
) STRICT;

-- What undo and redo walk through. It belongs to this bench: the lot's own history is in `corrections`.
CREATE TABLE bench_actions (
  sequence INTEGER PRIMARY KEY,
  lot_id TEXT NOT NULL REFERENCES lots (id),
  body TEXT NOT NULL CHECK (json_valid(body)),
  undone INTEGER NOT NULL DEFAULT 0 CHECK (undone IN (0, 1))
) STRICT;

CREATE INDEX actions_of_lot ON bench_actions (lot_id, undone);

-- The counted fruit that still lie under each camera, so that a restart cannot count them again.
CREATE TABLE benches (
  camera TEXT PRIMARY KEY,
  body TEXT NOT NULL CHECK (json_valid(body))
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
