package com.example.shop;

import java.security.Principal;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** A customer has one review of a product, which a later one replaces. */
@Controller
class ReviewController {
    private final JdbcClient database;
    private final Catalogue catalogue;

    ReviewController(JdbcClient database, Catalogue catalogue) {
        this.database = database;
        this.catalogue = catalogue;
    }

    @GetMapping("/products/{id}/reviews")
    ModelAndView ofProduct(@PathVariable int id) {
        return page("Reviews of " + catalogue.product(id).name(), "product", id);
    }

    @GetMapping("/account/reviews")
    ModelAndView ofCustomer(Principal customer) {
        return page("Your reviews", "customer", customer.getName());
    }

    @PostMapping("/products/{id}/reviews")
    String write(@PathVariable int id, @RequestParam int stars, @RequestParam String text, Principal customer) {
        database.sql("""
                MERGE INTO reviews r USING (VALUES (CAST(? AS INT), CAST(? AS VARCHAR), CAST(? AS INT), CAST(? AS VARCHAR)))
                AS n(product, customer, stars, text) ON r.product = n.product AND r.customer = n.customer
                WHEN MATCHED THEN UPDATE SET stars = n.stars, text = n.text
                WHEN NOT MATCHED THEN INSERT VALUES (n.product, n.customer, n.stars, n.text)""")
                .params(
                        catalogue.product(id).id(),
                        customer.getName(),
                        Checks.between("stars", stars, 1, 5),
                        Checks.text("text", text, 500))
                .update();
        return "redirect:/products/{id}/reviews";
    }

    private ModelAndView page(String title, String column, Object value) {
        List<Map<String, Object>> reviews = database.sql("SELECT * FROM reviews WHERE " + column + " = ? LIMIT 10")
                .param(value)
                .query()
                .listOfRows();
        return new ModelAndView("reviews", Map.of("title", title, "reviews", reviews));
    }
}
