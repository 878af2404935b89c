package com.example.shop;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.List;
import org.springframework.context.annotation.Profile;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Profile("postgres")
class SupplierController {
    private final EntityManager entities;

    SupplierController(EntityManagerFactory factory) {
        entities = SharedEntityManagerCreator.createSharedEntityManager(factory);
    }

    @GetMapping(path = "/regions/{region}/suppliers", produces = "text/plain")
    @Transactional(readOnly = true)
    String list(@PathVariable int region) {
        List<Supplier> suppliers = entities.createQuery("FROM Supplier WHERE region = :region", Supplier.class)
                .setParameter("region", region)
                .getResultList();
        StringBuilder page = new StringBuilder();
        for (Supplier supplier : suppliers) {
            int deliveries = supplier.deliveries.size();
            page.append(supplier.name).append(": ").append(deliveries).append(" deliveries\n");
        }
        return page.toString();
    }
}
