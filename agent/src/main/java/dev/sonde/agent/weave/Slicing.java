package dev.sonde.agent.weave;

/** Says which of the included classes get a fleet's probes. It is called while classes load, on any thread. */
public interface Slicing {
    /** Class names are binary names, with dots. */
    boolean holds(String className);

    /** The number that the method's probe reports, the same each time; -1 if it is to have none. */
    int number(String className, String name, String descriptor);
}
