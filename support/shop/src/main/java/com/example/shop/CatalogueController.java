package com.example.shop;

import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class CatalogueController {
    private final Catalogue catalogue;

    CatalogueController(Catalogue catalogue) {
        this.catalogue = catalogue;
    }

    @GetMapping("/")
    ModelAndView home() {
        return new ModelAndView("home", Map.of("title", "Welcome", "categories", catalogue.categories()));
    }

    @GetMapping("/products")
    ModelAndView products(
            @RequestParam(defaultValue = "1") int page, @RequestParam(defaultValue = "ID") Catalogue.Order sort) {
        return list("All products", catalogue.page(Checks.between("page", page, 1, 1_000), sort));
    }

    @GetMapping("/products/{id}")
    ModelAndView product(@PathVariable int id) {
        Product product = catalogue.product(id);
        return new ModelAndView("product", Map.of("title", product.name(), "product", product));
    }

    @GetMapping("/products/{id}/similar")
    ModelAndView similar(@PathVariable int id) {
        return list("Similar products", catalogue.similarTo(catalogue.product(id)));
    }

    @GetMapping("/compare")
    ModelAndView compare(@RequestParam int first, @RequestParam int second) {
        return list("Side by side", List.of(catalogue.product(first), catalogue.product(second)));
    }

    @GetMapping("/categories/{category}")
    ModelAndView category(@PathVariable String category) {
        return list(category, catalogue.inCategory(category));
    }

    @GetMapping("/brands/{brand}")
    ModelAndView brand(@PathVariable String brand) {
        return list(brand, catalogue.ofBrand(brand));
    }

    @GetMapping("/search")
    ModelAndView search(@RequestParam String q) {
        return list("Results for " + q, catalogue.named(Checks.text("q", q, 100)));
    }

    @GetMapping("/new")
    ModelAndView arrivals() {
        return list("New arrivals", catalogue.newest());
    }

    @GetMapping("/deals")
    ModelAndView deals(@RequestParam(defaultValue = "2000") int under) {
        return list("Under " + Money.format(under), catalogue.under(under));
    }

    static ModelAndView list(String title, List<Product> products) {
        return new ModelAndView("products", Map.of("title", title, "products", products));
    }
}
