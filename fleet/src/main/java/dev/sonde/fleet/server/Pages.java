package dev.sonde.fleet.server;

import dev.sonde.fleet.detail.Levels;
import dev.sonde.fleet.query.Fleet;
import java.io.IOException;

/** Makes the explorer's page for a request. */
public interface Pages {
    byte[] of(Question question, Fleet fleet, Overview overview, Levels levels) throws IOException;
}
