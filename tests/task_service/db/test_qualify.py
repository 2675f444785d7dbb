import pytest

from taskloom_service.db.qualify import qualify


@pytest.mark.parametrize(
    "marked",
    [
        "SELECT artifacts, count(*) AS tasks FROM @tasks WHERE tasks.id = $1 ORDER BY 1, artifacts",
        "select 1 from @tasks t left join @patches p on p.task_id = t.id, @inbox",
        "SELECT 1 FROM @a JOIN @b USING (id, at), (SELECT x, y FROM @c) d, @e GROUP BY x, y",
        "SELECT 1 FROM (@a JOIN @b ON true), LATERAL (TABLE @c) c, ONLY @d, (VALUES (1), (x)) v",
        "SELECT (SELECT 1 FROM @a), b, array[c, d] FROM @e UNION SELECT f, g FROM @h",
        "INSERT INTO @cache (k, v) VALUES ($1, $2) ON CONFLICT (k) DO UPDATE SET a = 1, b = 2",
        "INSERT INTO @a SELECT x, y FROM @b ON CONFLICT (x) DO UPDATE SET x = 1, y = 2",
        "UPDATE @tasks SET artifacts = 1, state = $2 FROM @a, @b RETURNING id, artifacts",
        "DELETE FROM @a USING @b, @c WHERE id IN (SELECT id FROM @a FOR UPDATE SKIP LOCKED)",
        "SELECT 1 FROM @a FOR NO KEY UPDATE OF a",
        "WITH due AS MATERIALIZED (SELECT id FROM @a), b AS (TABLE due) SELECT 1 FROM due, b, @c",
        "WITH RECURSIVE lanes (lane) AS (SELECT 1 FROM @a UNION SELECT 1 FROM lanes) SELECT 1",
        "WITH tasks AS (SELECT * FROM @tasks) DELETE FROM @tasks WHERE id IN (TABLE tasks)",
        "WITH a AS (SELECT 1 FROM @b), b AS (SELECT 1) UPDATE @a SET x = 1",
        "SELECT (WITH a AS (SELECT 1) SELECT * FROM a) FROM @a",
        "SELECT 'FROM a', 'it''s FROM b', E'\\' FROM c', $$ FROM d $$, \"FROM e\" FROM @\"f\"",
        "SELECT 1 FROM /* FROM a */ @b -- it's FROM c\n, @d",
        "SELECT a IS DISTINCT FROM b, t.from, 1 AS join FROM @t, unnest($1) key, other.thing",
    ],
)
def test_every_table_gets_the_schema_and_nothing_else_does(marked):
    assert qualify(marked.replace("@", ""), 'my "own"') == marked.replace("@", '"my ""own""".')


@pytest.mark.parametrize("sql", ["TRUNCATE tasks", "SELECT 1; DROP TABLE tasks", "LOCK tasks", ""])
def test_a_statement_of_another_kind_is_never_sent(sql):
    with pytest.raises(ValueError, match="Send one SELECT"):
        qualify(sql, "taskloom")
