package com.example.shop;

import java.util.List;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Of the orders placed since the start only the latest are kept, so a long search does not grow the table. */
@Repository
class Orders {
    private static final int KEPT = 100;
    private static final RowMapper<Order> ORDER = (row, number) -> new Order(
            row.getLong("id"), row.getInt("lines"), Money.format(row.getLong("cents")), row.getString("status"));

    record Order(long id, int lines, String total, String status) {}

    private final JdbcClient database;

    Orders(JdbcClient database) {
        this.database = database;
    }

    long place(String customer, int lines, long cents) {
        long id = database.sql("SELECT nextval('order_ids')").query(Long.class).single();
        database.sql("INSERT INTO orders VALUES (?, ?, ?, ?, 'open')")
                .params(id, customer, lines, cents)
                .update();
        database.sql("DELETE FROM orders WHERE id = ?").param(id - KEPT).update();
        return id;
    }

    List<Order> latest(String customer) {
        return database.sql("SELECT * FROM orders WHERE customer = ? ORDER BY id DESC LIMIT 10")
                .param(customer)
                .query(ORDER)
                .list();
    }

    Order order(String customer, long id) {
        return Checks.found(database.sql("SELECT * FROM orders WHERE customer = ? AND id = ?")
                .params(customer, id)
                .query(ORDER)
                .optional());
    }

    void cancel(Order order) {
        database.sql("UPDATE orders SET status = 'cancelled' WHERE id = ? AND status = 'open'")
                .param(order.id())
                .update();
    }
}
