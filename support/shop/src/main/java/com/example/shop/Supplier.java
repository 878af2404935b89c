package com.example.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.OneToMany;
import java.util.ArrayList;
import java.util.List;

@Entity
class Supplier {
    @Id
    int id;

    String name = "";
    int region;

    @OneToMany
    @JoinColumn(name = "supplier_id")
    List<Delivery> deliveries = new ArrayList<>();
}
