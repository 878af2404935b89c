package com.example.shop;

record Product(int id, String name, String category, String brand, int cents) {
    String price() {
        return Money.format(cents);
    }
}
