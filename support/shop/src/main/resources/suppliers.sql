CREATE TABLE supplier(id INT PRIMARY KEY, name VARCHAR, region INT);
CREATE TABLE delivery(id INT PRIMARY KEY, supplier_id INT, pieces INT);

-- Region 1 has 212 suppliers, and each of the others has 3.
INSERT INTO supplier SELECT x, 'Supplier ' || x, CASE WHEN x <= 212 THEN 1 ELSE (x - 213) / 3 + 2 END FROM generate_series(1, 20012) AS s(x);
INSERT INTO delivery SELECT x, MOD(x, 20012) + 1, MOD(x, 40) + 1 FROM generate_series(1, 100060) AS s(x);

CREATE INDEX supplier_region ON supplier(region);
CREATE INDEX delivery_supplier ON delivery(supplier_id);
ANALYZE;
