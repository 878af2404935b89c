package dev.sonde.agent.track;

/** Receives the readings of metrics, by their names in the catalogue. Those that the plan lacks are passed over. */
public interface Gauges {
    boolean wants(String metric);

    /** A sum that began at 0 with the plan. An empty part means the whole. */
    void total(String metric, String part, double sum);

    void level(String metric, double value);
}
