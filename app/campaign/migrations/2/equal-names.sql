-- Format 1 folded names without these letters, so that Bjørn was not Bjorn. Fold its stored keys again.
CREATE TEMP TABLE refolded AS
WITH RECURSIVE
    letters (step, letter, plain) AS (
        VALUES (1, 'ø', 'o'), (2, 'ł', 'l'), (3, 'đ', 'd'), (4, 'ð', 'd'), (5, 'ħ', 'h'), (6, 'ŧ', 't'),
            (7, 'ı', 'i'), (8, 'æ', 'ae'), (9, 'œ', 'oe'), (10, 'þ', 'th'), (11, '’', '''')
    ),
    stored (old) AS (
        SELECT name FROM tokens UNION SELECT private_to FROM changes UNION SELECT key FROM hidden
        UNION SELECT json_extract(coalesce(before, after), '$.key') FROM hidden_revisions
    ),
    steps (step, old, new) AS (
        SELECT 0, old, old FROM stored
        UNION ALL
        SELECT letters.step, old, replace(new, letter, plain) FROM steps JOIN letters ON letters.step = steps.step + 1
    )
SELECT old, new FROM steps WHERE step = 11 AND old != new;

UPDATE tokens SET name = (SELECT new FROM refolded WHERE old = name) WHERE name IN (SELECT old FROM refolded);
UPDATE changes SET private_to = (SELECT new FROM refolded WHERE old = private_to)
WHERE private_to IN (SELECT old FROM refolded);
UPDATE OR IGNORE hidden SET
    key = (SELECT new FROM refolded WHERE old = key),
    record = json_set(record, '$.key', (SELECT new FROM refolded WHERE old = key))
WHERE key IN (SELECT old FROM refolded);
UPDATE hidden_revisions SET
    before = json_set(before, '$.key', (SELECT new FROM refolded WHERE old = json_extract(before, '$.key'))),
    after = json_set(after, '$.key', (SELECT new FROM refolded WHERE old = json_extract(after, '$.key')))
WHERE json_extract(coalesce(before, after), '$.key') IN (SELECT old FROM refolded);
DROP TABLE refolded;
