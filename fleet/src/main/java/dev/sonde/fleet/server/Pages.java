package dev.sonde.fleet.server;

import dev.sonde.fleet.detail.DetailLevels;
import dev.sonde.fleet.query.Fleet;
import java.io.IOException;

/** Makes the explorer's page for a request. */
public interface Pages {
    byte[] of(QueryParameters question, Fleet fleet, Overview overview, DetailLevels levels) throws IOException;
}
