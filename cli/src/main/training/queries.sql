-- The launcher runs this once after each build, and Java caches the classes that it loads and how their code ran.
CREATE TABLE readings (id BIGINT, lake VARCHAR, depth DECIMAL(9, 2), level DOUBLE, day DATE);
INSERT INTO readings
SELECT i, 'lake ' || CAST(i % 3 AS VARCHAR), i * 0.25, i / 7, DATE '2024-01-01' FROM range(100) t(i);
INSERT INTO readings VALUES (100, '青海湖', 32.8, NULL, DATE '2024-02-29');

SELECT lake, count(*), sum(depth), avg(level), max(day)
FROM readings
WHERE id BETWEEN 1 AND 100 AND lake LIKE '%a%'
GROUP BY lake
ORDER BY 2 DESC
LIMIT 5;

WITH deep AS (SELECT * FROM readings WHERE id IN (SELECT id FROM readings WHERE depth > 20))
SELECT r.id, CASE WHEN d.level IS NULL THEN 'none' ELSE upper(d.lake) END,
       row_number() OVER (PARTITION BY r.lake ORDER BY r.id)
FROM readings r JOIN deep d ON r.id = d.id;

SHOW TABLES;

SELECT name FROM lakes WHERE lake = 7;
SELECT to_json(ARRAY[name]) FROM lakes WHERE lake = 8;

SELECT kind, jar, count(*), sum(depth), avg(silt), sum(depth * (1 - silt)), min(taken), max(depth + silt)
FROM samples WHERE taken < DATE '2023-06-01' + INTERVAL 30 DAY GROUP BY kind, jar ORDER BY kind, jar;

SELECT l.mountains, extract(YEAR FROM t.day) AS year, sum(CASE WHEN s.kind = 'ice' THEN s.depth ELSE 0 END) / sum(s.depth)
FROM samples s, trips t, lakes l
WHERE s.trip = t.trip AND t.lake = l.lake AND l.height BETWEEN 100 AND 900 AND s.taken > t.day AND s.jar IN ('jar 1', 'jar 2')
GROUP BY l.mountains, extract(YEAR FROM t.day) ORDER BY 3 DESC, 1 LIMIT 20;

SELECT l.name, l.story, l.height, sum(s.depth) AS total
FROM lakes l JOIN samples s ON s.lake = l.lake
WHERE s.silt < 0.03 AND (l.story LIKE '%the 1%above%' OR substring(l.name, 13, 1) IN ('1', '2'))
GROUP BY l.name, l.story, l.height ORDER BY total DESC LIMIT 10;

SELECT crew, count(*), count(DISTINCT lake) FROM trips t
WHERE EXISTS (SELECT * FROM samples s WHERE s.trip = t.trip AND s.lake <> t.lake AND s.depth > 500)
  AND NOT EXISTS (SELECT * FROM samples s WHERE s.trip = t.trip AND s.lake = t.lake)
  AND lake NOT IN (SELECT lake FROM lakes WHERE story NOT LIKE 'fed%')
GROUP BY crew ORDER BY crew;

SELECT count(*), sum(depth) / 2.0 FROM samples s
WHERE lake < 5000 AND depth > (SELECT 1.5 * avg(depth) FROM samples o WHERE o.lake = s.lake);

WITH totals AS (SELECT trip, sum(depth) AS total FROM samples GROUP BY trip HAVING count(*) > 1)
SELECT trip, total FROM totals WHERE total = (SELECT max(total) FROM totals) ORDER BY trip LIMIT 3;

SELECT visits, count(*) FROM (
  SELECT l.lake, count(t.trip) AS visits FROM lakes l LEFT JOIN trips t ON t.lake = l.lake AND t.crew <> 'crew 1' GROUP BY l.lake) v
GROUP BY visits ORDER BY 2 DESC;

SELECT max(place), sum(running) FROM (
  SELECT rank() OVER (PARTITION BY kind, jar ORDER BY depth) AS place, sum(depth) OVER (PARTITION BY lake ORDER BY taken) AS running
  FROM samples WHERE trip < 200000) w;
