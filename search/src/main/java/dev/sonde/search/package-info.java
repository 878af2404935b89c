/**
 * GA-Prof: finds the request sequences that make a server slowest, and the methods responsible. A search warms the
 * server up, evolves inputs, measures the leaders again, and contrasts slow traces with fast ones.
 */
package dev.sonde.search;
