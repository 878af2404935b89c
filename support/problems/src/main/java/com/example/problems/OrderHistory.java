package com.example.problems;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import java.util.ArrayList;
import java.util.List;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.cfg.Configuration;

/** Lists a customer's 80 orders, and loads the items of each one lazily. The twin fetches them with a join. */
public final class OrderHistory {
    @Entity(name = "Purchase")
    public static class Purchase {
        @Id
        int id;

        int customer;

        @OneToMany(mappedBy = "purchase")
        List<Item> items = new ArrayList<>();
    }

    @Entity(name = "Item")
    public static class Item {
        @Id
        int id;

        int cents;

        @ManyToOne(fetch = FetchType.LAZY)
        Purchase purchase;
    }

    record Summary(int order, int cents) {}

    private final SessionFactory sessions;
    private final String query;

    private OrderHistory(Launch launch) throws Exception {
        Configuration configuration =
                new Configuration().addAnnotatedClass(Purchase.class).addAnnotatedClass(Item.class);
        configuration
                .getProperties()
                .put(
                        AvailableSettings.JAKARTA_NON_JTA_DATASOURCE,
                        Databases.create(
                                10,
                                "create table Purchase(id int primary key, customer int)",
                                "create index on Purchase(customer)",
                                "create table Item(id int primary key, cents int, purchase_id int references Purchase)",
                                "insert into Purchase select x, mod(x, 20) from system_range(0, 1599)",
                                "insert into Item select x, 99 + mod(x, 900), x / 2 from system_range(0, 3199)"));
        sessions = configuration.buildSessionFactory();
        query = launch.mended()
                ? "from Purchase p left join fetch p.items where p.customer = :customer"
                : "from Purchase p where p.customer = :customer";
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.tomcat(launch, "/orders", new OrderHistory(launch)::orders);
    }

    private List<Summary> orders(int customer) {
        try (Session session = sessions.openSession()) {
            List<Purchase> purchases = session.createSelectionQuery(query, Purchase.class)
                    .setParameter("customer", customer % 20)
                    .getResultList();
            List<Summary> summaries = new ArrayList<>();
            for (Purchase purchase : purchases) {
                int cents = 0;
                for (Item item : purchase.items) { // The problem.
                    cents += item.cents;
                }
                summaries.add(new Summary(purchase.id, cents));
            }
            return summaries;
        }
    }
}
