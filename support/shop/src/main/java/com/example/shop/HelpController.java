package com.example.shop;

import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class HelpController {
    private final JdbcClient database;

    HelpController(JdbcClient database) {
        this.database = database;
    }

    @GetMapping("/help/{topic}")
    ModelAndView help(@PathVariable String topic) {
        String text = Checks.found(database.sql("SELECT text FROM help WHERE topic = ?")
                .param(topic)
                .query(String.class)
                .optional());
        return page("Help with " + topic, List.of(text));
    }

    @GetMapping("/stores")
    ModelAndView stores() {
        return page(
                "Our stores",
                database.sql("SELECT city || ', ' || hours FROM stores ORDER BY city")
                        .query(String.class)
                        .list());
    }

    @GetMapping("/products/{id}/stock")
    ModelAndView stock(@PathVariable int id) {
        return page(
                "In our stores",
                database.sql("SELECT city || ': ' || pieces FROM stock WHERE product = ?")
                        .param(id)
                        .query(String.class)
                        .list());
    }

    @GetMapping("/shipping")
    ModelAndView shipping(@RequestParam int grams) {
        int startedKilos = (Checks.between("grams", grams, 1, 30_000) + 999) / 1_000;
        return page("Shipping", List.of("This parcel costs " + Money.format(390 + 60L * startedKilos) + "."));
    }

    private static ModelAndView page(String title, List<String> paragraphs) {
        return new ModelAndView("text", Map.of("title", title, "paragraphs", paragraphs));
    }
}
