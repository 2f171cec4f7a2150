-- A streaming job with retractions, in Flink SQL: the latest version of each user, then totals by role.
-- ${CHANGES} is the file that changes.sql writes.

SET 'execution.runtime-mode' = 'streaming';

CREATE TABLE changes (id BIGINT, role STRING, city INT, balance BIGINT, update_time TIMESTAMP(0), is_deleted TINYINT)
WITH ('connector' = 'filesystem', 'path' = '${CHANGES}', 'format' = 'csv');

CREATE TABLE totals (role STRING, city INT, users BIGINT, balance BIGINT, richest BIGINT)
WITH ('connector' = 'blackhole');

INSERT INTO totals
SELECT role, city, COUNT(*), SUM(balance), MAX(balance)
FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY id ORDER BY update_time DESC) AS n FROM changes)
WHERE n = 1 AND is_deleted = 0
GROUP BY role, city;
