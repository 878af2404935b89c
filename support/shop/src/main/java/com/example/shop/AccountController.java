package com.example.shop;

import java.security.Principal;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class AccountController {
    private final JdbcClient database;
    private final Catalogue catalogue;

    AccountController(JdbcClient database, Catalogue catalogue) {
        this.database = database;
        this.catalogue = catalogue;
    }

    @GetMapping("/login")
    ModelAndView login(@RequestParam Map<String, String> query) {
        return new ModelAndView("login", Map.of("failed", query.containsKey("error")));
    }

    @GetMapping("/account")
    ModelAndView account(Principal customer) {
        Map<String, Object> account = database.sql("SELECT * FROM customers WHERE name = ?")
                .param(customer.getName())
                .query()
                .singleRow();
        return new ModelAndView("account", Map.of("title", "Your account", "account", account));
    }

    @PostMapping("/account/address")
    String move(@RequestParam String street, @RequestParam String city, Principal customer) {
        database.sql("UPDATE customers SET street = ?, city = ? WHERE name = ?")
                .params(Checks.text("street", street, 100), Checks.text("city", city, 100), customer.getName())
                .update();
        return "redirect:/account";
    }

    @PostMapping("/account/newsletter")
    String subscribe(@RequestParam(defaultValue = "false") boolean wanted, Principal customer) {
        database.sql("UPDATE customers SET newsletter = ? WHERE name = ?")
                .params(wanted, customer.getName())
                .update();
        return "redirect:/account";
    }

    @GetMapping("/wishlist")
    ModelAndView wishlist(Principal customer) {
        return CatalogueController.list("Your wishlist", catalogue.wishedBy(customer.getName()));
    }

    @PostMapping("/wishlist")
    String wish(@RequestParam int product, Principal customer) {
        database.sql("""
                MERGE INTO wishes w USING (VALUES (CAST(? AS VARCHAR), CAST(? AS INT))) AS n(customer, product)
                ON w.customer = n.customer AND w.product = n.product
                WHEN NOT MATCHED THEN INSERT VALUES (n.customer, n.product)""")
                .params(customer.getName(), catalogue.product(product).id())
                .update();
        return "redirect:/wishlist";
    }

    @PostMapping("/wishlist/{product}/remove")
    String forget(@PathVariable int product, Principal customer) {
        database.sql("DELETE FROM wishes WHERE customer = ? AND product = ?")
                .params(customer.getName(), product)
                .update();
        return "redirect:/wishlist";
    }
}
