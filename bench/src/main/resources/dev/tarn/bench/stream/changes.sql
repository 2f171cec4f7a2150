-- At full size, the first quarter of the changes of the versions benchmark. StreamBenchmark.java fills in the braces.
COPY (
  SELECT CAST(i * i % 2147483647 * 48271 % 2147483647 % {keys} AS BIGINT) AS id,
         CASE i * 16807 % 2147483647 % 4 WHEN 0 THEN 'editor' WHEN 1 THEN 'reader' WHEN 2 THEN 'admin' ELSE 'guest' END AS role,
         CAST(i * 69621 % 2147483647 % 500 AS INT) AS city,
         CAST(i * 40692 % 2147483399 % 100000 AS BIGINT) AS balance,
         TIMESTAMP '2020-06-01 00:00:00' + INTERVAL 1 SECOND * (i - i % {shuffled} + i * 1299709 % {shuffled}) AS update_time,
         CAST(CASE WHEN i * 39373 % 2147483647 % 50 = 0 THEN 1 ELSE 0 END AS TINYINT) AS is_deleted
  FROM range({rows}) t(i)
) TO '{file}' (FORMAT csv, HEADER false)
