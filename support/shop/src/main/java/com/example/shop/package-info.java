/**
 * A small shop, written as its own team would write it and with one bug: see {@link com.example.shop.Pricing}. It knows
 * nothing of Sonde, and lives outside Sonde's packages as any user's application does.
 */
@NullMarked
package com.example.shop;

import org.jspecify.annotations.NullMarked;
