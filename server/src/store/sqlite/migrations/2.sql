-- Claims are kept in memory, so that a room can be loaded on a full disk.
ALTER TABLE rooms DROP COLUMN claim;

-- Only of players who have any.
CREATE TABLE flags (player TEXT PRIMARY KEY, flags INTEGER NOT NULL) WITHOUT ROWID;

CREATE TABLE new_names (seq INTEGER PRIMARY KEY, player TEXT NOT NULL UNIQUE);

-- The server fills it, since SQL cannot fold a name.
CREATE TABLE name_terms (term TEXT, player TEXT, PRIMARY KEY (term, player)) WITHOUT ROWID;
CREATE INDEX name_terms_by_player ON name_terms (player);

-- A range, and not LIKE, so that a query with the same range is known to be covered.
CREATE INDEX tournaments_by_time ON standings (player, reached_at) WHERE board > 'tournament:' AND board < 'tournament;';

-- So that the size of a history is known without going through it.
DROP INDEX results_by_day;
CREATE TABLE result_counts (player TEXT PRIMARY KEY, results INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO result_counts SELECT player, count(*) FROM results GROUP BY player;
CREATE TRIGGER count_result AFTER INSERT ON results BEGIN
    INSERT INTO result_counts VALUES (new.player, 1) ON CONFLICT DO UPDATE SET results = results + 1;
END;
CREATE TRIGGER uncount_result AFTER DELETE ON results BEGIN
    UPDATE result_counts SET results = results - 1 WHERE player = old.player;
    DELETE FROM result_counts WHERE player = old.player AND results = 0;
END;
