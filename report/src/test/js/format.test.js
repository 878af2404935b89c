import assert from 'node:assert/strict';
import test from 'node:test';
import { amount, change, number, percent, request, seconds, shortName } from 'sonde/format.js';

test('an amount takes the largest unit that it fills', () => {
  const text = (value, unit) => amount(value, unit).replace('\u00a0', ' ');
  assert.equal(text(1_234_567, 'nanoseconds'), '1.23 ms');
  assert.equal(text(-45_600, 'nanoseconds'), '-45.6 µs');
  assert.equal(text(2500, 'ms'), '2.5 s');
  assert.equal(text(3e9, 'bytes/s'), '3 GB/s');
  assert.equal(text(12_345.6, 'count'), '12,346');
});

test('a tiny share is not shown as none', () => {
  assert.deepEqual([0, 0.0001, 0.1234, 0.9999].map(percent), ['0.0%', '<0.1%', '12.3%', '100%']);
});

test('a change is signed, a factor when large, and new when it rose from nothing', () => {
  assert.deepEqual([0.05, -0.5, 11, undefined].map(change), ['+5.0%', '−50%', '×12', 'new']);
});

test('names lose their package, and requests their origin', () => {
  assert.equal(shortName('com.shop.Cart$Line.<init>'), 'Cart$Line.<init>');
  assert.equal(shortName('Cart.add'), 'Cart.add');
  assert.equal(request('GET', 'http://127.0.0.1:8080/a?next=http://b/'), 'GET /a?next=http://b/');
});

test('a small number keeps three digits, and a late moment its milliseconds', () => {
  assert.deepEqual([0.000361, 0, -0, 12.34, 1234.5].map(number), ['0.000361', '0', '0', '12.3', '1,235']);
  assert.deepEqual([100.2, 100.4, 3600.005].map(seconds), ['100.2\u00a0s', '100.4\u00a0s', '3,600.005\u00a0s']);
});
