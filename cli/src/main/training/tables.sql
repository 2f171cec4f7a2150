-- The database that queries.sql opens. It is large enough for the hot loops to be compiled.
CREATE TABLE lakes AS
SELECT i AS lake, 'Lake number ' || CAST(i * 7919 AS VARCHAR) AS name, 'range ' || CAST(i % 25 AS VARCHAR) AS mountains,
       CAST(i * 31 % 3000 AS INT) AS height, 'fed by the ' || CAST(i % 97 AS VARCHAR) || ' glaciers above it, ' || CAST(i AS VARCHAR) AS story
FROM range(40000) t(i);

CREATE TABLE trips AS
SELECT i * 5 AS trip, i * 7919 % 40000 AS lake, DATE '2020-01-01' + CAST(i * 48271 % 1500 AS INT) AS day,
       CASE WHEN i % 11 > 0 THEN 'crew ' || CAST(i % 7 AS VARCHAR) END AS crew
FROM range(200000) t(i);

CREATE TABLE samples AS
SELECT (i - i % 5) AS trip, i * 16807 % 40000 AS lake, CAST(i * 69621 % 100000 * 0.01 AS DECIMAL(12, 2)) AS depth,
       CAST(i % 13 * 0.01 AS DECIMAL(12, 2)) AS silt, DATE '2020-01-01' + CAST(i * 40692 % 1500 AS INT) AS taken,
       CASE i * 7 % 3 WHEN 0 THEN 'ice' WHEN 1 THEN 'water' ELSE 'mud' END AS kind, 'jar ' || CAST(i % 4 AS VARCHAR) AS jar
FROM range(1000000) t(i);
