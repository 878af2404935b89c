/**
 * What an application may tell Sonde: its use cases, counters and events, and whether it consents to being measured.
 * This package has no dependencies, costs next to nothing without the agent, and is the only Java API that stays
 * compatible from release to release.
 */
package dev.sonde.api;
