INSERT INTO products
SELECT x,
       (ARRAY['Oak', 'Steel', 'Linen', 'Glass', 'Walnut'])[MOD(x, 5) + 1] || ' '
           || (ARRAY['desk', 'lamp', 'chair', 'shelf', 'rug', 'mirror'])[MOD(x, 6) + 1] || ' ' || x,
       (ARRAY['desks', 'lamps', 'chairs', 'shelves', 'rugs', 'mirrors'])[MOD(x, 6) + 1],
       (ARRAY['Alder', 'Birch', 'Cedar', 'Dogwood', 'Elm', 'Fir', 'Ginkgo'])[MOD(x, 7) + 1],
       500 + MOD(x * 7919, 20000)
FROM generate_series(1, 120) AS s(x);

INSERT INTO campaigns SELECT x, MOD(x, 120) + 1, MOD(x, 7) + 1, MOD(x, 13) FROM generate_series(1, 15000) AS s(x);

INSERT INTO customers VALUES
    ('alice', '1 Mill Lane', 'Leeds', TRUE), ('bob', '2 Quay Street', 'Cork', FALSE),
    ('carol', '3 Dam Square', 'Delft', TRUE), ('dave', '4 Market Row', 'Ghent', FALSE),
    ('erin', '5 Harbour Way', 'Turku', FALSE);

INSERT INTO reviews
SELECT id, customers.name, MOD(id, 5) + 1, 'The ' || products.name || ' is as described.' FROM products, customers;

INSERT INTO wishes SELECT name, x * 11 FROM customers, generate_series(1, 4) AS s(x);

-- Alice has the orders 1 to 10, Bob 11 to 20, and so on.
INSERT INTO orders
SELECT x, (ARRAY['alice', 'bob', 'carol', 'dave', 'erin'])[(x - 1) / 10 + 1], MOD(x, 3) + 1, 1900 * x, 'delivered'
FROM generate_series(1, 50) AS s(x);

INSERT INTO stores VALUES ('Leeds', '9 to 18'), ('Cork', '10 to 19'), ('Delft', '9 to 17');
INSERT INTO stock SELECT id, city, MOD(id * LENGTH(city), 9) FROM products, stores;

INSERT INTO help VALUES
    ('delivery', 'Parcels leave within two working days.'),
    ('returns', 'Send anything back within 30 days.'),
    ('payment', 'We send an invoice with the parcel.');
