-- `hash` is "scrypt:COST:SALT:KEY", the last two in hexadecimal.
CREATE TABLE pins (
  name TEXT PRIMARY KEY COLLATE NOCASE,
  hash TEXT NOT NULL,
  -- Wrong tries since the last right one.
  wrong_tries INTEGER NOT NULL DEFAULT 0,
  last_wrong_at TEXT
) STRICT;

-- Only ever appended to. `name` is whose PIN it was, and `made_by` whose PIN allowed it.
CREATE TABLE pin_events (
  sequence INTEGER PRIMARY KEY,
  kind TEXT NOT NULL CHECK (kind IN ('set', 'removed', 'reset-asked', 'reset-cancelled', 'reset')),
  name TEXT,
  made_by TEXT,
  made_at TEXT NOT NULL
) STRICT;
