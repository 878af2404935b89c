/**
 * The one weaver. A plan selects the classes whose methods count calls and branches; hooks go into the few server,
 * executor and thread methods through which use cases begin and travel. Only method bodies change, and no class is
 * ever loaded to weave another.
 */
package dev.sonde.agent.weave;
