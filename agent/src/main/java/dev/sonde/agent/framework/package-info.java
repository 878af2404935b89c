/**
 * What the agent knows of servers, routers and libraries of callbacks: one small class for each, with the places of its
 * hooks and the getters that read its objects. {@code Frameworks} lists them. Nothing here keeps any state of a request.
 */
package dev.sonde.agent.framework;
