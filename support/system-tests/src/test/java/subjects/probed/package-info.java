/** A server whose calls, branches, waits and allocation are known in advance, for the tests of the agent. */
package subjects.probed;
