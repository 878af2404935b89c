/** What the weaver and the tracker agree on: the kinds of hook, and how the place of one in a method is described. */
package dev.sonde.agent.hook;
