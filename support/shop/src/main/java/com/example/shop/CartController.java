package com.example.shop;

import java.security.Principal;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class CartController {
    private final Cart cart;
    private final Catalogue catalogue;
    private final Pricing pricing;
    private final Orders orders;

    CartController(Cart cart, Catalogue catalogue, Pricing pricing, Orders orders) {
        this.cart = cart;
        this.catalogue = catalogue;
        this.pricing = pricing;
        this.orders = orders;
    }

    @GetMapping("/cart")
    ModelAndView view() {
        return priced("cart", "Your cart");
    }

    @PostMapping("/cart/add")
    String add(@RequestParam int product, @RequestParam(defaultValue = "1") int quantity) {
        cart.add(new Cart.Line(catalogue.product(product), Checks.between("quantity", quantity, 1, 99)));
        return "redirect:/products/" + product;
    }

    @PostMapping("/cart/remove")
    String remove(@RequestParam int product) {
        cart.remove(product);
        return "redirect:/cart";
    }

    @PostMapping("/cart/clear")
    String clear() {
        cart.clear();
        return "redirect:/cart";
    }

    @GetMapping("/checkout")
    ModelAndView confirm() {
        return priced("checkout", "Checkout");
    }

    @PostMapping("/checkout")
    String checkOut(Principal customer) {
        List<Cart.Line> lines = cart.lines();
        if (lines.isEmpty()) {
            return "redirect:/cart";
        }
        long order = orders.place(customer.getName(), lines.size(), pricing.bestTotal(lines));
        cart.clear();
        return "redirect:/orders/" + order;
    }

    private ModelAndView priced(String view, String title) {
        List<Cart.Line> lines = cart.lines();
        return new ModelAndView(
                view, Map.of("title", title, "lines", lines, "total", Money.format(pricing.bestTotal(lines))));
    }
}
