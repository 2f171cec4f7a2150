-- Orders, with a customer for each ten, in eight regions. Shop.java fills in the braces.

-- name: create_customers
CREATE TABLE customers (id BIGINT, region VARCHAR, PRIMARY KEY (id));

-- name: fill_customers
INSERT INTO customers SELECT i, 'region ' || CAST(i % 8 AS VARCHAR) FROM range({customers}) t(i);

-- name: create_orders
CREATE TABLE orders (id BIGINT, customer BIGINT, amount BIGINT, PRIMARY KEY (id));

-- No two amounts are alike, and the largest are scattered over the table.
-- name: fill_orders
INSERT INTO orders SELECT i, i * 7919 % {customers}, i * 950706376 % 2147483647 FROM range({rows}) t(i);

-- name: grouped_join
SELECT c.region, count(*) AS order_count, sum(o.amount) AS total, max(o.amount) AS largest
FROM orders o JOIN customers c ON o.customer = c.id GROUP BY c.region;

-- name: grouped_join_totals
SELECT * FROM {view} v ORDER BY region;

-- name: wide_join
SELECT o.id, o.amount, c.region FROM orders o JOIN customers c ON o.customer = c.id;

-- name: wide_join_totals
SELECT region, count(*), sum(id), sum(amount) FROM {view} v GROUP BY region ORDER BY region;

-- name: top_ten
SELECT id, amount FROM orders ORDER BY amount DESC, id LIMIT 10;

-- name: top_ten_totals
SELECT * FROM {view} v ORDER BY id;

-- name: largest
SELECT id FROM orders ORDER BY amount DESC, id;

-- Neither an insert nor an update makes a new maximum, so the deletions can be chosen beforehand.
-- name: insert
INSERT INTO orders VALUES ({id}, CAST({id} AS BIGINT) * 7919 % {customers}, {id});

-- name: update
UPDATE orders SET amount = amount - 1 WHERE id = {id};

-- name: delete
DELETE FROM orders WHERE id = {id};
