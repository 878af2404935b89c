package com.example.shop;

import java.util.List;
import java.util.Locale;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

@Repository
class Catalogue {
    private static final int PAGE = 12;
    private static final RowMapper<Product> PRODUCT = (row, number) -> new Product(
            row.getInt("id"),
            row.getString("name"),
            row.getString("category"),
            row.getString("brand"),
            row.getInt("cents"));

    enum Order {
        ID,
        NAME,
        CENTS
    }

    private final JdbcClient database;

    Catalogue(JdbcClient database) {
        this.database = database;
    }

    Product product(int id) {
        return Checks.found(select("WHERE id = ?", id).stream().findFirst());
    }

    List<Product> page(int page, Order order) {
        return select("ORDER BY " + order + " LIMIT ? OFFSET ?", PAGE, (page - 1) * PAGE);
    }

    List<Product> inCategory(String category) {
        return select("WHERE category = ? ORDER BY id LIMIT ?", category, PAGE);
    }

    List<Product> ofBrand(String brand) {
        return select("WHERE brand = ? ORDER BY id LIMIT ?", brand, PAGE);
    }

    List<Product> named(String words) {
        return select("WHERE POSITION(? IN LOWER(name)) > 0 ORDER BY id LIMIT ?", words.toLowerCase(Locale.ROOT), PAGE);
    }

    List<Product> similarTo(Product product) {
        return select(
                "WHERE category = ? AND id <> ? ORDER BY ABS(cents - ?) LIMIT 4",
                product.category(),
                product.id(),
                product.cents());
    }

    List<Product> newest() {
        return select("ORDER BY id DESC LIMIT ?", PAGE);
    }

    List<Product> under(int cents) {
        return select("WHERE cents < ? ORDER BY cents LIMIT ?", cents, PAGE);
    }

    List<Product> wishedBy(String customer) {
        return select(
                "WHERE id IN (SELECT product FROM wishes WHERE customer = ?) ORDER BY id LIMIT ?", customer, PAGE);
    }

    List<String> categories() {
        return database.sql("SELECT DISTINCT category FROM products ORDER BY category")
                .query(String.class)
                .list();
    }

    private List<Product> select(String clauses, Object... values) {
        return database.sql("SELECT * FROM products " + clauses)
                .params(values)
                .query(PRODUCT)
                .list();
    }
}
