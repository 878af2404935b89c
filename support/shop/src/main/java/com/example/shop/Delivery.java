package com.example.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
class Delivery {
    @Id
    int id;

    int pieces;
}
