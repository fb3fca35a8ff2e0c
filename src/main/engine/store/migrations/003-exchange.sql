-- For a lot that has been in an archive: the states that each of its parts has gone through, oldest first.
-- When the lot comes again, they show which station changed a part, or that both did.
CREATE TABLE lot_lineages (
  lot_id TEXT PRIMARY KEY REFERENCES lots (id) ON DELETE CASCADE,
  body TEXT NOT NULL CHECK (json_valid(body))
) STRICT;

-- Full frames that were given up on purpose, here or at the station that their lot came from.
CREATE TABLE expired_photos (
  sha256 TEXT PRIMARY KEY,
  expired_at TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX captures_of_photo ON captures (photo_sha256);
CREATE INDEX captures_of_second_photo ON captures (second_photo_sha256) WHERE second_photo_sha256 IS NOT NULL;
