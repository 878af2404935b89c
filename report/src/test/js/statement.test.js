import assert from 'node:assert/strict';
import test from 'node:test';
import { brief } from 'sonde/data/statement.js';

test('a statement goes by its verb and tables', () => {
  const briefs = {
    'select o.id, o.total from orders o left join shop."Line Items" l on l.o = o.id, users u where o.id in (?, ?)':
      'select orders, shop.Line Items, users',
    'SELECT extract(year from made) FROM (select made from a order by x, y) t for update': 'select a',
    '/* load Cart */ insert into cart (a, b) values (?, ?) on duplicate key update a = ?': 'insert cart',
    'update stock set a = ?, b = (select max(b) from log) where a is distinct from b': 'update stock, log',
    'with old as (select id from cart) delete from item using old where id in (select id from old)':
      'delete cart, item',
    'create table if not exists entry(id int, note varchar)': 'create entry',
    'select * from a, b, c, d, e, f': 'select a, b, c, d and 2 more',
  };
  Object.entries(briefs).forEach(([text, expected]) => assert.equal(brief(text), expected));
});

test('other text, and a statement without a table, stay whole', () => {
  ['GET /from/here', 'select', 'select ?', 'com.shop.Cart.update', ''].forEach((text) =>
    assert.equal(brief(text), text),
  );
});
