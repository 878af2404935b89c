package com.example.shop;

import java.security.Principal;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.servlet.ModelAndView;

@Controller
class OrderController {
    private final Orders orders;

    OrderController(Orders orders) {
        this.orders = orders;
    }

    @GetMapping("/orders")
    ModelAndView latest(Principal customer) {
        return new ModelAndView("orders", Map.of("title", "Your orders", "orders", orders.latest(customer.getName())));
    }

    @GetMapping("/orders/{id}")
    ModelAndView order(@PathVariable long id, Principal customer) {
        return new ModelAndView("order", Map.of("title", "Order " + id, "order", orders.order(customer.getName(), id)));
    }

    @GetMapping(path = "/orders/{id}/invoice", produces = "text/plain")
    @ResponseBody
    String invoice(@PathVariable long id, Principal customer) {
        Orders.Order order = orders.order(customer.getName(), id);
        return "Invoice for order " + order.id() + ": " + order.total() + "\n";
    }

    @PostMapping("/orders/{id}/cancel")
    String cancel(@PathVariable long id, Principal customer) {
        orders.cancel(orders.order(customer.getName(), id));
        return "redirect:/orders/{id}";
    }
}
