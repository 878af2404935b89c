/** FOREPOST: learns rules that tell slow inputs from fast ones, and makes new inputs that satisfy them. */
package dev.sonde.search.rules;
