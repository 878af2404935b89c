/**
 * Says whose code each frame is, and which frame of a stack takes its cost. Every command and page asks {@link
 * dev.sonde.profile.scope.CodeScope}, so that all name the same method and the same line of the application.
 */
package dev.sonde.profile.scope;
